//! Data goes through the target's DDL, or through the type map.

use super::*;

#[test]
fn the_type_map_returns_the_edge_values_of_each_type() {
    let types = [
        ("bit", "(0), (1)"),
        ("tinyint", "(0), (255)"),
        ("smallint", "(-32768), (32767)"),
        ("int", "(-2147483648), (2147483647)"),
        ("bigint", "(-9223372036854775808), (9223372036854775807)"),
        ("decimal(38,0)", "(-99999999999999999999999999999999999999)"),
        ("decimal(38,38)", "('0.00000000000000000000000000000000000001')"),
        ("money", "(-922337203685477.5808), (0.0001)"),
        ("smallmoney", "(214748.3647)"),
        ("real", "(0.1), (3.4e38), (1.2e-38)"),
        ("float", "(0.1), (1.79e308), (2.23e-308), (9007199254740991)"),
        ("char(3)", "('a'), ('')"),
        ("nvarchar(max)", "(N''), (N'NULL'), (N' ''\"\\,;é😀 '), (N'a' + NCHAR(0) + N'b')"),
        ("varbinary(4)", "(0x), (0x005CFF27)"),
        ("date", "('00010101'), ('99991231')"),
        ("time(6)", "('00:00'), ('23:59:59.999999')"),
        ("datetime", "('17530101'), ('99991231 23:59:59.997')"),
        ("smalldatetime", "('20790606 23:59')"),
        ("datetime2(6)", "('00010101'), ('99991231 23:59:59.999999')"),
        ("datetimeoffset(6)", "('00010101'), ('1582-10-10 12:00:00 +00:00'), ('99991231 23:59:59.999999')"),
        ("uniqueidentifier", "('FFEEDDCC-BBAA-9988-7766-554433221100')"),
    ];
    let table =
        |(at, (ty, values))| format!("CREATE TABLE t{at:02} (a {ty}); INSERT t{at:02} VALUES (NULL), {values};\n");
    let script: String = (0..types.len()).map(|at| format!("FROM t{at:02};")).collect();
    let job = job(&types.into_iter().enumerate().map(table).collect::<String>(), "", &script);
    let rendered = exec(&DUCKDB.render(&job, seed(&job)).unwrap());
    for outcome in [run(&job).unwrap(), rendered] {
        assert_eq!((outcome.results.len(), outcome.errors), (types.len(), vec![]));
        for (result, rows) in outcome.results.iter().zip(&seed(&job).tables) {
            assert_eq!(&result.rows, rows);
        }
    }
}

#[test]
fn the_type_map_keeps_schemas_defaults_and_identities() {
    let schema = "
        CREATE SCHEMA sales
        GO
        CREATE TABLE dbo.t (id int IDENTITY(10, 5), code char(3) DEFAULT 'x', made date DEFAULT GETDATE(), n int);
        CREATE TABLE sales.t (a int);
        INSERT t (n) VALUES (1), (2); INSERT sales.t VALUES (7)";
    for script in [
        "INSERT INTO t (n) FROM sales.t; FROM main.t WHERE n = 7",
        "INSERT INTO t (n) FROM sales.t; FROM dbo.t WHERE n = 7",
    ] {
        let outcome = run(&job(schema, "", script)).unwrap();
        assert_eq!(answer(&outcome), "20|x  |2024-02-29|7");
        assert_eq!(Vec::from_iter(outcome.tables.iter().map(|table| table.name.to_string())), ["t", "sales.t"]);
    }
}

#[test]
fn what_the_type_map_cannot_make_is_not_the_fault_of_the_script() {
    let schema = "
        CREATE TABLE t (a int, id uniqueidentifier DEFAULT NEWID()); CREATE TABLE c (a int, b AS a + 1)
        GO
        CREATE VIEW dbo.v AS SELECT a FROM t";
    let halt = |script| run(&job(schema, "", script)).unwrap().halt.unwrap().what;
    assert!(halt("FROM v").contains("the view v"));
    assert!(halt("FROM dbo.v").contains("the view v"));
    assert!(halt("INSERT INTO t (a) VALUES (1)").contains("the default of t.id"));
    assert!(matches!(run(&job(schema, "", "UPDATE c SET a = 1")), Err(Obstacle::Lacks(_))));
    assert_eq!(answer(&run(&job(schema, "", "INSERT INTO t VALUES (1, NULL); FROM t")).unwrap()), "1|NULL");
}

#[test]
fn target_ddl_is_matched_by_name_and_fills_in_the_rest() {
    let schema = "
        CREATE TABLE [Order Lines] ([Line ID] int IDENTITY, qty int, twice AS qty * 2, lost int, at datetimeoffset);
        INSERT [Order Lines] VALUES (3, 0, '2024-01-01 10:00 +05:30'), (4, 0, NULL)";
    let ddl = "
        CREATE VIEW lines AS FROM order_lines;
        CREATE TABLE order_lines (
            note VARCHAR DEFAULT 'new', qty DOUBLE, twice AS (qty * 20), \"at\" TIMESTAMP,
            line_id INTEGER DEFAULT nextval('ids'));
        CREATE SEQUENCE ids;
        INSERT INTO order_lines (qty, line_id) VALUES (99, 99)";
    let job = job(schema, ddl, "INSERT INTO order_lines (qty) VALUES (5); FROM lines");
    let expected = "new|3|60|2024-01-01 10:00:00|1; new|4|80|NULL|2; new|5|100|NULL|3";
    assert_eq!(answer(&run(&job).unwrap()), expected);
    assert_eq!(answer(&exec(&DUCKDB.render(&job, seed(&job)).unwrap())), expected);
}

#[test]
fn parents_load_before_their_children() {
    let schema = "
        CREATE TABLE a (parent int); CREATE TABLE z (id int, boss int);
        INSERT a VALUES (1); INSERT z VALUES (1, 2), (2, 3), (3, NULL), (4, 3)";
    let ddl = "
        CREATE TABLE a (parent INTEGER REFERENCES z (id));
        CREATE TABLE z (id INTEGER PRIMARY KEY, boss INTEGER REFERENCES z (id))";
    let job = job(schema, ddl, "DELETE FROM a; SELECT count(*) FROM z");
    let mut session = DUCKDB.open(&job).unwrap();
    assert_eq!(answer(&session.run(seed(&job)).unwrap().first), "4");
    let loaded = Outcome { tables: session.load(seed(&job)).unwrap(), ..Outcome::default() };
    assert_eq!(tables(&loaded), ["z: 1|2; 2|3; 3|NULL; 4|3", "a: 1"]);
}

#[test]
fn a_legal_row_that_the_target_refuses_is_a_load_failure() {
    let schema = "CREATE TABLE t (a int); INSERT t VALUES (300), (NULL)";
    for column in ["a TINYINT", "a INTEGER NOT NULL", "a INTEGER CHECK (a < 5)", "a INTEGER, b INTEGER NOT NULL"] {
        let outcome = run(&job(schema, &format!("CREATE TABLE t ({column})"), "SELECT 1"));
        assert!(matches!(&outcome, Err(Obstacle::Load { table, .. }) if table == "t"), "{column}: {outcome:?}");
    }
}

#[test]
fn a_table_is_filled_and_read_back_however_duckdb_lets_it_be_named() {
    for name in ["`a;b`", "\u{200b}t\u{2060}", "t\u{feff}"] {
        let table = if name.contains(';') { "[a;b]" } else { "t" };
        let schema = format!("CREATE TABLE {table} (a varchar(9)); INSERT INTO {table} VALUES ('x')");
        let outcome = run(&job(&schema, "", &format!("UPDATE {name} SET a = a || $é$;$é$"))).unwrap();
        assert_eq!(Vec::from_iter(outcome.tables.iter().flat_map(|it| &it.rows).map(shown)), ["x;"], "{name}");
    }
}
