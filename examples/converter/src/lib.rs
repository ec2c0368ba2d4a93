//! A toy converter from Teradata SQL to T-SQL. Its tests are the point: they hold no expected text or rows.

/// Each spelling, and its replacement.
const RULES: [(&str, &str); 4] = [
    ("SEL ", "SELECT "),
    (" MOD ", " % "),
    ("AVG(", "AVG(1e0 * "),
    // Wrong, as the last test shows.
    ("CHARACTER_LENGTH(", "LEN("),
];

pub fn convert(teradata: &str) -> String {
    RULES.iter().fold(teradata.to_owned(), |sql, (from, to)| sql.replace(from, to))
}

#[cfg(test)]
mod tests {
    use sqlparity::{Migration, Verdict};

    use super::convert;

    fn shop() -> Migration {
        let tables = "CREATE MULTISET TABLE sale (id INTEGER NOT NULL, units INTEGER, note VARCHAR(8));";
        Migration::new("teradata", "tsql").unwrap().schema(tables)
    }

    #[test]
    fn arithmetic_keeps_its_meaning() {
        for original in ["SEL id MOD 7 AS slot FROM sale;", "SEL AVG(units) AS mean FROM sale;"] {
            shop().assert_passes(original, &convert(original));
        }
    }

    #[test]
    #[should_panic(expected = "cause: average-float")]
    fn an_average_needs_its_rule() {
        shop().assert_passes("SEL AVG(units) AS mean FROM sale;", "SELECT AVG(units) AS mean FROM sale;");
    }

    #[test]
    fn the_length_rule_loses_trailing_spaces() {
        let original = "SEL CHARACTER_LENGTH(note) AS letters FROM sale;";
        let report = shop().diff(original, &convert(original)).unwrap();
        assert_eq!(report.verdict(), Verdict::Fail);
        assert_eq!(report.findings[0].cause.as_ref().unwrap().hazard, "length-blanks");
    }
}
