//! The formats that are rendered from the record of a run.

use sqlparity_reports::Format;
use sqlparity_reports::record::{Change, Entry, Gate, Script, SignOff, Standing};

use super::*;

#[test]
fn an_estate_in_each_format() {
    for name in ["text", "junit", "sarif", "markdown"] {
        let text = render(name, &estate()).replace(env!("CARGO_PKG_VERSION"), "VERSION");
        assert_snapshot!(name, text);
    }
}

#[test]
fn a_record_survives_json() {
    assert_eq!(json::read(&render("json", &estate())), Ok(estate()));
}

#[test]
fn only_what_stands_worse_than_in_the_baseline_is_a_regression() {
    let status = |report: Report, before| {
        let entries = vec![Entry { change: before, ..object("a", report) }];
        Status::of_record(&Record { fail_on: Gate::Regressions, ..Record::new(entries) })
    };
    assert_eq!(status(failure(), was(Standing::Fail)), Status::Pass);
    assert_eq!(status(failure(), was(Standing::Review)), Status::Fail);
    assert_eq!(status(review(), was(Standing::Fail)), Status::Pass);
    assert_eq!(status(review(), was(Standing::SignedOff)), Status::Review);
    assert_eq!(status(failure(), was(Standing::Fail).map(|it| Change { before: None, ..it })), Status::Fail);
    assert_eq!(status(failure(), None), Status::Fail);
}

#[test]
fn a_sign_off_covers_only_a_review_of_the_same_scripts() {
    let standing = |report, stale| Entry { sign_off: sign_off(stale), ..object("a", report) }.standing();
    assert_eq!(standing(review(), false), Standing::SignedOff);
    assert_eq!(standing(review(), true), Standing::Review);
    assert_eq!(standing(failure(), false), Standing::Fail);
}

#[test]
fn entries_that_blame_each_other_or_something_absent_are_still_listed() {
    let blaming = |name, source: &str| Entry { upstream: Some(source.into()), ..object(name, failure()) };
    let record = Record::new(vec![blaming("a", "b"), blaming("b", "a"), blaming("c", "c"), blaming("d", "gone")]);
    assert_eq!(record.by_cause()[0].members.len(), 4);
}

#[test]
fn a_place_is_found_in_an_object_from_the_middle_of_a_file() {
    let location = at("\n\n  SELECT 'é', a /\r\n b;", "a /\r\n b");
    let script = Script::from(&location.source);
    assert_eq!((script.line, &script.text[script.range_of(&(&location).into()).unwrap()]), (3, "a /\r\n b"));
}

#[test]
fn a_fingerprint_outlasts_a_move_of_the_code() {
    let fingerprint = |script: &str| {
        let mut report = failure();
        report.findings[0].cause.as_mut().unwrap().location = at(script, "WITH TIES");
        let log = render("sarif", &Record::new(vec![object("a", report)]));
        log.lines().find(|line| line.contains("sqlparity/v1")).unwrap().to_owned()
    };
    assert_eq!(fingerprint(SCRIPT), fingerprint(&format!("\n\n{SCRIPT}")));
}

#[test]
fn an_object_with_no_verdict_does_not_void_the_log() {
    let is_successful = |record| render("sarif", &record).contains(r#""executionSuccessful": true"#);
    assert!(is_successful(estate()) && !is_successful(Record::new(estate().entries.split_off(7))));
}

#[test]
fn a_log_that_is_too_long_for_github_loses_its_reviews_first() {
    let reviews = Report { reasons: vec![review().reasons.remove(0); 25_001], ..passing() };
    let log = render("sarif", &Record::new(vec![object("a", reviews), object("b", failure())]));
    assert_eq!(log.matches(r#""ruleId""#).count(), 25_000);
    assert!(log.contains(r#""ruleId": "top-ties""#) && log.contains("The 2 least severe"));
}

#[test]
fn junit_fits_what_gitlab_reads_and_attaches_no_file() {
    let long = Entry { text: "[[ATTACHMENT|a]] é".to_owned() + &"a".repeat(30_000_000), ..object("a", passing()) };
    let xml = render("junit", &Record::new(vec![long, object("b", failure())]));
    assert!(xml.len() < 30_000_000 && xml.matches("cut short").count() == 1 && !xml.contains("[[ATTACHMENT|"));
}

#[test]
fn markdown_fits_in_a_comment_whatever_the_run() {
    let copy = |number: usize| {
        let long = move |text: &str| format!("{text} {number} {}", "😀 a ".repeat(number % 40));
        estate().entries.into_iter().map(move |mut entry| {
            let causes = entry.report.iter_mut().flat_map(|it| &mut it.findings).flat_map(|it| &mut it.cause);
            causes.for_each(|cause| cause.hazard = long("hazard"));
            Entry { name: long(&entry.name), text: long(&entry.text), upstream: None, ..entry }
        })
    };
    let many = vec!["gone".to_owned(); 5000];
    let record = Record { removed: many.clone(), notes: many, ..Record::new((0..500).flat_map(copy).collect()) };
    let text = render("markdown", &record);
    assert!(text.len() <= 65_536 && text.contains("more in the full report"), "{}", text.len());
    assert_eq!(text.matches("<details>").count(), text.matches("</details>").count());
}

fn render(format: &str, record: &Record) -> String {
    strip_str(&format.parse::<Format>().unwrap().render(&Answer::Run(record.clone())).unwrap()).to_string()
}

fn estate() -> Record {
    let missing = InputError::in_file("views/payroll.sql", "it has no conversion").into();
    let diff = "--- first\n+++ second\n@@ -1 +1 @@\n-SELECT a, b\n+SELECT b, a\n";
    let entries = vec![
        Entry { change: was(Standing::Fail), ..object("dbo.fixed", passing()) },
        Entry { change: was(Standing::Fail), edited: true, ..object("dbo.known", failure()) },
        Entry { change: was(Standing::Pass), ..object("dbo.top_sellers", failure()) },
        Entry {
            change: was(Standing::Pass),
            upstream: Some("dbo.top_sellers".into()),
            ..object("dbo.bonus", failure())
        },
        Entry { change: was(Standing::SignedOff), sign_off: sign_off(false), ..object("dbo.signed", review()) },
        Entry { change: was(Standing::SignedOff), sign_off: sign_off(true), ..object("dbo.lapsed", review()) },
        Entry { change: was(Standing::Pass), nondeterminism: Some(diff.into()), ..object("dbo.varies", passing()) },
        Entry {
            change: was(Standing::Error),
            kind: Some("procedure".into()),
            dead: true,
            ..Entry::new("dbo.payroll", Err(&missing))
        },
    ];
    Record { fail_on: Gate::Regressions, removed: vec!["dbo.old".into()], ..Record::new(entries) }
}

fn object(name: &str, report: Report) -> Entry {
    Entry { kind: Some("view".into()), ..Entry::new(name, Ok(&Report { name: name.into(), ..report })) }
}

fn review() -> Report {
    let location = Some(at(SCRIPT, "total DESC"));
    let reason = Reason { kind: ReasonKind::Unsupported, message: "@@PACK_SENT".into(), location, tie: None };
    Report { reasons: vec![reason], ..passing() }
}

fn was(before: Standing) -> Option<Change> {
    Some(Change { before: Some(before), original_changed: false, conversion_changed: before == Standing::Pass })
}

fn sign_off(stale: bool) -> Option<SignOff> {
    Some(SignOff { by: "Ada".into(), date: "2026-03-02".into(), reason: "the value is only logged".into(), stale })
}
