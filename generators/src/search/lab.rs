//! Runs the original and its mutants, and keeps count of the work.

use std::cell::OnceCell;

use sqlparity_emulation::hazards::{Flip, Site};
use sqlparity_emulation::plan::{Probe, ProbeKind};
use sqlparity_emulation::value::Rows;
use sqlparity_emulation::{Choice, Dataset, ErrorClass, Outcome, Outcomes, Reading, Runner, Script, Span, Work};

use super::TellsApart;

pub struct Lab<'a> {
    runner: Runner,
    tells_apart: &'a TellsApart<'a>,
    /// In fuel, with a charge for all that burns none.
    pub spent: u64,
    pub runs: u64,
    trials: u64,
    sites_bound: usize,
    /// The most fuel that the original has needed to finish.
    longest: Option<u64>,
}

/// A dataset, and what the original did on it.
pub struct Trial {
    /// Counts up from 1.
    pub id: u64,
    pub data: Dataset,
    pub row_count: usize,
    pub standing: Standing,
    /// How many statements, joins, filters, queries and writes were reached by a row.
    pub flow: usize,
    /// In order of position.
    pub readings: Vec<(Probe, Reading)>,
    fuel: u64,
    /// From the first few ways in which its choices can fall.
    glimpse: Outcomes,
    outcomes: OnceCell<Outcomes>,
}

/// How good a witness the dataset would make, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Standing {
    Halts,
    Overflows,
    Fails,
    /// The original may have more than one outcome.
    Open,
    Clean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Alike,
    Differs,
    Halts,
    /// The mutant is not valid SQL.
    Refused,
}

/// Most mutants show themselves, or prove plainly equal, without all the ways in which choices can fall.
const GLIMPSE_RUNS: usize = 4;
/// An odd value can make a loop endless, so once the original has finished it gets only this much.
const LEAST_FUEL: u64 = 300_000;
const FUEL_FACTOR: u64 = 4;

// Charges, as the fuel that takes about as long.
const RUN: u64 = 60;
const COMPARISON: u64 = 100;
const READING: u64 = 12;
const SITE: u64 = 15;
const LOADED_CELL: u64 = 3;

impl<'a> Lab<'a> {
    pub fn new(script: &Script, tells_apart: &'a TellsApart<'a>) -> Self {
        Self {
            runner: Runner::probing(script),
            tells_apart,
            spent: 0,
            runs: 0,
            trials: 0,
            sites_bound: 0,
            longest: None,
        }
    }

    pub fn try_original(&mut self, data: Dataset) -> Trial {
        let fuel = self.longest.map_or(u64::MAX, |longest| LEAST_FUEL.max(longest * FUEL_FACTOR)).min(Work::MOST.fuel);
        let (glimpse, work) = self.run(&[], &data, Work { runs: GLIMPSE_RUNS, fuel });
        let (standing, fuel) = (Standing::of(&glimpse), work.fuel / work.runs as u64);
        if standing > Standing::Halts {
            // A full tank that an endless first run burnt would leave nothing for the search.
            self.spent = if self.has_finished_a_run() { self.spent } else { work.fuel };
            self.longest = self.longest.max(Some(fuel));
        }
        let mut readings: Vec<_> =
            self.runner.trace().iter().map(|(probe, reading)| (*probe, reading.clone())).collect();
        readings.sort_unstable_by_key(|(probe, _)| *probe);
        let hit = readings.iter().filter(|(_, reading)| reading.hits > 0).map(|(probe, _)| probe.kind);
        let flow = hit.filter(|kind| matches!(kind, ProbeKind::Statement | ProbeKind::Rows | ProbeKind::Write)).count();
        let cells: usize = data.tables.iter().map(|rows| rows.len() * rows.width()).sum();
        self.spent += RUN + READING * readings.len() as u64 + LOADED_CELL * cells as u64;
        self.trials += 1;
        Trial {
            id: self.trials,
            row_count: data.row_count(),
            data,
            standing,
            flow,
            readings,
            fuel,
            glimpse,
            outcomes: OnceCell::new(),
        }
    }

    pub fn try_mutant(&mut self, flips: &[Flip], trial: &Trial) -> Finding {
        let most = Work { runs: GLIMPSE_RUNS, ..Work::for_mutant(trial.fuel) };
        let (mutant, _) = self.run(flips, &trial.data, most);
        if mutant.iter().any(|outcome| outcome.halt.is_some()) {
            return Finding::Halts;
        }
        let mut new_errors = mutant.first.errors.iter().filter(|error| !trial.outcome().errors.contains(error));
        if new_errors.any(|error| matches!(error.class, ErrorClass::Syntax | ErrorClass::Invalid)) {
            return Finding::Refused;
        }
        let is_among = |original: &Outcomes| mutant.iter().all(|outcome| original.iter().any(|own| own == outcome));
        if is_among(&trial.glimpse) {
            return Finding::Alike;
        }
        let original = match trial.glimpse.capped {
            Some(_) => trial.outcomes.get_or_init(|| self.run(&[], &trial.data, Work::for_mutant(trial.fuel)).0),
            None => &trial.glimpse,
        };
        // What the original cannot do is known only if all that it can do is.
        if original.capped.is_some() || Standing::of(original) == Standing::Halts || is_among(original) {
            return Finding::Alike;
        }
        self.spent += COMPARISON * original.iter().count() as u64;
        if (self.tells_apart)(&trial.data, original, &mutant) { Finding::Differs } else { Finding::Alike }
    }

    pub fn sites(&mut self) -> Vec<Site> {
        self.sites_bound = self.runner.sites_bound();
        self.spent += SITE * self.sites_bound as u64;
        self.runner.sites()
    }

    /// Since [`sites`](Self::sites) was last called.
    pub fn has_met_new_sites(&self) -> bool {
        self.runner.sites_bound() > self.sites_bound
    }

    pub fn has_finished_a_run(&self) -> bool {
        self.longest.is_some()
    }

    fn run(&mut self, flips: &[Flip], data: &Dataset, most: Work) -> (Outcomes, Work) {
        let (outcomes, work) = self.runner.outcomes_within(flips, data, most);
        self.runs += work.runs as u64;
        self.spent += work.fuel + RUN * work.runs as u64 + self.runner.take_binding_fuel();
        (outcomes, work)
    }
}

impl Trial {
    pub fn outcome(&self) -> &Outcome {
        &self.glimpse.first
    }

    /// The choices that give it another outcome, perhaps with repeats.
    pub fn open_choices(&self) -> impl Iterator<Item = Choice> {
        self.glimpse.others.iter().flat_map(|(_, choices)| choices).copied()
    }

    pub fn reading(&self, probe: Probe) -> Option<&Reading> {
        self.readings.binary_search_by_key(&probe, |it| it.0).ok().map(|at| &self.readings[at].1)
    }

    /// Whether the site was evaluated, if only on NULL.
    pub fn reaches(&self, site: &Site) -> bool {
        site.probes.iter().any(|&probe| self.reading(probe).is_some())
    }

    /// The innermost condition that was evaluated, and that this code is part of.
    pub fn condition_around(&self, code: Span) -> Option<Probe> {
        let conditions = self.readings.iter().map(|it| it.0).filter(|probe| probe.kind == ProbeKind::Condition);
        conditions.filter(|probe| probe.span.encloses(code)).min_by_key(|probe| probe.span.range().len())
    }

    /// Whether the original succeeds, and returns or leaves some rows.
    pub fn is_telling(&self) -> bool {
        self.standing >= Standing::Open && self.outputs().any(|rows| !rows.is_empty())
    }

    /// Whether the original ends with no error but those that it raises itself.
    pub fn goes_as_written(&self) -> bool {
        self.standing > Standing::Halts && self.outcome().errors.iter().all(|error| error.class == ErrorClass::Raised)
    }

    /// The result sets, then the tables that were written.
    pub fn outputs(&self) -> impl Iterator<Item = &Rows> {
        let Outcome { results, tables, .. } = self.outcome();
        results.iter().map(|result| &result.rows).chain(tables.iter().filter_map(|table| table.rows.as_ref()))
    }
}

impl Standing {
    fn of(outcomes: &Outcomes) -> Self {
        let of_one = |outcome: &Outcome| match &outcome.errors[..] {
            _ if outcome.halt.is_some() => Self::Halts,
            [] if outcomes.others.is_empty() && outcomes.capped.is_none() => Self::Clean,
            [] => Self::Open,
            errors if errors.iter().any(|error| error.class == ErrorClass::Overflow) => Self::Overflows,
            _ => Self::Fails,
        };
        outcomes.iter().map(of_one).fold(Self::Clean, Self::min)
    }
}
