//! Runs a script, or a mutant of it, on datasets.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::rc::Rc;

use ecow::EcoString;

use crate::bind::{Mutation, Purpose};
use crate::error::ErrorClass;
use crate::exec::{FUEL, MOST_RUNS, Machine, Trace};
use crate::hazards::{Flip, Site, merge_sites};
use crate::outcome::{Dataset, Outcome, Outcomes};
use crate::plan::{Facts, Probe};
use crate::records::File;
use crate::script::Script;
use crate::source::Span;
use crate::workflow::Host;

/// A slip easily makes a loop endless, so a mutant gets only this many times the fuel that the original last used.
const MUTANT_FUEL_FACTOR: u64 = 20;
const LEAST_MUTANT_FUEL: u64 = 50_000;
const MOST_REDRAWS: usize = 64;
const FUEL_PER_SITE_BOUND: u64 = 15;

/// It keeps the script's plans, so keep one for each thread.
pub struct Runner {
    script: Script,
    machine: Machine,
    mutation: Rc<RefCell<Mutation>>,
    trace: Trace,
    original_fuel: u64,
    /// Takes the place of the schema's files.
    files: Option<Vec<File>>,
}

/// An amount of running, in units that are the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    pub runs: usize,
    pub fuel: u64,
}

impl Runner {
    pub fn new(script: &Script) -> Self {
        let compiler = script.schema().compiler(Purpose::Run);
        let mutation = compiler.mutation.clone();
        let machine = Machine::new(Box::new(compiler));
        Self { script: script.clone(), machine, mutation, trace: Trace::default(), original_fuel: FUEL, files: None }
    }

    /// The files that later runs find, when they come from another schema's dataset.
    pub fn give(&mut self, files: Vec<File>) {
        self.files = Some(files);
    }

    /// A slower runner, which has a [`trace`](Self::trace).
    pub fn probing(script: &Script) -> Self {
        let runner = Self::new(script);
        runner.mutation.borrow_mut().probing = true;
        runner
    }

    /// One outcome, in which every open choice falls the plainest way. The data must be legal.
    pub fn run(&mut self, data: &Dataset) -> Outcome {
        self.run_mutant(&[], data)
    }

    /// The outcomes that SQL allows, found by replaying the open choices up to a cap.
    pub fn outcomes(&mut self, data: &Dataset) -> Outcomes {
        self.mutant_outcomes(&[], data)
    }

    /// A mutant that does not bind, or does not end, has a refusal or a halt in its outcome.
    pub fn run_mutant(&mut self, flips: &[Flip], data: &Dataset) -> Outcome {
        self.outcomes_within(flips, data, Work { runs: 1, ..self.allowance(flips) }).0.first
    }

    pub fn mutant_outcomes(&mut self, flips: &[Flip], data: &Dataset) -> Outcomes {
        self.outcomes_within(flips, data, self.allowance(flips)).0
    }

    /// The outcomes found in at most so many runs, each with so much fuel, and the work that they took in all.
    pub fn outcomes_within(&mut self, flips: &[Flip], data: &Dataset, most: Work) -> (Outcomes, Work) {
        let mut outcomes = Outcomes::from(self.first_run(flips, data, most));
        let mut done = Work { runs: 1, fuel: self.machine.fuel_spent() };
        while outcomes.iter().all(|outcome| outcome.halt.is_none()) && self.machine.choices.advance(done.fuel) {
            let outcome = self.run_once(data);
            done = Work { runs: done.runs + 1, fuel: done.fuel + self.machine.fuel_spent() };
            if outcomes.iter().all(|other| *other != outcome) {
                outcomes.others.push((outcome, self.machine.choices.departures().to_vec()));
            }
        }
        outcomes.capped = self.machine.choices.capped();
        (outcomes, done)
    }

    /// If the original leaves anything to chance: where, and what it does under many more streams of draws than
    /// [`outcomes`](Self::outcomes) tries.
    pub fn redrawn(&mut self, data: &Dataset) -> Option<(crate::outcome::Choice, Vec<Outcome>)> {
        self.machine.dice.first_draw?;
        let (mut outcomes, mut fuel) = (Vec::new(), 0);
        while outcomes.len() < MOST_REDRAWS && fuel < FUEL {
            self.machine.dice.forced = Some(outcomes.len() as u64);
            outcomes.push(self.run(data));
            fuel += self.machine.fuel_spent();
        }
        self.machine.dice.forced = None;
        Some((self.machine.dice.first_draw?, outcomes))
    }

    /// What the probes saw when the original last ran.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Runs the original, and returns the probes that had a hit.
    pub fn reaches(&mut self, data: &Dataset) -> BTreeSet<Probe> {
        self.run(data);
        self.trace.iter().filter(|(_, reading)| reading.hits > 0).map(|(probe, _)| *probe).collect()
    }

    /// The script's sites, with those that a probing runner has met only at run time, as in dynamic SQL.
    pub fn sites(&self) -> Vec<Site> {
        merge_sites(self.script.sites().iter().chain(&self.mutation.borrow().sites).cloned())
    }

    /// Grows whenever [`sites`](Self::sites) may have changed, and costs nothing to ask.
    pub fn sites_bound(&self) -> usize {
        self.mutation.borrow().sites.len()
    }

    /// What binding mutants has cost since the last call, as the fuel that takes about as long.
    pub fn take_binding_fuel(&mut self) -> u64 {
        std::mem::take(&mut self.mutation.borrow_mut().rebound) as u64 * FUEL_PER_SITE_BOUND
    }

    fn allowance(&self, flips: &[Flip]) -> Work {
        if flips.is_empty() { Work::MOST } else { Work::for_mutant(self.original_fuel) }
    }

    /// Each distinct piece of dynamic SQL that the original has run since the last call, with the span of its EXEC.
    pub fn take_built(&mut self) -> BTreeSet<(Span, EcoString)> {
        std::mem::take(&mut self.mutation.borrow_mut().built)
    }

    /// The script's facts, with those of the dynamic SQL that it has built so far.
    pub fn facts(&self) -> Facts {
        self.script.facts_with(&self.mutation.borrow().specialized)
    }

    fn first_run(&mut self, flips: &[Flip], data: &Dataset, most: Work) -> Outcome {
        flips.clone_into(&mut self.mutation.borrow_mut().flips);
        self.machine.folder.files = self.files.clone().unwrap_or_else(|| self.script.schema().files(data));
        self.machine.choices.begin(most.runs);
        self.machine.tank = most.fuel;
        if !flips.is_empty() {
            return self.run_once(data);
        }
        self.trace.clear();
        self.machine.trace = self.mutation.borrow().probing.then(|| std::mem::take(&mut self.trace));
        let outcome = self.run_once(data);
        self.trace = self.machine.trace.take().unwrap_or_default();
        self.original_fuel = self.machine.fuel_spent();
        outcome
    }

    fn run_script(&mut self, data: &Dataset) -> Outcome {
        let schema = self.script.schema();
        self.machine.start(schema.catalog(), schema.settings(), data);
        let ((driver, read_back), mut variables) = (self.script.driver(), Vec::new());
        for is_rerun in [false, true] {
            if is_rerun {
                if !driver.rerun || !self.machine.outcome.errors.is_empty() {
                    break;
                }
                self.machine.reconnect(schema.catalog(), schema.settings());
            }
            for (number, batch) in self.script.batches().iter().enumerate() {
                self.machine.run_batch(number, batch);
                variables.extend((read_back == Some(number)).then(|| self.machine.variables().to_vec()));
            }
        }
        let mut outcome = self.machine.finish();
        driver.read_back(&variables, &mut outcome);
        outcome
    }

    fn run_once(&mut self, data: &Dataset) -> Outcome {
        let Ok(mut outcome) = match self.script.source().workflow() {
            None => Ok(self.run_script(data)),
            Some(job) => {
                let mut host = Steps { machine: &mut self.machine, script: &self.script, data };
                job.run(&mut host, |host, choice| host.machine.choices.choose(choice, 2) == 1)
            }
        };
        // Whether built text compiles depends on the data. A mutant's refusal stays one: it may be the flip's doing.
        for error in outcome.errors.iter_mut().filter(|error| error.class.is_refusal()) {
            if error.span.is_some_and(|it| self.script.executes_text_at(it)) && self.mutation.borrow().flips.is_empty()
            {
                error.class = ErrorClass::BuiltText;
            }
        }
        outcome
    }
}

/// Runs the steps of a job on one dataset.
struct Steps<'a> {
    machine: &'a mut Machine,
    script: &'a Script,
    data: &'a Dataset,
}

impl Host for Steps<'_> {
    type Error = Infallible;

    fn start(&mut self) -> Result<(), Infallible> {
        self.machine.start(self.script.schema().catalog(), self.script.schema().settings(), self.data);
        Ok(())
    }

    fn run(&mut self, step: usize) -> Result<Outcome, Infallible> {
        self.script.batches_of(step).for_each(|(number, batch)| self.machine.run_batch(number, batch));
        self.machine.reconnect(self.script.schema().catalog(), self.script.schema().settings());
        Ok(std::mem::take(&mut self.machine.outcome))
    }

    fn state(&mut self) -> Result<Outcome, Infallible> {
        Ok(self.machine.finish().state())
    }
}

impl Work {
    /// What the original is allowed on one dataset.
    pub const MOST: Self = Self { runs: MOST_RUNS, fuel: FUEL };

    /// What a mutant is allowed on a dataset on which the original used this much fuel.
    pub fn for_mutant(original_fuel: u64) -> Self {
        Self { fuel: original_fuel.saturating_mul(MUTANT_FUEL_FACTOR).clamp(LEAST_MUTANT_FUEL, FUEL), ..Self::MOST }
    }
}
