//! Makes tables, views, queries and procedures at random, each with its conversion.

/// Of every 100 objects. The rest are queries.
const TABLES: usize = 15;
const VIEWS: usize = 20;
const PROCEDURES: usize = 25;
/// The chance, in 100, that an object other than a table is converted wrongly.
const WRONG: usize = 12;

/// Besides its key, a table has a column of each family and then some more. Each has its type on both sides.
const NUMBERS: [[&str; 2]; 2] = [["INT", "INTEGER"], ["SMALLINT", "SMALLINT"]];
const AMOUNTS: [[&str; 2]; 3] = [["DECIMAL(10,2)"; 2], ["DECIMAL(14,4)"; 2], ["DECIMAL(7,3)"; 2]];
const TEXTS: [[&str; 2]; 3] = [["VARCHAR(10)", "VARCHAR"], ["VARCHAR(60)", "VARCHAR"], ["NVARCHAR(30)", "VARCHAR"]];
const OTHERS: [[&str; 2]; 5] =
    [["BIT", "BOOLEAN"], ["BIGINT"; 2], ["FLOAT", "DOUBLE"], ["DATETIME2(3)", "TIMESTAMP"], ["DATE"; 2]];

/// Each is in T-SQL, in DuckDB's SQL, and in that with a fault. `#` stands for a small number.
const VALUES: [[&str; 3]; 10] = [
    ["a.qty / #", "a.qty // #", "a.qty / #"],
    [
        "LEN(a.code)",
        r"length(regexp_replace(rtrim(a.code, ' '), '[\x{10000}-\x{10FFFF}]', '..', 'g'))",
        "length(a.code)",
    ],
    ["ISNULL(a.amount, #)", "coalesce(a.amount, #)", "a.amount"],
    ["a.code + '-#'", "a.code || '-#'", "concat(a.code, '-#')"],
    ["YEAR(a.day) - #", "year(a.day) - #", "isoyear(a.day) - #"],
    [
        "DATEDIFF(month, a.day, '2024-0#-15')",
        "date_diff('month', a.day, DATE '2024-0#-15')",
        "date_sub('month', a.day, DATE '2024-0#-15')",
    ],
    ["IIF(a.qty > #, 'many', 'few')", "if(a.qty > #, 'many', 'few')", "if(a.qty >= #, 'many', 'few')"],
    ["CAST(a.amount AS BIGINT) % #", "trunc(a.amount)::BIGINT % #", "a.amount::BIGINT % #"],
    ["RANK() OVER (ORDER BY a.qty)", "rank() OVER (ORDER BY a.qty NULLS FIRST)", "rank() OVER (ORDER BY a.qty)"],
    [
        "SUM(a.amount) OVER (PARTITION BY a.qty ORDER BY a.id)",
        "sum(a.amount) OVER (PARTITION BY a.qty ORDER BY a.id)",
        "sum(a.amount) OVER (PARTITION BY a.qty)",
    ],
];
const FILTERS: [[&str; 3]; 5] = [
    ["a.qty > #", "a.qty > #", "a.qty >= #"],
    ["a.amount BETWEEN # AND #00", "a.amount BETWEEN # AND #00", "a.amount > # AND a.amount < #00"],
    ["a.day >= '2023-0#-01'", "a.day >= DATE '2023-0#-01'", "a.day > DATE '2023-0#-01'"],
    ["(a.qty IS NULL OR a.qty <> #)", "(a.qty IS NULL OR a.qty <> #)", "a.qty <> #"],
    ["a.code = 'k#'", "lower(rtrim(a.code, ' ')) = 'k#'", "a.code = 'k#'"],
];

pub struct Object {
    pub kind: &'static str,
    pub name: String,
    pub sql: Pair,
    pub is_wrong: bool,
}

pub struct Pair {
    pub tsql: String,
    pub duckdb: String,
}

/// Every table and view has the columns `id`, `qty`, `amount`, `code` and `day`, so any can be read in place of another.
struct Maker {
    state: u64,
    tables: Vec<String>,
    views: Vec<String>,
    /// Whether the object at hand is yet to get its fault.
    owes_fault: bool,
    /// Whether each table's parent is the table before it, and all else reads the latest view.
    is_chain: bool,
}

pub fn generate(count: usize, is_chain: bool) -> Vec<Object> {
    let mut maker = Maker { state: 1, tables: Vec::new(), views: Vec::new(), owes_fault: false, is_chain };
    let object = |number: usize| {
        let share = number * 100 / count;
        let (kind, make): (_, fn(&mut Maker, &str) -> Pair) = match share {
            _ if share < TABLES => ("tables", Maker::table),
            _ if share < TABLES + VIEWS => ("views", Maker::view),
            _ if share < TABLES + VIEWS + PROCEDURES => ("procedures", Maker::procedure),
            _ => ("queries", Maker::query),
        };
        let (name, is_wrong) = (format!("{}{number}", &kind[..1]), share >= TABLES && maker.below(100) < WRONG);
        maker.owes_fault = is_wrong;
        Object { kind, sql: make(&mut maker, &name), name, is_wrong }
    };
    (0..count).map(object).collect()
}

impl Maker {
    fn table(&mut self, name: &str) -> Pair {
        let mut columns = vec![("id".to_owned(), ["INT", "INTEGER"], " NOT NULL PRIMARY KEY".to_owned())];
        let families = [("qty", &NUMBERS[..]), ("amount", &AMOUNTS), ("code", &TEXTS), ("day", &[["DATE"; 2]])];
        let further = Vec::from_iter((0..self.below(12)).map(|number| (format!("extra{number}"), &OTHERS[..])));
        for (column, types) in families.map(|(column, types)| (column.to_owned(), types)).into_iter().chain(further) {
            columns.push((column, self.pick(types), self.pick(&["", "", " NOT NULL"]).into()));
        }
        if let Some(last) = self.tables.last().cloned()
            && (self.is_chain || self.below(3) == 0)
        {
            let parent = if self.is_chain { last } else { self.some_table() };
            columns.push(("parent".into(), ["INT", "INTEGER"], format!(" REFERENCES {parent} (id)")));
        }
        self.tables.push(name.into());
        let [tsql, duckdb] = [0, 1].map(|side| {
            let columns = columns.iter().map(|(column, types, rule)| format!("    {column} {}{rule}", types[side]));
            format!("CREATE TABLE {name} (\n{}\n);\n", Vec::from_iter(columns).join(",\n"))
        });
        Pair { tsql, duckdb }
    }

    fn view(&mut self, name: &str) -> Pair {
        let (values, from) = (self.values(), self.from());
        self.views.push(name.into());
        Pair::of([&values, &from], |[values, from]| {
            format!("CREATE VIEW {name} AS\nSELECT a.id, a.qty, a.amount, a.code, a.day, {values}\n{from};\n")
        })
    }

    fn query(&mut self, _name: &str) -> Pair {
        let shape = self.below(5);
        let (values, from) = if shape == 0 { (self.from(), self.from()) } else { (self.values(), self.from()) };
        let mut sql = Pair::of([&values, &from], |[first, from]| match shape {
            0 => format!(
                "SELECT a.qty, COUNT(*) AS n, SUM(a.amount) AS total\n{first}\nGROUP BY a.qty\nUNION ALL\nSELECT NULL, COUNT(a.day), MAX(a.amount)\n{from}"
            ),
            1 => format!("WITH c AS (SELECT a.id, {first}\n{from})\nSELECT * FROM c WHERE id > 0"),
            2 => format!("SELECT a.id, {first}\n{from}\nORDER BY a.id DESC"),
            _ => format!("SELECT a.id, {first}\n{from}"),
        });
        if shape == 2 {
            sql.tsql = sql.tsql.replacen("SELECT", "SELECT TOP 3", 1);
            sql.duckdb += "\nLIMIT 3";
        }
        Pair::of([&sql], |[sql]| format!("{sql};\n"))
    }

    /// Its conversion is a plain script, which reads its argument from a variable.
    fn procedure(&mut self, name: &str) -> Pair {
        let (table, filter, values) = (self.some_table(), self.fragment(&FILTERS), self.values());
        let (shape, from) = (self.below(3), self.from());
        let body = Pair::of([&filter, &values, &from], |[filter, values, from]| {
            let chosen = format!("id IN (SELECT a.id FROM {table} AS a WHERE {filter})");
            let work = match shape {
                0 => format!("UPDATE {table} SET amount = -amount WHERE {chosen} AND id >= @first;"),
                1 => format!("DELETE FROM {table} WHERE {chosen} AND id < @first;"),
                _ => format!("SELECT COUNT(*) AS n FROM {table} WHERE {chosen} AND id <> @first;"),
            };
            format!("{work}\nSELECT a.id, {values}\n{from};\n")
        });
        Pair {
            tsql: format!("CREATE PROCEDURE {name} @first INT AS\nSET NOCOUNT ON;\n{}", body.tsql),
            duckdb: body.duckdb.replace("@first", "getvariable('first')"),
        }
    }

    fn values(&mut self) -> Pair {
        let values = Vec::from_iter((0..=self.below(4)).map(|_| self.fragment(&VALUES)));
        let list = |side: fn(&Pair) -> &String| {
            Vec::from_iter(values.iter().enumerate().map(|(at, it)| format!("{} AS x{at}", side(it)))).join(",\n    ")
        };
        Pair { tsql: list(|it| &it.tsql), duckdb: list(|it| &it.duckdb) }
    }

    /// With its WHERE clause. No join repeats a row of `a`.
    fn from(&mut self) -> Pair {
        let first = match self.views.last().cloned() {
            Some(last) if self.is_chain => last,
            Some(_) if self.below(4) == 0 => self.pick(&self.views.clone()),
            _ => self.some_table(),
        };
        let (other, shape, filter) = (self.some_table(), self.below(5), self.fragment(&FILTERS));
        Pair::of([&filter], |[filter]| match shape {
            0 => format!("FROM {first} AS a\nJOIN {other} AS b ON b.id = a.qty\nWHERE {filter}"),
            1 => {
                format!("FROM {first} AS a\nLEFT JOIN {other} AS b ON b.id = a.id\nWHERE {filter} AND b.amount IS NULL")
            }
            2 => {
                format!("FROM {first} AS a\nWHERE {filter} AND EXISTS (SELECT 1 FROM {other} AS b WHERE b.qty = a.qty)")
            }
            _ => format!("FROM {first} AS a\nWHERE {filter}"),
        })
    }

    fn fragment(&mut self, choices: &[[&str; 3]]) -> Pair {
        let ([tsql, right, wrong], number) = (self.pick(choices), (2 + self.below(8)).to_string());
        let duckdb = if std::mem::take(&mut self.owes_fault) { wrong } else { right };
        Pair { tsql: tsql.replace('#', &number), duckdb: duckdb.replace('#', &number) }
    }

    fn some_table(&mut self) -> String {
        let at = self.below(self.tables.len());
        self.tables[at].clone()
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Knuth's linear congruential generator, so that no library's release changes the estate.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }
}

impl Pair {
    fn of<const N: usize>(parts: [&Self; N], write: impl Fn([&str; N]) -> String) -> Self {
        Self { tsql: write(parts.map(|it| it.tsql.as_str())), duckdb: write(parts.map(|it| it.duckdb.as_str())) }
    }
}
