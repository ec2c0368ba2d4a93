//! The harness from outside, with the emulator on both sides.

mod authority;
mod branches;
mod calibration;
mod calls;
mod cases;
mod causes;
mod chance;
mod dialects;
mod dynamic;
mod engines;
mod faults;
mod given;
mod grades;
mod keys;
mod large;
mod requests;
mod saved;
mod slow;
mod tables;
mod verdicts;

use sqlparity_emulation::settings::Dialect;
use sqlparity_emulation::source::Source;
use sqlparity_harness::{Case, Emulator, Finding, Grid, Report, Verdict, diff};

const TSQL: Emulator = Emulator::new(Dialect::Tsql);
const SALES: &str = "CREATE TABLE sales (id INT NOT NULL PRIMARY KEY, seller VARCHAR(8), total INT)";

fn case(schema: &str, original: &str, converted: &str) -> Case {
    let schema = vec![Source::new("schema.sql", schema)];
    let case = Case::new(
        Dialect::Tsql,
        schema,
        Source::new("original.sql", original),
        Source::new("converted.sql", converted),
    );
    Case { trials: Some(400), ..case }
}

fn with_ddl(case: Case, ddl: &str) -> Case {
    Case { target_schema: vec![Source::new("target.sql", ddl)], ..case }
}

fn test(case: &Case) -> Report {
    diff(case, &TSQL, None).unwrap()
}

/// The verdict, with the kind of its first finding or reason.
fn summary(report: &Report) -> String {
    match report.verdict() {
        Verdict::Pass => "pass".into(),
        Verdict::Fail => format!("fail {}", report.findings[0].kind.name()),
        Verdict::Review => format!("review {}", report.reasons[0].kind.name()),
    }
}

#[track_caller]
fn expect(case: &Case, expected: &str) -> Report {
    let report = test(case);
    let messages = report.findings.iter().map(|Finding { message, .. }| message);
    let messages: Vec<_> = messages.chain(report.reasons.iter().map(|reason| &reason.message)).collect();
    assert_eq!(summary(&report), expected, "{messages:?}");
    report
}

#[track_caller]
fn assert_notes(report: &Report, words: &str) {
    assert!(report.notes.iter().any(|note| note.contains(words)), "no note says \"{words}\": {:?}", report.notes);
}

fn row_count(dataset: &[Grid]) -> usize {
    dataset.iter().map(|table| table.rows.len()).sum()
}
