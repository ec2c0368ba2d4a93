//! A panic costs one result, and is never a verdict. `tests/estates.rs` has the same for an estate.

use sqlparity_emulation::outcome::{Dataset, Outcome};
use sqlparity_emulation::{Dialect, Settings, Source};
use sqlparity_harness::{self as harness, Emulator, Engine, EngineError, EngineInfo, Job, Limits, Obstacle, Session};
use sqlparity_reports::record::Record;
use sqlparity_reports::{Answer, Format, Status};

use crate::{LARGE, SCHEMA, Sandbox};

/// It panics on a script that asks it to.
struct Fragile(Emulator);

impl Engine for Fragile {
    fn info(&self) -> EngineInfo {
        self.0.info()
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }

    fn exec(&self, script: &Source, settings: &Settings) -> Result<Outcome, EngineError> {
        self.0.exec(script, settings)
    }

    fn open(&self, job: &Job) -> Result<Box<dyn Session>, Obstacle> {
        assert!(!job.script.text().contains("panic"), "as asked");
        self.0.open(job)
    }

    fn render(&self, job: &Job, data: &Dataset) -> Result<String, Obstacle> {
        self.0.render(job, data)
    }
}

#[test]
fn a_panic_in_one_case_is_its_error_even_where_a_failure_is_expected() {
    let sandbox = Sandbox::with(&[]);
    for (name, expect, remark) in [("a", "fail", "-- panic"), ("b", "pass", "")] {
        sandbox.write(
            &format!("{name}/case.toml"),
            format!("from = 'tsql'\nto = 'tsql'\ntrials = 50\nexpect = '{expect}'"),
        );
        for (file, text) in [("schema", SCHEMA), ("original", LARGE), ("converted", &format!("{LARGE}{remark}"))] {
            sandbox.write(&format!("{name}/{file}.sql"), text);
        }
    }
    let (entries, engine) =
        (harness::discover(&sandbox.path("")).unwrap(), Fragile(Emulator::of(Dialect::Tsql.into())));
    let answer = Answer::Run(Record::of_cases(&harness::run(&entries, &[&engine], None, |_| {})));
    let run: serde_json::Value = serde_json::from_str(&Format::Json.render(&answer).unwrap()).unwrap();
    assert_eq!(run["cases"][0]["error"]["kind"], "internal", "{run}");
    assert_eq!(run["cases"][1]["report"]["verdict"], "pass", "{run}");
    assert_eq!(Status::of(&answer), Status::BadInput);
}
