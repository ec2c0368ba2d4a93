use sqlparity_emulation::syntax::parse;
use sqlparity_emulation::{Schema, Settings, Source};
use sqlparity_estate::inventory::{Inventory, Kind, created};
use sqlparity_reports::record::Script;

use crate::{id, inventory, names};

const SCRIPTED: &str = "USE [Shop]
GO
/****** Object:  Table [dbo].[Order Lines] ******/
SET ANSI_NULLS ON
GO
IF OBJECT_ID('dbo.[Order Lines]') IS NOT NULL DROP TABLE dbo.[Order Lines]
GO
CREATE TABLE [dbo].[Order Lines] (id int NOT NULL, item int)
GO
IF OBJECT_ID('dbo.sold') IS NULL EXEC('CREATE VIEW dbo.sold AS SELECT 1 AS x')
GO
ALTER VIEW dbo.sold AS
SELECT item FROM [order lines]
GO
";

fn schema(inventory: &Inventory, name: &str) -> Schema {
    Schema::load(inventory.dialect, Settings::default(), &inventory.ddl(id(inventory, name))).unwrap()
}

#[test]
fn an_object_gets_only_the_ddl_that_it_needs() {
    let found = inventory(&[
        ("a.sql", SCRIPTED),
        ("b.sql", "ALTER TABLE [Order Lines] ADD FOREIGN KEY (item) REFERENCES item (id)\nINSERT item VALUES (1), (2)"),
        ("bad.sql", "CREATE TABLE other (id int,, x)"),
        ("c.sql", "CREATE TABLE item (id int PRIMARY KEY)"),
        ("report.sql", "SELECT * FROM sold"),
    ]);
    assert_eq!(names(&found, &found.closure(id(&found, "report.sql"))), ["dbo.item", "dbo.Order Lines", "dbo.sold"]);
    let schema = schema(&found, "report.sql");
    assert_eq!((schema.references().len(), schema.seed().tables[0].len()), (1, 2));
    assert!(found.objects[id(&found, "dbo.other")].error.is_some());
}

#[test]
fn an_object_keeps_its_lines_and_its_size_wherever_it_is_in_its_file() {
    let text = format!("SET ANSI_NULLS ON\nGO{}CREATE VIEW v AS\nSELECT 1 AS x\nGO\n", "\n".repeat(5000));
    let found = inventory(&[("a.sql", &text)]);
    let source = found.source(id(&found, "dbo.v"));
    assert_eq!(source.text(), "SET ANSI_NULLS ON;\nGO\nCREATE VIEW v AS\nSELECT 1 AS x;\n");
    let statements = parse(found.dialect, &source).into_iter().flat_map(|batch| batch.statements.unwrap());
    assert_eq!(Vec::from_iter(statements.map(|it| it.span.line)), [1, 5002]);
    assert_eq!(Vec::from_iter(Script::from(&source).lines().map(|(number, ..)| number)), [1, 5001, 5002, 5003]);

    let converted =
        Source::excerpt("b.sql", [(7, "SELECT\n1;"), (8, "SELECT 2;"), (9, "SELECT 3;"), (90, "SELECT 4;")]);
    assert_eq!(Vec::from_iter(created(&converted, "duckdb").iter().map(|it| it.span.line)), [7, 8, 9, 90]);
}

#[test]
fn a_select_into_defines_its_table_unless_a_create_does() {
    let found = inventory(&[
        ("a.sql", "DROP TABLE IF EXISTS totals\nSELECT x, SUM(y) AS total INTO totals FROM t GROUP BY x"),
        ("b.sql", "SELECT total FROM totals"),
        ("c.sql", "DROP TABLE t\nSELECT 1 AS x, 2 AS y INTO t\nSELECT x INTO #copy FROM t"),
        ("t.sql", "CREATE TABLE t (x int, y int)"),
    ]);
    let all = Vec::from_iter(0..found.objects.len());
    assert_eq!(names(&found, &all), ["a.sql", "dbo.totals", "b.sql", "c.sql", "dbo.t"]);
    assert_eq!(names(&found, &found.closure(id(&found, "a.sql"))), ["dbo.t"]);
    assert_eq!(names(&found, &found.upstream(id(&found, "b.sql"))), ["dbo.totals", "a.sql"]);
    let schema = schema(&found, "b.sql");
    assert_eq!(Vec::from_iter(schema.tables()[1].columns.iter().map(|it| it.name.as_str())), ["x", "total"]);
}

#[test]
fn tables_that_refer_to_each_other_still_load() {
    let found = inventory(&[(
        "a.sql",
        "CREATE TABLE staff (id int PRIMARY KEY, team int REFERENCES team (id))\nGO\n\
         CREATE TABLE team (id int PRIMARY KEY, lead int)\nGO\n\
         ALTER TABLE team ADD FOREIGN KEY (lead) REFERENCES staff (id)",
    )]);
    assert_eq!(names(&found, &found.cycles[0]), ["dbo.team", "dbo.staff"]);
    assert_eq!(schema(&found, "dbo.staff").references().len(), 2);
}

#[test]
fn reads_and_writes_are_told_from_aliases_ctes_and_strings() {
    let tables = String::from_iter("abcdefg".chars().map(|name| format!("CREATE TABLE {name} (x int)\n")));
    let work = "CREATE PROC work AS
        WITH g AS (SELECT x FROM a, b WHERE x IS DISTINCT FROM f) UPDATE t SET x = 1 FROM c AS t JOIN g ON 1 = 1
        DELETE TOP (5) FROM d
        SELECT x INTO #copy FROM gone
        EXEC ('TRUNCATE TABLE e') -- FROM f
        EXEC @status = sp_who";
    let found = inventory(&[("tables.sql", &tables), ("work.sql", work)]);
    let object = &found.objects[id(&found, "dbo.work")];
    assert_eq!(names(&found, &object.reads), ["dbo.a", "dbo.b", "dbo.c"]);
    assert_eq!(names(&found, &object.writes), ["dbo.c", "dbo.d", "dbo.e"]);
    assert_eq!(object.missing, [("gone".into(), 4)]);
    assert!(found.is_unreferenced(id(&found, "dbo.f")) && found.is_unreferenced(id(&found, "dbo.g")));
}

#[test]
fn a_reader_follows_the_writer_and_brings_its_triggers() {
    let found = inventory(&[
        ("a.sql", "SELECT x FROM t"),
        ("b.sql", "UPDATE t SET x = 2"),
        (
            "t.sql",
            "CREATE TABLE t (x int)\nGO\nCREATE TRIGGER watch ON t AFTER INSERT, UPDATE AS SELECT x FROM inserted",
        ),
    ]);
    assert_eq!(names(&found, &found.upstream(id(&found, "a.sql"))), ["dbo.t", "b.sql"]);
    assert_eq!(names(&found, &found.closure(id(&found, "b.sql"))), ["dbo.t", "dbo.watch"]);
}

#[test]
fn a_script_makes_its_own_tables_and_repeated_names_are_kept_apart() {
    let script = "CREATE TABLE stage (x int)\nINSERT stage VALUES (1)\nSELECT x FROM stage";
    let found = inventory(&[("a.sql", script), ("b.sql", script)]);
    assert!(found.ddl(id(&found, "b.sql")).is_empty());
    assert_eq!(found.source(id(&found, "b.sql")).text(), script);
    assert_eq!(found.objects[id(&found, "dbo.stage (b.sql)")].duplicate_of, Some(id(&found, "dbo.stage")));
}

#[test]
fn each_teradata_file_has_its_own_language() {
    let found = inventory(&[
        ("a.sql", ".LOGON h/u,p;\nDATABASE dw;\nCREATE SET TABLE t (x INTEGER) PRIMARY INDEX (x);\n.QUIT;"),
        ("b.sh", "#!/bin/sh\n# it's nightly\nbteq <<END\n.LOGON h/u,p;\nDEL FROM dw.t;\n.QUIT 0;\nEND\n"),
        (
            "c.fl",
            "LOGON h/u,p;\nSET RECORD VARTEXT ',';\nDEFINE x (VARCHAR(9)) FILE=in.txt;\n\
             BEGIN LOADING dw.t ERRORFILES dw.e1, dw.e2;\nINSERT INTO dw.t VALUES (:x);\nEND LOADING;\nLOGOFF;",
        ),
    ]);
    let seen = Vec::from_iter(found.objects.iter().map(|it| (&*it.name, it.kind, it.language.name())));
    assert_eq!(
        seen,
        [("dw.t", Kind::Table, "teradata"), ("b.sh", Kind::Script, "bteq"), ("c.fl", Kind::Load, "fastload")]
    );
    assert_eq!(names(&found, &found.objects[0].written_by), ["b.sh", "c.fl"]);
    assert_eq!(schema(&found, "b.sh").tables()[0].name.to_string(), "dw.t");
}

#[test]
fn a_conversion_tells_what_it_creates() {
    let text = "CREATE TEMP TABLE t (x int); CREATE OR REPLACE VIEW `gold`.v AS SELECT 'CREATE TABLE u;'";
    let made = created(&Source::new("a.sql", text), "databricks").into_iter().filter_map(|it| it.object);
    assert_eq!(Vec::from_iter(made.map(|(kind, name)| format!("{kind} {name}"))), ["view gold.v"]);
}

#[test]
fn what_selects_into_a_table_does_without_that_of_another_script() {
    let found = inventory(&[
        ("t.sql", "CREATE TABLE t (id INT);\nGO\n"),
        ("a.sql", "SELECT id INTO t2 FROM t;"),
        ("b.sql", "DECLARE @n INT = 1;\nSELECT id + @n AS id INTO t2 FROM t;\nSELECT id FROM t2;"),
        ("p.sql", "CREATE PROCEDURE p AS SELECT id INTO t2 FROM t;"),
        ("calls.sql", "EXEC p;\nSELECT id FROM t2;"),
        ("reads.sql", "SELECT id FROM t2;"),
    ]);
    let closure = |name| names(&found, &found.closure(id(&found, name)));
    assert_eq!(closure("b.sql"), ["dbo.t"]);
    assert_eq!(closure("dbo.p"), ["dbo.t"]);
    assert_eq!(closure("calls.sql"), ["dbo.t", "dbo.p"]);
    assert_eq!(closure("reads.sql"), ["dbo.t", "dbo.t2"]);
    assert_eq!(names(&found, &found.objects[id(&found, "dbo.p")].refers_to), ["dbo.t"]);
}
