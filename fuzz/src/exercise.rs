//! Does to a script all that the product does to one.

use std::hint::black_box;

use sqlparity_emulation::hazards::Site;
use sqlparity_emulation::records::File;
use sqlparity_emulation::{Outcomes, Runner, Script, Span, Work};

/// A thousandth of a real run's fuel, so that an input that takes a second is one that fuel does not bound.
const ALLOWANCE: Work = Work { runs: 8, fuel: Work::MOST.fuel / 1000 };
const MOST_MUTANTS: usize = 4;

/// Surveys the script, and runs it and a few of its mutants. Each file that it reads holds `records`.
pub fn exercise(script: &Script, records: &str) -> Outcomes {
    let (schema, data) = (script.schema(), script.schema().seed());
    let mut runner = Runner::probing(script);
    runner.give(script.inputs().iter().map(|input| File::of_text(input.path.clone(), records)).collect());
    let (outcomes, _) = runner.outcomes_within(&[], data, ALLOWANCE);
    check(script, &outcomes);
    black_box((script.flow(), runner.facts(), schema.with_inputs(&script.layouts(&[], true), &[]).is_ok()));

    let sites = runner.sites();
    check_spans(script, sites.iter().map(|site| site.span));
    // The text's length picks the mutants, so most edits bring others.
    let flips = Vec::from_iter(sites.iter().flat_map(Site::flips));
    let stride = flips.len().div_ceil(MOST_MUTANTS).max(1);
    for &flip in flips.iter().skip(script.source().text().len() % stride).step_by(stride) {
        // The search flips one rule at many sites at once.
        let alike = flips.iter().filter(|it| (it.hazard, it.alternative) == (flip.hazard, flip.alternative));
        let group = Vec::from_iter(alike.copied().skip_while(|it| *it != flip));
        check(script, &runner.outcomes_within(&group, data, Work { runs: 2, ..ALLOWANCE }).0);
    }
    outcomes
}

/// Whatever a run leaves can be shown.
fn check(script: &Script, outcomes: &Outcomes) {
    for outcome in outcomes.iter() {
        let tables = outcome.tables.iter().flat_map(|table| &table.rows);
        for row in outcome.results.iter().map(|result| &result.rows).chain(tables).flat_map(|rows| rows.iter()) {
            row.iter().for_each(|cell| drop(black_box(cell.to_string())));
        }
        let errors = outcome.errors.iter().chain(script.refusals()).map(|error| error.span);
        let halts = outcome.halt.iter().chain(script.unsupported()).map(|halt| halt.span);
        check_spans(script, errors.chain(halts).flatten());
    }
}

/// Reports quote the text of a span, so it must lie within its source and split no character.
fn check_spans(script: &Script, spans: impl Iterator<Item = Span>) {
    for span in spans {
        let is_quotable = script.source_of(span).is_none_or(|source| source.text().get(span.range()).is_some());
        assert!(is_quotable, "{span:?} is not a piece of its source");
    }
}
