//! A converter under CI: `convert`, `baseline` and `sign-off`. The converter is sed, and its rules are a file.

#![cfg(unix)]

#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "each test binary uses a part of it")]
mod support;

mod baseline;
mod sign_off;

use std::fs;

use serde_json::{Value as Json, json};
use support::Sandbox;

const BASELINE: &str = "sqlparity-baseline.json";
const SIGN_OFFS: &str = "sqlparity-sign-offs.json";
const CONFIG: &str = "version = 1\nfrom = 'tsql'\nto = 'tsql'\noriginals = 'sql'\n[converter]\nedits = 'edits'\n";
const TOP: &str = "CREATE VIEW top_sale AS SELECT TOP 1 id FROM sales ORDER BY amount DESC\nGO\n";

fn estate() -> Sandbox {
    let views = "CREATE VIEW large AS SELECT id FROM sales WHERE amount > 10\nGO\n\
                 CREATE VIEW filled AS SELECT id, ISNULL(amount, 0) AS amount FROM sales\nGO\n";
    Sandbox::with(&[
        ("sqlparity.toml", &format!("{CONFIG}command = ['sed', '-f', 'rules.sed']")),
        ("rules.sed", ""),
        ("sql/sales.sql", "CREATE TABLE sales (id INT PRIMARY KEY, amount INT)\n"),
        ("sql/views.sql", views),
        ("sql/top.sql", TOP),
    ])
}

impl Sandbox {
    fn run(&self, arguments: &str) -> (i32, Json) {
        support::json(self.command(arguments))
    }

    fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.command(arguments).output().unwrap().stdout).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn convert_by(&self, script: &str) {
        self.write("sqlparity.toml", format!("{CONFIG}command = ['sh', 'convert.sh']"));
        self.write("convert.sh", script);
    }
}

/// The entries that `test` accepts, in order of name.
fn those(run: &Json, test: impl Fn(&Json) -> bool) -> Vec<&str> {
    let entries = run["cases"].as_array().unwrap_or_else(|| panic!("{run}")).iter().filter(|entry| test(entry));
    let mut names = Vec::from_iter(entries.map(|entry| entry["name"].as_str().unwrap()));
    names.sort_unstable();
    names
}

#[test]
fn a_conversion_that_comes_out_in_two_ways_fails_though_it_is_right() {
    let sandbox = estate();
    sandbox.convert_by(r#"sed "s/> 10/& -- $(date +%z)/""#);
    assert_eq!(sandbox.run("convert").0, 0);
    let (status, answer) = sandbox.run("convert --twice");
    let differing = answer["files"].as_array().unwrap().iter().filter(|file| !file["nondeterminism"].is_null());
    assert_eq!((status, Vec::from_iter(differing.map(|file| &file["original"]))), (1, vec![&json!("views.sql")]));
    assert!(
        sandbox
            .text("convert --twice")
            .contains("+CREATE VIEW large AS SELECT id FROM sales WHERE amount > 10 -- +1400")
    );
    assert_eq!([sandbox.run("run --only large").0, sandbox.run("run --only large --twice").0], [0, 1]);
}

#[test]
fn a_converters_failure_is_its_objects_result_until_an_edit_replaces_it() {
    let sandbox = estate();
    sandbox.convert_by("awk '/TOP/ { exit 1 } 1' || { echo no rule for TOP >&2; exit 1; }");
    let (status, run) = sandbox.run("run");
    assert_eq!(
        (status, those(&run, |it| it["text"].as_str().unwrap().contains("no rule for TOP"))),
        (1, vec!["dbo.top_sale"])
    );
    assert_eq!(sandbox.run("convert").0, 1);
    sandbox.write("edits/top.sql", TOP);
    let (status, run) = sandbox.run("run");
    assert_eq!((status, those(&run, |it| it["edited"] == true)), (3, vec!["dbo.top_sale"]));
    assert_eq!(run["rates"]["unedited"], json!({ "count": 3, "of": 4 }));
}
