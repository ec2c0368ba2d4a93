//! JUnit XML: a suite for each kind of object, and a test for each entry.

use std::collections::BTreeMap;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::record::{Entry, Record, Standing};
use crate::terminal::{visible, visible_lines};

const NAME: &str = "sqlparity";
/// GitLab shows nothing of a larger file.
const MOST_BYTES: usize = 30_000_000;

/// Cuts the longest bodies until it fits.
pub fn render(record: &Record) -> String {
    let mut body_bytes = usize::MAX;
    loop {
        let xml = document(record, body_bytes);
        if xml.len() < MOST_BYTES || body_bytes == 0 {
            return xml;
        }
        body_bytes = (body_bytes / 2).min(MOST_BYTES / record.entries.len());
    }
}

fn document(record: &Record, body_bytes: usize) -> String {
    let mut suites = BTreeMap::new();
    for entry in &record.entries {
        let name = format!("{NAME}.{}", visible(entry.kind.as_deref().unwrap_or("case")));
        let mut test = test(record, entry, body_bytes);
        test.set_classname(&name);
        suites.entry(name).or_insert_with_key(|name| TestSuite::new(name)).add_test_case(test);
    }
    let mut report = Report::new(NAME);
    report.add_test_suites(suites.into_values());
    let xml = report.to_string().expect("text can be written to memory");
    // Jenkins's schema allows this count on each suite, and not on the root.
    xml.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1)
}

pub(crate) fn is_report(text: &str) -> bool {
    text.lines().nth(1).is_some_and(|line| line.starts_with(&format!("<testsuites name=\"{NAME}\"")))
}

/// Everything passes through [`visible`], which spells out the characters that XML forbids.
fn test(record: &Record, entry: &Entry, body_bytes: usize) -> TestCase {
    let (details, issues) = (body(entry, body_bytes), entry.issues());
    let Some(worst) = issues.iter().rev().max_by_key(|it| it.severity).filter(|_| entry.needs_action()) else {
        let mut test = TestCase::new(visible(&entry.name), TestCaseStatus::success());
        test.set_system_out(details);
        return test;
    };
    let (mut status, label) = match entry.standing() {
        Standing::Review => (TestCaseStatus::skipped(), "needs review: "),
        _ if !record.is_held_against(entry) => (TestCaseStatus::skipped(), "known from the baseline: "),
        Standing::Error => (TestCaseStatus::non_success(NonSuccessKind::Error), ""),
        _ => (TestCaseStatus::non_success(NonSuccessKind::Failure), ""),
    };
    let blame = entry.upstream.as_ref().map_or(String::new(), |source| format!(" (blamed on {source})"));
    let message = visible(&format!("{label}{}{blame}", worst.message));
    // GitLab shows the body and not the message, and Jenkins the reverse for a skipped test.
    let details = if label.is_empty() && blame.is_empty() { details } else { format!("{message}\n\n{details}") };
    status.set_message(message).set_type(visible(&worst.rule)).set_description(details);
    TestCase::new(visible(&entry.name), status)
}

fn body(entry: &Entry, most_bytes: usize) -> String {
    let parts =
        [Some(entry.text.clone()), entry.nondeterminism.clone(), entry.sign_off.as_ref().map(|it| it.to_string())];
    // This tag would have a CI server attach the file that follows it.
    let text = Vec::from_iter(parts.into_iter().flatten()).join("\n").replace("[[ATTACHMENT|", "[ [ATTACHMENT|");
    match text.split_at(text.floor_char_boundary(most_bytes)) {
        (whole, "") => visible_lines(whole),
        (start, _) => visible_lines(start) + "\n(cut short: the JSON report has it all)",
    }
}
