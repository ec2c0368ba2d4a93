//! `init` and `run` on whole estates, as a user calls them.

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value as Json;
use sqlparity_emulation::outcome::{Dataset, Outcome};
use sqlparity_emulation::{Settings, Source};
use sqlparity_engines::DuckDb;
use sqlparity_estate::{Config, Converting, Estate, Options, Selection};
use sqlparity_harness::{Engine, EngineError, EngineInfo, Job, Limits, Obstacle, Session};
use support::{Sandbox, dataset_rows, json};

const CONFIG: &str =
    "version = 1\nfrom = \"tsql\"\nto = \"duckdb\"\noriginals = \"old\"\nconverted = \"new\"\ntrials = 30\n";
const TABLE: &str = "CREATE TABLE t (id INT NOT NULL, n INT);\n";
const HALVES: &str = "CREATE VIEW halves AS SELECT id, n / 2 AS half FROM t;\n";
const RIGHT_HALVES: &str = "CREATE VIEW halves AS SELECT id, n // 2 AS half FROM t;\n";
const REPORT: &str = "SELECT id, half FROM halves;\n";

/// A table, a view of it and a query of that, all converted rightly until `files` say otherwise.
fn estate(files: &[(&str, &str)]) -> Sandbox {
    let usual = [
        ("sqlparity.toml", CONFIG),
        ("old/t.sql", TABLE),
        ("new/t.sql", TABLE),
        ("old/halves.sql", HALVES),
        ("new/halves.sql", RIGHT_HALVES),
        ("old/report.sql", REPORT),
        ("new/report.sql", REPORT),
    ];
    Sandbox::with(&[&usual, files].concat())
}

fn run(sandbox: &Sandbox, options: &str) -> Json {
    json(sandbox.command(&format!("run {options}"))).1
}

fn entries(record: &Json) -> impl Iterator<Item = &Json> {
    record["cases"].as_array().unwrap_or_else(|| panic!("{record:#}")).iter()
}

fn entry<'a>(record: &'a Json, name: &str) -> &'a Json {
    entries(record).find(|entry| entry["name"] == name).unwrap()
}

/// Each is a name with its verdict, and then any object that is blamed.
#[track_caller]
fn check(record: &Json, expected: &[(&str, &str)]) {
    let standing = |entry: &Json| {
        let verdict = entry["report"]["verdict"].as_str().unwrap_or("error");
        entry["upstream"].as_str().map_or(verdict.into(), |source| format!("{verdict} by {source}"))
    };
    let found = BTreeMap::from_iter(entries(record).map(|it| (it["name"].as_str().unwrap(), standing(it))));
    let texts = String::from_iter(entries(record).filter_map(|entry| entry["text"].as_str()));
    assert_eq!(found, BTreeMap::from_iter(expected.iter().map(|&(name, it)| (name, it.to_owned()))), "{texts}");
}

const ALL_PASS: [(&str, &str); 3] = [("dbo.t", "pass"), ("dbo.halves", "pass"), ("report.sql", "pass")];

#[test]
fn init_and_run_give_a_page() {
    let sandbox = estate(&[]);
    assert_eq!(json(sandbox.command("init old --converted new")).0, 2, "it must not replace the file");
    fs::remove_file(sandbox.path("sqlparity.toml")).unwrap();
    assert_eq!(json(sandbox.command("init . --converted new")).0, 0);
    let output = sandbox.command("run --trials 30").output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stdout));
    assert!(String::from_utf8_lossy(&output.stderr).contains("report.html"));
    assert!(fs::read_to_string(sandbox.path("sqlparity-out/report.html")).unwrap().contains("dbo.halves"));
}

#[test]
fn objects_pair_by_name_where_paths_differ() {
    let helped = "CREATE VIEW Halves AS SELECT id, halve(n) AS half FROM t;";
    let sandbox = Sandbox::with(&[
        ("sqlparity.toml", CONFIG),
        ("old/all.sql", &format!("{TABLE}GO\n{HALVES}GO\nCREATE PROCEDURE count_t AS SELECT COUNT(*) AS c FROM t;")),
        ("old/queries/report.sql", REPORT),
        ("new/ddl.sql", &format!("{helped}\n{TABLE}")),
        ("new/helpers.sql", "CREATE MACRO halve(n) AS n // 2;\nCREATE MACRO unused() AS no_such_function();"),
        ("new/count_t.sql", "SELECT count(*) AS c FROM t;"),
        ("new/report.ddl", REPORT),
    ]);
    let expected = [("dbo.t", "pass"), ("dbo.halves", "pass"), ("dbo.count_t", "pass"), ("queries/report.sql", "pass")];
    check(&run(&sandbox, ""), &expected);
}

#[test]
fn names_pair_once_their_variables_are_filled_in() {
    let (table, query) = ("CREATE TABLE $(s).u (n INT);", "SELECT n FROM $(s).u;");
    let converted = format!("CREATE SCHEMA $(s);\r\n{table}");
    let sandbox =
        estate(&[("old/u.sql", table), ("new/u.sql", &converted), ("old/q.sql", query), ("new/q.sql", query)]);
    check(&run(&sandbox, "--var s=sales --only u --only q.sql"), &[("$(s).u", "pass"), ("q.sql", "pass")]);
}

#[test]
fn a_select_into_in_a_file_of_several_objects_pairs_with_its_create() {
    let view = "CREATE VIEW v AS SELECT id FROM t2;\n";
    let sandbox = Sandbox::with(&[
        ("sqlparity.toml", CONFIG),
        ("old/all.sql", &format!("{TABLE}GO\nSELECT id, n INTO t2 FROM t WHERE n > 1;\nGO\n{view}")),
        ("new/all.sql", &format!("{TABLE}CREATE TABLE t2 AS SELECT id, n FROM t WHERE n > 1;\n{view}")),
    ]);
    assert_eq!(entry(&run(&sandbox, ""), "all.sql")["report"]["verdict"], "pass");
}

#[test]
fn conversions_among_the_originals_are_left_out_however_an_accent_is_written() {
    let config = CONFIG.replace("old", ".").replace("new", "cafe\u{301}");
    let sandbox = Sandbox::with(&[("sqlparity.toml", &config), ("t.sql", TABLE), ("cafe\u{301}/t.sql", TABLE)]);
    check(&run(&sandbox, ""), &[("dbo.t", "pass")]);
}

#[test]
fn an_emulated_target_pairs_too() {
    let sandbox = estate(&[("sqlparity.toml", &CONFIG.replace("duckdb", "fabric")), ("new/halves.sql", HALVES)]);
    check(&run(&sandbox, ""), &ALL_PASS);
}

#[test]
fn a_missing_conversion_fails_and_is_blamed() {
    let record = run(&estate(&[("new/halves.sql", "-- To do.\n")]), "");
    check(&record, &[("dbo.t", "pass"), ("dbo.halves", "fail"), ("report.sql", "fail by dbo.halves")]);
    assert_eq!(entry(&record, "dbo.halves")["report"]["findings"][0]["kind"], "missing");
}

#[test]
fn a_wrong_view_is_blamed_only_for_what_it_causes() {
    let sandbox = estate(&[
        ("new/halves.sql", HALVES),
        ("old/ids.sql", "SELECT id FROM halves;"),
        ("new/ids.sql", "SELECT id FROM halves;"),
        ("old/own.sql", "SELECT id FROM halves WHERE id > 3;"),
        ("new/own.sql", "SELECT id FROM halves WHERE id >= 3;"),
    ]);
    let others = [("dbo.t", "pass"), ("dbo.halves", "fail"), ("ids.sql", "pass"), ("own.sql", "fail")];
    let record = run(&sandbox, "");
    check(&record, &[&others[..], &[("report.sql", "fail by dbo.halves")]].concat());
    assert_eq!(dataset_rows(&entry(&record, "report.sql")["report"]["findings"][0]), 1);
}

#[test]
fn a_narrow_table_is_blamed_if_the_object_passes_without_it() {
    let sandbox = estate(&[
        ("new/t.sql", "CREATE TABLE t (id INT NOT NULL, n TINYINT NOT NULL);"),
        ("old/own.sql", "SELECT n FROM t WHERE id > 3;"),
        ("new/own.sql", "SELECT n FROM t WHERE id >= 3;"),
    ]);
    let blamed = [("dbo.halves", "fail by dbo.t"), ("report.sql", "fail by dbo.t")];
    check(&run(&sandbox, ""), &[&blamed[..], &[("dbo.t", "fail"), ("own.sql", "fail")]].concat());
}

#[test]
fn a_table_answers_for_itself_and_a_refused_parent_for_its_child() {
    let child = "CREATE TABLE child (id INT NOT NULL REFERENCES parent (id));";
    let with_parent = |converted| {
        let parent = "CREATE TABLE parent (id INT NOT NULL PRIMARY KEY, n INT);";
        let files = [("old/c.sql", child), ("new/c.sql", child), ("old/p.sql", parent), ("new/p.sql", converted)];
        run(&estate(&files), "--only child")
    };
    check(&with_parent("CREATE TABLE parent (id INT NOT NULL PRIMARY KEY, n SMALLINT);"), &[("dbo.child", "pass")]);
    check(&with_parent("CREATE TABLE parent (id NO_SUCH_TYPE);"), &[("dbo.child", "fail by dbo.parent")]);
}

#[test]
fn a_refused_table_gives_way_to_the_type_map() {
    let record = run(&estate(&[("new/t.sql", "CREATE TABLE t (id INT NOT NULL, n NO_SUCH_TYPE);")]), "");
    check(&record, &[("dbo.t", "fail"), ("dbo.halves", "pass"), ("report.sql", "pass")]);
    assert!(entry(&record, "report.sql")["text"].as_str().unwrap().contains("type map"));
}

#[test]
fn bad_files_stop_nothing_else() {
    let sandbox = estate(&[("old/broken.sql", "SELECT FROM WHERE ("), ("new/broken.sql", "SELECT 1;")]);
    sandbox.write("old/binary.sql", b"\0\0\x01\xff\0\0\0");
    check(&run(&sandbox, ""), &[&ALL_PASS[..], &[("broken.sql", "error"), ("binary.sql", "error")]].concat());
}

/// DuckDB, but for a script that asks it to die or to panic.
struct Fragile;

impl Engine for Fragile {
    fn info(&self) -> EngineInfo {
        DuckDb::DEFAULT.info()
    }

    fn limits(&self) -> Limits {
        DuckDb::DEFAULT.limits()
    }

    fn exec(&self, script: &Source, settings: &Settings) -> Result<Outcome, EngineError> {
        DuckDb::DEFAULT.exec(script, settings)
    }

    fn open(&self, job: &Job) -> Result<Box<dyn Session>, Obstacle> {
        assert!(!job.script.text().contains("panic"), "as asked");
        match job.script.text().contains("die") {
            true => Err(EngineError { engine: "duckdb", message: "it died".into() }.into()),
            false => DuckDb::DEFAULT.open(job),
        }
    }

    fn render(&self, job: &Job, data: &Dataset) -> Result<String, Obstacle> {
        DuckDb::DEFAULT.render(job, data)
    }
}

#[test]
fn a_panic_or_a_dead_engine_costs_one_verdict_and_is_not_cached() {
    let (dies, panics) = ("SELECT id FROM t; -- die", "SELECT id FROM t; -- panic");
    let sandbox = estate(&[("old/a.sql", dies), ("new/a.sql", dies), ("old/b.sql", panics), ("new/b.sql", panics)]);
    let out = &sandbox.path("out");
    let estate = Estate::open(Config::read(&sandbox.path("")).unwrap(), Converting { out, times: None, fresh: false });
    let options = Options {
        selection: Selection::default(),
        out,
        fresh: false,
        circumstances: String::new(),
        adjust: &|_| Ok(()),
        progress: &|_, _| {},
    };
    let run = |engine: &dyn Engine| serde_json::to_value(estate.as_ref().unwrap().run(&[engine], &options).unwrap());
    check(&run(&Fragile).unwrap(), &[&ALL_PASS[..], &[("a.sql", "error"), ("b.sql", "error")]].concat());
    check(&run(&DuckDb::DEFAULT).unwrap(), &[&ALL_PASS[..], &[("a.sql", "pass"), ("b.sql", "pass")]].concat());
}

#[test]
fn the_record_is_the_same_at_any_jobs_cached_or_not() {
    let files = [("new/halves.sql", HALVES)];
    let sandbox = estate(&files);
    let first = run(&sandbox, "--jobs 1");
    assert_eq!(first, run(&sandbox, "--jobs 1"));
    assert_eq!(first, run(&sandbox, "--fresh"));
    assert_eq!(first, run(&estate(&files), "--jobs 3"));
}

#[test]
fn only_what_changed_runs_again() {
    let sandbox = estate(&[]);
    let rerun = |options: &str| {
        // A mark in each kept verdict shows which are read back.
        for file in fs::read_dir(sandbox.path("sqlparity-out/.cache")).unwrap().map(|it| it.unwrap().path()) {
            let mut kept: Json = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
            kept["entry"]["text"] = "kept".into();
            fs::write(file, kept.to_string()).unwrap();
        }
        let record = run(&sandbox, options);
        Vec::from_iter(entries(&record).filter(|it| it["text"] != "kept").map(|it| it["name"].to_string())).join(" ")
    };
    run(&sandbox, "");
    assert_eq!(rerun(""), "");
    sandbox.write("new/halves.sql", RIGHT_HALVES.replace("n // 2", "(n // 2)"));
    assert_eq!(rerun(""), r#""dbo.halves" "report.sql""#);
    assert_eq!(rerun("--seed 7"), r#""dbo.t" "dbo.halves" "report.sql""#);
}

#[test]
fn shards_merge_into_the_whole_run() {
    let files = [("new/halves.sql", HALVES)];
    let whole = estate(&files);
    for shard in 1..=3 {
        let output = estate(&files).command(&format!("run --shard {shard}/3 --format json")).output().unwrap();
        whole.write(&format!("{shard}.json"), output.stdout);
    }
    assert_eq!(json(whole.command("merge 1.json 2.json 3.json")).1, run(&whole, ""));
}

#[test]
fn filters_keep_the_blame() {
    let sandbox = estate(&[("new/halves.sql", HALVES)]);
    check(&run(&sandbox, "--only rep*"), &[("report.sql", "fail by dbo.halves")]);
    check(&run(&sandbox, "--kind table"), &[("dbo.t", "pass")]);
    assert_eq!(json(sandbox.command("run --only nothing")).0, 2);
}

#[test]
fn changed_objects_come_with_those_that_use_them() {
    let sandbox = estate(&[]);
    assert_eq!(json(sandbox.command("run --changed")).0, 2);
    sandbox.command("baseline").output().unwrap();
    check(&run(&sandbox, "--changed"), &[]);
    sandbox.write("new/halves.sql", HALVES);
    check(&run(&sandbox, "--changed"), &[("dbo.halves", "fail"), ("report.sql", "fail by dbo.halves")]);
}

#[test]
fn an_override_reaches_only_its_objects() {
    let keys = "entry_points = [\"halves\"]\n[object.halves]\nassume = [{ table = \"t\", check = \"n % 2 = 0\" }]\n";
    let record = run(&estate(&[("new/halves.sql", HALVES), ("sqlparity.toml", &format!("{CONFIG}{keys}"))]), "");
    check(&record, &[("dbo.t", "pass"), ("dbo.halves", "pass"), ("report.sql", "fail")]);
    assert_eq!(Vec::from_iter(entries(&record).map(|entry| entry["dead"] == true)), [false, false, true]);
}

#[test]
fn a_mistake_in_the_file_has_its_line() {
    for (keys, line, cause) in [
        ("ignor = []", 7, "`ignore`"),
        ("[object.halves]\ntrails = 3", 8, "unknown field `trails`"),
        ("[object.halfs]", 7, "no object"),
        ("ignore = [\"t.missing\"]", 7, "no column"),
        ("assume = [{ table = \"u\", check = \"n > 0\" }]", 7, "no file defines"),
        ("[set]\nclock = \"soon\"", 8, "clock"),
    ] {
        let error = &run(&estate(&[("sqlparity.toml", &format!("{CONFIG}{keys}\n"))]), "")["error"];
        assert!(error["line"] == line && error["message"].as_str().unwrap().contains(cause), "{keys}: {error:#}");
    }
}

#[test]
fn the_json_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/sqlparity.schema.json");
    let schema = Config::json_schema();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &schema).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == schema, "rewrite it: UPDATE_DOCS=1 cargo test --test estates");
}
