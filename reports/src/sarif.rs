//! SARIF 2.1.0, for code scanning: a result for each issue, at the code that it concerns.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_sarif::sarif::{
    self, ArtifactLocation, Invocation, Location, LogicalLocation, Message, MultiformatMessageString, Notification,
    PhysicalLocation, Region, ReportingConfiguration, ReportingDescriptor, ResultLevel, Run, Sarif, Suppression, Tool,
    ToolComponent,
};
use sqlparity_emulation::hazards;
use xxhash_rust::xxh3::xxh3_128;

use crate::record::{Entry, Issue, Place, Record, Standing};
use crate::terminal::visible;

const NAME: &str = "sqlparity";
/// GitHub rejects a run with more.
const MOST_RESULTS: usize = 25_000;
/// The id of the related location at which a result's conversion starts.
const CONVERSION: i64 = 1;

pub fn render(record: &Record) -> String {
    let mut issues =
        Vec::from_iter(record.entries.iter().flat_map(|it| it.issues().into_iter().map(move |issue| (it, issue))));
    let left_out = issues.len().saturating_sub(MOST_RESULTS);
    if left_out > 0 {
        issues.sort_by_key(|(entry, issue)| (!entry.needs_action(), issue.severity == Standing::Review));
        issues.truncate(MOST_RESULTS);
    }
    let mut rules: Vec<ReportingDescriptor> = Vec::new();
    let (mut results, mut seen) = (Vec::new(), BTreeMap::new());
    for (entry, issue) in issues {
        let index = rules.iter().position(|rule| rule.id == issue.rule).unwrap_or_else(|| {
            rules.push(rule(&issue));
            rules.len() - 1
        });
        let ordinal = *seen.entry((&entry.name, index)).and_modify(|count| *count += 1).or_insert(0);
        results.push(sarif::Result { rule_index: Some(index as i64), ..result(entry, &issue, ordinal) });
    }
    let driver = ToolComponent::builder().name(NAME).semantic_version(env!("CARGO_PKG_VERSION")).rules(rules).build();
    let run = Run::builder()
        .tool(Tool::builder().driver(driver).build())
        .invocations(vec![invocation(record, left_out)])
        .column_kind("unicodeCodePoints")
        .results(results)
        .build();
    let log = Sarif::builder().schema(sarif::SCHEMA_URL).version("2.1.0").runs(vec![run]).build();
    format!("{:#}\n", serde_json::json!(log))
}

pub(crate) fn is_report(text: &str) -> bool {
    let log = serde_json::from_str::<Sarif>(text);
    log.is_ok_and(|log| matches!(&log.runs[..], [run] if run.tool.driver.name == NAME))
}

/// GitHub takes no result from an unsuccessful run, so that is only one in which nothing got a verdict.
fn invocation(record: &Record, left_out: usize) -> Invocation {
    let is_successful = record.entries.is_empty() || record.entries.iter().any(|entry| entry.verdict().is_some());
    let message = Message::builder().text(format!("The {left_out} least severe results are left out.")).build();
    let notification = Notification::builder().level("warning").message(message).build();
    Invocation {
        tool_execution_notifications: (left_out > 0).then(|| vec![notification]),
        ..Invocation::builder().execution_successful(is_successful).build()
    }
}

fn rule(issue: &Issue) -> ReportingDescriptor {
    let text = |text: &str| MultiformatMessageString::builder().text(literal(text)).build();
    let page = hazards::all().into_iter().find(|it| it.name == issue.rule).and_then(|it| it.page.as_ref());
    let help = match (page, issue.severity) {
        (Some(page), _) => {
            let fixes = String::from_iter(crate::fix_labels(page).map(|(label, fix)| format!("Fix{label}: {fix}\n\n")));
            format!("{}\n\n{fixes}For an example, run: sqlparity explain {}", page.differs, issue.rule)
        }
        (None, Standing::Review) => {
            "No difference was found, but the data could not settle it. Read both scripts.".into()
        }
        (None, Standing::Error) => "There is no verdict until this is put right.".into(),
        (None, _) => "The text and HTML reports show the evidence.".into(),
    };
    let rule = ReportingDescriptor::builder()
        .id(&issue.rule)
        .short_description(text(&issue.summary))
        .full_description(text(page.map_or(&issue.summary, |page| page.differs)))
        .help(text(&help))
        .default_configuration(ReportingConfiguration::builder().level(level(issue).to_string()).build());
    let help_uri = page.map(|page| page.reference).filter(|it| it.starts_with("https://")).map(Into::into);
    ReportingDescriptor { help_uri, ..rule.build() }
}

/// `ordinal` tells it from the entry's other issues under the same rule.
fn result(entry: &Entry, issue: &Issue, ordinal: usize) -> sarif::Result {
    let mut message = format!("{}: {}.", entry.name, issue.message.trim_end_matches('.'));
    message.extend(issue.fix.iter().map(|fix| format!(" Fix: {}.", fix.trim_end_matches('.'))));
    message.extend(entry.upstream.iter().map(|source| format!(" Blamed on {source}.")));
    message.extend(entry.sign_off.iter().filter(|it| it.stale).map(|it| format!(" {it}")));
    // GitHub shows a related location only where the message links to it.
    let link =
        entry.scripts.converted.as_ref().map_or(String::new(), |_| format!(" See [the conversion]({CONVERSION})."));
    // No line is in it, so that it outlasts edits above the code.
    let fingerprint = xxh3_128(format!("{}\0{}\0{ordinal}", entry.name, issue.rule).as_bytes());
    let object = LogicalLocation::builder().fully_qualified_name(&entry.name).build();
    let location = Location::builder().physical_location(physical(&issue.place, entry)).logical_locations(vec![object]);
    let conversion = entry.scripts.converted.iter().map(|script| {
        let label = Message::builder().text("the conversion").build();
        Location::builder().id(CONVERSION).physical_location(physical(&script.start(), entry)).message(label).build()
    });
    let sign_off = entry.sign_off.iter().filter(|_| entry.standing() == Standing::SignedOff);
    let suppressions = sign_off.map(|it| {
        Suppression::builder().kind("external").status("accepted").justification(visible(&it.to_string())).build()
    });
    let state = entry.change.map(|change| match change.before {
        Some(_) if entry.is_regression() => "new",
        Some(_) if change.conversion_changed || change.original_changed => "updated",
        Some(_) => "unchanged",
        None => "new",
    });
    let result = sarif::Result::builder()
        .rule_id(&issue.rule)
        // GitHub does not read suppressions.
        .level(if entry.standing() == Standing::SignedOff { ResultLevel::Note } else { level(issue) })
        .message(Message::builder().text(literal(&visible(&message)) + &link).build())
        .locations(vec![location.build()])
        .related_locations(Vec::from_iter(conversion))
        .partial_fingerprints(BTreeMap::from([(format!("{NAME}/v1"), format!("{fingerprint:032x}"))]))
        .suppressions(Vec::from_iter(suppressions));
    sarif::Result { baseline_state: state.map(Into::into), ..result.build() }
}

fn level(issue: &Issue) -> ResultLevel {
    if issue.severity == Standing::Review { ResultLevel::Warning } else { ResultLevel::Error }
}

/// Code scanning needs a file and a line for every result, so the entry's name stands in for an unknown file.
fn physical(place: &Place, entry: &Entry) -> PhysicalLocation {
    let from_one = |number: u32| i64::from(number.max(1));
    let region = Region {
        start_column: place.region.map(|it| from_one(it.column)),
        end_line: place.region.map(|it| from_one(it.end_line)),
        end_column: place.region.map(|it| from_one(it.end_column)),
        ..Region::builder().start_line(place.line.map_or(1, from_one)).build()
    };
    let file = ArtifactLocation::builder().uri(uri(place.file.as_ref().unwrap_or(&entry.name))).build();
    PhysicalLocation::builder().artifact_location(file).region(region).build()
}

/// Relative if the path is.
fn uri(path: &str) -> String {
    let plain = path.replacen(r"\\?\UNC\", r"\\", 1).replacen(r"\\?\", "", 1);
    let (is_shared, path) = (plain.starts_with(r"\\"), plain.replace('\\', "/"));
    let (mut uri, rest) = match path.as_bytes() {
        _ if is_shared => ("file:".into(), &path[..]),
        [b'/', ..] => ("file://".into(), &path[..]),
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => (format!("file:///{}", &path[..2]), &path[2..]),
        _ => (String::new(), &path[..]),
    };
    for byte in Vec::from_iter(rest.split('/').filter(|&part| part != ".")).join("/").bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}

/// In SARIF's plain text, braces make a placeholder and `[text](target)` a link.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace("](", "] (")
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_hazards_description_is_within_githubs_limit() {
        for page in super::hazards::all().into_iter().filter_map(|hazard| hazard.page.as_ref()) {
            assert!(super::literal(page.differs).chars().count() <= 1024, "{}", page.differs);
        }
    }

    #[test]
    fn a_path_becomes_a_uri() {
        for (path, uri) in [
            ("./views/./City ID#1?é%.sql", "views/City%20ID%231%3F%C3%A9%25.sql"),
            ("javascript:x.sql", "javascript%3Ax.sql"),
            ("views\\a.sql", "views/a.sql"),
            ("/srv/a b.sql", "file:///srv/a%20b.sql"),
            (r"\\host\share\a.sql", "file://host/share/a.sql"),
            (r"\\?\UNC\host\share\a.sql", "file://host/share/a.sql"),
            (r"\\?\C:\a.sql", "file:///C:/a.sql"),
            ("C:\\sql\\a.sql", "file:///C:/sql/a.sql"),
        ] {
            assert_eq!(super::uri(path), uri);
        }
    }
}
