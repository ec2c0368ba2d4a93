//! The few small datasets that exercise a script, made from the original alone.

use sqlparity_emulation::Language;
use sqlparity_emulation::hazards::{Flip, Site};
use sqlparity_emulation::outcome::{Dataset, Outcome, Outcomes};
use sqlparity_emulation::{Dialect, Runner, Schema, Script, Settings, Source};
use sqlparity_generators::{self as generators, Aim, Witness};

use crate::call::row_count;
use crate::case::{Case, Rules};
use crate::compare::{Comparer, Mode};
use crate::diff::Bench;
use crate::emulator::{Emulator, calling, render};
use crate::error::InputError;
use crate::judge::{has_effects, ran, tells_apart};
use crate::verdict::{Grade, GradedSite, Location, Reason, ReasonKind};

/// The most runs spent on finding a dataset for the script's logic, and on shrinking it.
const LOGIC_BUDGET: usize = 1000;
/// A run that halts may have burnt all its fuel, so the search gives up after this many.
const MAX_HALTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Fixtures {
    pub script: Source,
    /// The script, bound. `None` if it cannot be tested.
    pub bound: Option<Script>,
    pub seed: u64,
    pub datasets: Vec<Fixture>,
    /// Each hazard's sites, in order of position. One that is witnessed is a purpose of some dataset.
    pub sites: Vec<GradedSite>,
    /// Why the datasets do not cover the whole script.
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug)]
pub struct Fixture {
    pub data: Dataset,
    /// A script in the source's dialect that loads the data into the schema's tables.
    pub inserts: String,
    /// The files that the script reads, each with its name.
    pub files: Vec<(String, String)>,
    pub rows: usize,
    pub expected: Outcomes,
    pub purposes: Vec<Purpose>,
}

/// A wrong conversion that a dataset exposes.
#[derive(Clone, Debug)]
pub struct Purpose {
    pub flip: Flip,
    pub location: Location,
    /// What it gives, and the original cannot.
    pub wrong: Outcome,
}

/// Datasets that between them witness every hazard that has a witness. If the script has an effect on none of those,
/// one more exercises its logic.
pub fn fixtures(
    dialect: Dialect,
    schema: Vec<Source>,
    script: Source,
    settings: Settings,
    seed: u64,
) -> Result<Fixtures, InputError> {
    let language = Language { dialect, client: script.client() };
    let case = Case {
        settings,
        target_settings: settings,
        seed,
        ..Case::new(language, schema, script.clone(), script.clone())
    };
    let mut made = Fixtures { script, bound: None, seed, datasets: Vec::new(), sites: Vec::new(), reasons: Vec::new() };
    match Bench::new(&case, &Emulator::of(language))? {
        Ok(bench) => {
            made.bound = Some(bench.original.clone());
            let comparer = Comparer::reflexive(bench.original.schema(), &Rules::default());
            Maker { case: &case, bench: &bench, comparer, runner: Runner::new(&bench.original) }.fill(&mut made);
        }
        Err(reason) => made.reasons.push(reason),
    }
    Ok(made)
}

impl Fixture {
    /// Whether other data serves all its purposes too. With none, the script need only run.
    pub fn is_served_by(&self, script: &Script, data: &Dataset) -> bool {
        let (comparer, mut runner) = (Comparer::reflexive(script.schema(), &Rules::default()), Runner::new(script));
        let expected = runner.outcomes(data);
        let exposes = |it: &Purpose| tells_apart(&comparer, data, &expected, &runner.mutant_outcomes(&[it.flip], data));
        expected.iter().all(ran) && self.purposes.iter().all(exposes)
    }
}

/// The tables that the DDL makes. DDL that is refused or not modelled is bad input.
pub fn load_schema(dialect: Dialect, settings: Settings, ddl: &[Source]) -> Result<Schema, InputError> {
    Schema::load(dialect, settings, ddl).map_err(|error| match Location::find(ddl, error.span()) {
        Some(location) => InputError::at(location, error),
        None => InputError::in_file(ddl.first().map_or("", Source::name), error),
    })
}

struct Maker<'a> {
    case: &'a Case,
    bench: &'a Bench<'a>,
    comparer: Comparer<'a>,
    runner: Runner,
}

impl Maker<'_> {
    fn fill(&mut self, made: &mut Fixtures) {
        let aim = self.bench.aim_at(&self.bench.original);
        let mut chosen = aim.minimal(&|data, original, mutant| tells_apart(&self.comparer, data, original, mutant));
        let mut is_exercised = chosen.iter().any(|witness| self.has_effects(&witness.data));
        if !is_exercised && let Some(witness) = self.for_logic(&aim) {
            chosen.push(witness);
            is_exercised = true;
        }
        made.datasets = chosen.iter().map(|witness| self.fixture(witness)).collect();
        let hazards = aim.sites.iter().filter(|(site, _)| !site.hazard.is_slip());
        made.sites = hazards.filter_map(|(site, searched)| self.grade(site, *searched, &made.datasets)).collect();
        made.reasons = self.reasons(&made.sites, is_exercised);
    }

    /// The most telling dataset on which the script has an effect.
    fn for_logic(&mut self, aim: &Aim) -> Option<Witness> {
        let (mut variations, seed) = (aim.variations(), self.case.seed);
        let varied = (0..).map(|number| Witness { data: variations.dataset(seed, number), flips: Vec::new() });
        let mut halts = 0;
        for witness in aim.witnesses.iter().cloned().chain(varied).take(LOGIC_BUDGET) {
            if self.has_effects(&witness.data) {
                return Some(self.shrink(witness));
            }
            halts += usize::from(self.runner.run(&witness.data).halt.is_some());
            if halts == MAX_HALTS {
                break;
            }
        }
        None
    }

    /// Keeps the effect, and the slips that the data exposes.
    fn shrink(&mut self, Witness { data, flips }: Witness) -> Witness {
        let data = self.bench.generator.shrink(data, LOGIC_BUDGET, &mut |data| {
            let expected = self.runner.outcomes(data);
            self.has_effects(data) && flips.iter().all(|&flip| self.purpose(flip, data, &expected).is_some())
        });
        Witness { data, flips }
    }

    fn has_effects(&mut self, data: &Dataset) -> bool {
        let outcome = self.runner.run(data);
        ran(&outcome) && has_effects(self.bench.original.schema(), data, &outcome)
    }

    fn fixture(&mut self, Witness { data, flips }: &Witness) -> Fixture {
        let mut expected = self.runner.outcomes(data);
        let mut purposes = Vec::from_iter(flips.iter().filter_map(|&flip| self.purpose(flip, data, &expected)));
        purposes.sort_by_key(|Purpose { flip, .. }| (flip.span, flip.hazard.name, flip.alternative));
        // Outcomes that differ only in an open order of rows are one.
        for other in std::mem::take(&mut expected.others) {
            if expected.iter().all(|known| self.comparer.on(data, Mode::Exact).difference(known, &other.0).is_some()) {
                expected.others.push(other);
            }
        }
        Fixture {
            data: data.clone(),
            inserts: render::data(self.bench.original.schema(), data) + &calling::comment(&self.bench.job, data),
            files: crate::inputs::texts(self.bench.original.schema(), data),
            rows: row_count(self.bench.original.schema(), data) as usize,
            expected,
            purposes,
        }
    }

    fn purpose(&mut self, flip: Flip, data: &Dataset, expected: &Outcomes) -> Option<Purpose> {
        let mutant = self.runner.mutant_outcomes(&[flip], data);
        let wrong = mutant.iter().find(|&it| tells_apart(&self.comparer, data, expected, &it.clone().into()))?;
        Some(Purpose { flip, location: self.case.locate(Some(flip.span))?, wrong: wrong.clone() })
    }

    fn grade(&self, site: &Site, searched: generators::Grade, datasets: &[Fixture]) -> Option<GradedSite> {
        let mut purposes = datasets.iter().flat_map(|dataset| &dataset.purposes);
        let grade = match (site.inert, searched) {
            (Some(why), _) => Grade::Inert(why),
            _ if purposes.any(|purpose| site.is_flipped_by(&purpose.flip)) => Grade::Witnessed,
            (_, generators::Grade::Unexercised) => Grade::Unexercised,
            _ => Grade::Masked,
        };
        let (hazard, summary) = (site.hazard.name.into(), site.hazard.summary.into());
        Some(GradedSite { hazard, summary, location: self.case.locate(Some(site.span))?, grade })
    }

    fn reasons(&mut self, sites: &[GradedSite], is_exercised: bool) -> Vec<Reason> {
        // What stops a run also keeps it from the code after it.
        let halts = self.bench.original.unsupported();
        if !halts.is_empty() {
            return halts.iter().map(|halt| self.case.unsupported(halt)).collect();
        }
        let reason = |message, location| Reason { kind: ReasonKind::Unexercised, message, location, tie: None };
        if !is_exercised {
            let halt = self.runner.run(self.bench.original.schema().seed()).halt;
            let message = "on no dataset did the script succeed and return a row or change a table".into();
            return vec![halt.map_or_else(|| reason(message, None), |halt| self.case.unsupported(&halt))];
        }
        let missed = sites.iter().filter(|site| site.grade == Grade::Unexercised);
        missed.map(|site| reason(format!("no data reached {}", site.hazard), Some(site.location.clone()))).collect()
    }
}
