//! Runs one dataset on both sides, and says what the two sets of outcomes mean.

use std::collections::BTreeSet;

use sqlparity_emulation::error::{ErrorClass, SqlError};
use sqlparity_emulation::outcome::{Choice, ChoiceKind, Dataset, Halt, Outcome, Outcomes, TableState};
use sqlparity_emulation::{Runner, Schema, Script, Span, Work};

use crate::authority::{Audit, Referee, Standing};
use crate::breakage::BreakageKind;
use crate::case::Rules;
use crate::chance::Draws;
use crate::compare::{Comparer, Difference, Mode, first_line};
use crate::diff::is_exhaustion;
use crate::engine::{Engine, EngineError, Job, Obstacle};
use crate::memo::Memo;
use crate::verdict::{FindingKind, Output, Sides};

/// What comparing one more outcome costs.
const FUEL_PER_OUTCOME: u64 = 200;

/// One per thread.
pub(crate) struct Judge<'a> {
    schema: &'a Schema,
    original: Runner,
    /// Set if the original's answer may come from a server or a recording.
    referee: Option<Referee<'a>>,
    target: Memo,
    /// Whether each observation reads the loaded tables too: the target's own DDL may change the data, and it is fast.
    reads_loads: bool,
    /// Whether a table is missing on purpose, so that missing one is a failure and no refusal.
    lacks_table: bool,
    pub across: Comparer<'a>,
    pub within_original: Comparer<'a>,
    /// Gathered since they were last taken.
    notes: BTreeSet<String>,
}

/// What one dataset shows.
pub(crate) enum Judgement {
    /// `exercised` if both sides succeeded, and the original returned a row or changed a table.
    Agree {
        exercised: bool,
    },
    /// The dataset proves nothing either way.
    Inconclusive,
    Halted(Halt),
    /// The conversion did something that SQL allows, but so would something else be.
    Open(Box<OpenChoice>),
    /// The conversion's outcome is not among the original's, but those were too many to list.
    Outside(Choice),
    Fail(Box<Failure>),
}

pub(crate) struct OpenChoice {
    pub choice: Choice,
    pub outputs: Sides<Output>,
}

pub(crate) struct Failure {
    pub difference: Difference,
    /// `None` if the conversion never ran.
    pub outputs: Option<Sides<Output>>,
}

/// What both sides did on a dataset on which they could be compared.
#[derive(Clone)]
pub(crate) struct Observation {
    pub data: Dataset,
    pub original: Outcomes,
    pub converted: Outcomes,
    /// The target's tables before its script ran, if they may matter.
    pub loaded: Option<Vec<TableState>>,
    /// How long a mutant may run on this data.
    pub allowance: Work,
    pub fails: Option<FindingKind>,
    /// As in [`Judgement::Agree`].
    pub exercised: bool,
}

/// An outcome, and the choices that fell another way than the plainest to give it.
type Reached<'a> = (&'a Outcome, &'a [Choice]);

impl<'a> Judge<'a> {
    pub fn open(original: &'a Script, engine: &dyn Engine, job: &Job, rules: &Rules) -> Result<Self, Obstacle> {
        let schema = original.schema();
        let is_slow = engine.info().is_slow();
        let mut target = Memo::new(engine.open(job)?, is_slow);
        let tables = target.load(schema.seed())?;
        let names: Vec<_> = tables.iter().map(|table| &table.name).collect();
        Ok(Self {
            schema,
            original: Runner::new(original),
            referee: None,
            target,
            reads_loads: !job.ddl.is_empty() && !is_slow,
            lacks_table: job.breakage.is_some_and(|breakage| breakage.kind == BreakageKind::Missing),
            across: Comparer::new(schema, rules, &names, engine.info().emulated)
                .for_errors_of(original, job.breakage.is_some())
                .for_tests_of(original),
            within_original: Comparer::reflexive(schema, rules).for_errors_of(original, job.breakage.is_some()),
            notes: BTreeSet::new(),
        })
    }

    pub fn with_referee(self, referee: Option<Referee<'a>>) -> Self {
        Self { referee, ..self }
    }

    /// Also returns a measure of the work, in the emulator's fuel.
    pub fn judge(&mut self, data: &Dataset) -> Result<(Judgement, u64), EngineError> {
        let (original, work) = self.original.outcomes_within(&[], data, Work::MOST);
        if let Some(judgement) = self.overruled(data, &original)? {
            return Ok((judgement, 1));
        }
        // The target could now only refuse the code, which it does on the bare tables too, and may take as long.
        if let Some(halt) =
            original.first.halt.as_ref().filter(|halt| is_exhaustion(halt) && data != self.schema.seed())
        {
            return Ok((Judgement::Halted(halt.clone()), 1));
        }
        let judged = self.target.run(data).and_then(|converted| {
            let outcomes = original.iter().count() + converted.iter().count();
            Ok((self.weigh(data, &original, &converted, &mut None)?, work.fuel + outcomes as u64 * FUEL_PER_OUTCOME))
        });
        judged.or_else(|obstacle| Ok((obstacle.try_into()?, 1)))
    }

    /// Judges, and keeps what it takes to set mutants beside the target later.
    pub fn observe(&mut self, data: &Dataset) -> Result<(Judgement, Option<Observation>), EngineError> {
        let (original, work) = self.original.outcomes_within(&[], data, Work::MOST);
        // Mutants can explain nothing where the emulator itself is wrong.
        if let Some(judgement) = self.overruled(data, &original)? {
            return Ok((judgement, None));
        }
        let allowance = Work::for_mutant(work.fuel / work.runs as u64);
        let observed = self.target.recall(data).and_then(|converted| {
            let writes = original.iter().chain(converted.iter()).any(|outcome| !outcome.tables.is_empty());
            let mut loaded = (self.reads_loads && writes).then(|| self.target.load(data)).transpose()?;
            let judgement = self.weigh(data, &original, &converted, &mut loaded)?;
            let (fails, exercised) = match &judgement {
                Judgement::Agree { exercised } => (None, *exercised),
                Judgement::Open(_) => (None, true),
                Judgement::Fail(failure) => (Some(failure.difference.kind), false),
                Judgement::Inconclusive | Judgement::Halted(_) | Judgement::Outside(_) => return Ok((judgement, None)),
            };
            Ok((
                judgement,
                Some(Observation { data: data.clone(), original, converted, loaded, allowance, fails, exercised }),
            ))
        });
        observed.or_else(|obstacle| Ok((obstacle.try_into()?, None)))
    }

    /// The judgement, unless the emulator's outcomes stand.
    fn overruled(&mut self, data: &Dataset, emulated: &Outcomes) -> Result<Option<Judgement>, EngineError> {
        let Some(referee) = &mut self.referee else { return Ok(None) };
        let judged = referee.rule(&mut self.original, data, emulated).and_then(|standing| {
            let (real, doubt) = match standing {
                Standing::Emulated => return Ok(None),
                Standing::Unknown => return Ok(Some(Judgement::Inconclusive)),
                Standing::Overruled { outcomes, doubt } => (outcomes, doubt),
            };
            let converted = self.target.run(data)?;
            Ok(Some(match (self.weigh(data, &real, &converted, &mut None)?, doubt) {
                (Judgement::Fail(_), Some(doubt)) => Judgement::Halted(doubt),
                (agreed @ Judgement::Agree { .. }, _) if emulated.iter().all(ran) => {
                    self.open_choice(data, emulated).map_or(agreed, Judgement::Open)
                }
                (judgement, _) => judgement,
            }))
        });
        judged.or_else(|obstacle| obstacle.try_into().map(Some))
    }

    /// What the authority has shown since it was last taken.
    pub fn take_audit(&mut self) -> Audit {
        self.referee.as_mut().map(|referee| std::mem::take(&mut referee.audit)).unwrap_or_default()
    }

    /// The choice that the original leaves open on this data, if any. The target is not asked.
    pub fn left_open(&mut self, data: &Dataset) -> Option<Choice> {
        let original = self.original.outcomes(data);
        self.open_choice(data, &original).map(|open| open.choice)
    }

    /// Notes what the target's tables lose of this data.
    pub fn note_losses(&mut self, data: &Dataset) -> Result<(), EngineError> {
        let loaded = match self.target.load(data) {
            Err(Obstacle::Dead(error)) => return Err(error),
            // Judging the same data meets the same obstacle.
            Err(_) => return Ok(()),
            Ok(loaded) => loaded,
        };
        let mut comparison = self.across.on(data, Mode::Exact);
        comparison.loaded = Some(&loaded);
        comparison.note_losses();
        self.notes.extend(comparison.notes);
        Ok(())
    }

    pub fn take_notes(&mut self) -> BTreeSet<String> {
        std::mem::take(&mut self.notes)
    }

    /// The dynamic SQL that the original has run since it was last taken.
    pub fn take_built(&mut self) -> BTreeSet<(Span, String)> {
        self.original.take_built().into_iter().map(|(span, text)| (span, text.into())).collect()
    }

    pub fn unsupported_in_target(&self) -> &[Halt] {
        self.target.unsupported()
    }

    fn weigh(
        &mut self,
        data: &Dataset,
        original: &Outcomes,
        converted: &Outcomes,
        loaded: &mut Option<Vec<TableState>>,
    ) -> Result<Judgement, Obstacle> {
        if let (None, Some(error)) = (refusal(original), refusal(converted))
            && !(self.lacks_table && error.class == ErrorClass::MissingObject)
            && original.iter().flat_map(|outcome| &outcome.errors).all(|error| error.class != ErrorClass::BuiltText)
        {
            return Err(Obstacle::Refused(error.clone()));
        }
        if let Some(halt) = original.iter().chain(converted.iter()).find_map(|outcome| outcome.halt.as_ref()) {
            return Ok(Judgement::Halted(halt.clone()));
        }
        if depends_on_float_order(original) || depends_on_float_order(converted) {
            self.note("datasets on which a sum of floats depends on the order of adding were skipped");
            return Ok(Judgement::Inconclusive);
        }
        let mut doubt = None;
        for (outcome, choices) in counted(converted) {
            let Some((nearest, difference)) = self.nearest(data, original, outcome, Mode::Exact, loaded)? else {
                continue;
            };
            if difference.undecided {
                return Ok(Judgement::Halted(Halt { what: difference.message, span: None }));
            }
            let outputs = difference.outputs(Sides { original: nearest, converted: outcome });
            let excuse = hidden_error(converted, outcome, choices)
                .or_else(|| self.chance(data, original, outcome, loaded.as_deref()))
                .or_else(|| self.race(data, original));
            if let Some(choice) = excuse {
                doubt = Some(Judgement::Open(Box::new(OpenChoice { choice, outputs })));
                continue;
            }
            if widens_overflow(original, outcome) {
                self.note("on some data the original overflows and the conversion does not");
                return Ok(Judgement::Inconclusive);
            }
            let Some(choice) = original.capped else {
                return Ok(Judgement::Fail(Box::new(Failure { difference, outputs: Some(outputs) })));
            };
            // Many groups have too many spellings between them to list. Smaller datasets check the spelling.
            let respelled = choice.kind == ChoiceKind::Spelling
                && self.nearest(data, original, outcome, Mode::AnySpelling, loaded)?.is_none();
            return Ok(if respelled { Judgement::Inconclusive } else { Judgement::Outside(choice) });
        }
        Ok(self.open_choice(data, original).map(Judgement::Open).or(doubt).unwrap_or_else(|| {
            let succeeded = converted.first.errors.is_empty();
            Judgement::Agree {
                exercised: succeeded && original.iter().any(|outcome| has_effects(self.schema, data, outcome)),
            }
        }))
    }

    /// `None` if `converted` is one of the original's outcomes, else the one that it comes closest to.
    fn nearest<'o>(
        &mut self,
        data: &Dataset,
        original: &'o Outcomes,
        converted: &Outcome,
        mode: Mode,
        loaded: &mut Option<Vec<TableState>>,
    ) -> Result<Option<(&'o Outcome, Difference)>, Obstacle> {
        if original.iter().any(|outcome| self.across.are_identical(outcome, converted)) {
            return Ok(None);
        }
        let mut nearest: Option<(&Outcome, Difference)> = None;
        for outcome in original.iter() {
            let compare = |loaded: &Option<Vec<TableState>>| {
                let mut comparison = self.across.on(data, mode);
                comparison.loaded = loaded.as_deref();
                (comparison.difference(outcome, converted), comparison.notes)
            };
            let mut compared = compare(loaded);
            // Reading the loaded tables costs as much as a run, so it waits until loading could be to blame.
            if loaded.is_none() && compared.0.as_ref().is_some_and(Difference::is_in_table) {
                *loaded = Some(self.target.load(data)?);
                compared = compare(loaded);
            }
            let (Some(difference), _) = compared else {
                self.notes.extend(compared.1);
                return Ok(None);
            };
            if nearest.as_ref().is_none_or(|(_, best)| closeness(&difference) > closeness(best)) {
                nearest = Some((outcome, difference));
            }
        }
        Ok(nearest)
    }

    /// The draw that may be why `converted` is not one of the original's outcomes, if one is.
    fn chance(
        &mut self,
        data: &Dataset,
        original: &Outcomes,
        converted: &Outcome,
        loaded: Option<&[TableState]>,
    ) -> Option<Choice> {
        let (choice, redrawn) = self.original.redrawn(data)?;
        let draws = Draws { data, original, redrawn: &redrawn };
        draws.excuse(converted, loaded, &self.within_original, &self.across).then_some(choice)
    }

    /// A race between the original's steps. Only some of their orders are tried, and another may give any outcome.
    fn race(&self, data: &Dataset, original: &Outcomes) -> Option<Choice> {
        original.others.iter().find_map(|(other, choices)| {
            let [choice @ Choice { kind: ChoiceKind::StepOrder, .. }] = choices[..] else { return None };
            self.within_original.on(data, Mode::Unordered).difference(&original.first, other).map(|_| choice)
        })
    }

    /// The simplest choice that changes what the original does by more than a spelling.
    fn open_choice(&mut self, data: &Dataset, original: &Outcomes) -> Option<Box<OpenChoice>> {
        let mut outcomes = counted(original);
        let (plainest, _) = outcomes.next()?;
        let mut others: Vec<_> = outcomes.collect();
        others.sort_by_key(|(_, choices)| choices.len());
        for (other, choices) in others {
            let compare = |mode| self.within_original.on(data, mode).difference(plainest, other);
            let Some(difference) = compare(Mode::Unordered) else { continue };
            match of_kind(choices, ChoiceKind::Spelling) {
                Some(Choice { kind, span }) if compare(Mode::AnySpelling).is_none() => {
                    self.notes.insert(format!("line {}: {}", span.line, kind.describe()));
                }
                _ => {
                    let outputs = difference.outputs(Sides { original: plainest, converted: other });
                    return Some(Box::new(OpenChoice { choice: *choices.first()?, outputs }));
                }
            }
        }
        None
    }

    fn note(&mut self, note: &str) {
        self.notes.insert(note.to_owned());
    }
}

impl TryFrom<Obstacle> for Judgement {
    type Error = EngineError;

    fn try_from(obstacle: Obstacle) -> Result<Self, EngineError> {
        let difference = match obstacle {
            Obstacle::Dead(error) => return Err(error),
            Obstacle::Lacks(halt) => return Ok(Self::Halted(halt)),
            Obstacle::Load { table, message } => Difference::new(
                FindingKind::Load,
                format!("a legal row of {table} does not load: {}", first_line(&message)),
            ),
            Obstacle::Refused(error) => Difference {
                spans: Sides { original: None, converted: error.span },
                ..Difference::new(
                    FindingKind::Invalid,
                    format!("the target refuses the code: {}", first_line(&error.message)),
                )
            },
        };
        Ok(Self::Fail(Box::new(Failure { difference, outputs: None })))
    }
}

/// Whether a conversion that behaved like this mutant could fail on this data. `comparer` is a reflexive one.
pub(crate) fn tells_apart(comparer: &Comparer, data: &Dataset, original: &Outcomes, mutant: &Outcomes) -> bool {
    let is_new = |outcome: &Outcome, allowed: &Outcome| {
        comparer.on(data, Mode::Exact).difference(allowed, outcome).is_some_and(|difference| !difference.undecided)
    };
    original.capped.is_none()
        && [original, mutant].into_iter().all(|side| side.iter().all(ran) && !depends_on_float_order(side))
        && counted(mutant).any(|(outcome, choices)| {
            original.iter().all(|allowed| is_new(outcome, allowed))
                && hidden_error(mutant, outcome, choices).is_none()
                && !widens_overflow(original, outcome)
        })
}

/// Whether the run raised no error, and returned something or changed a table.
pub(crate) fn has_effects(schema: &Schema, data: &Dataset, outcome: &Outcome) -> bool {
    let changed = |state: &TableState| match schema.tables().iter().position(|table| table.name == state.name) {
        Some(declared) => state.rows.as_ref() != Some(&data.tables[declared]),
        None => state.rows.as_ref().is_some_and(|rows| !rows.is_empty()),
    };
    let is_failed_job = !outcome.steps.is_empty() && outcome.exit != 0;
    outcome.errors.is_empty()
        && !is_failed_job
        && (outcome.results.iter().chain(&outcome.parameters).any(|set| !set.rows.is_empty())
            || outcome.exports.iter().any(|export| !export.rows.rows.is_empty())
            || outcome.exit != 0
            || outcome.tables.iter().any(changed))
}

/// Code that does not bind has not failed on the data, and a run that halts has no outcome.
pub(crate) fn ran(outcome: &Outcome) -> bool {
    outcome.halt.is_none() && !outcome.errors.iter().any(|error| error.class.is_refusal())
}

fn widens_overflow(original: &Outcomes, converted: &Outcome) -> bool {
    converted.errors.is_empty() && counted(original).any(|(outcome, _)| overflows(outcome))
}

/// The outcomes but for overflows that another order of testing avoids. Nearly any arithmetic in a filter has those.
pub(crate) fn counted(outcomes: &Outcomes) -> impl Iterator<Item = Reached<'_>> {
    let others = outcomes.others.iter().map(|(outcome, choices)| (outcome, &choices[..]));
    let all = std::iter::once((&outcomes.first, &[][..])).chain(others);
    all.filter(|(outcome, choices)| !overflows(outcome) || hidden_error(outcomes, outcome, choices).is_none())
}

/// The order of testing conditions that decides whether this outcome's error is raised, if one does.
fn hidden_error(outcomes: &Outcomes, outcome: &Outcome, choices: &[Choice]) -> Option<Choice> {
    outcome.errors.first()?;
    let mut successes = outcomes.others.iter().filter(|(other, _)| other.errors.is_empty());
    let avoided = successes.find_map(|(_, choices)| of_kind(choices, ChoiceKind::ErrorOrder));
    avoided.or_else(|| {
        of_kind(choices, ChoiceKind::ErrorOrder).filter(|_| outcomes.iter().any(|other| other.errors.is_empty()))
    })
}

fn overflows(outcome: &Outcome) -> bool {
    outcome.errors.first().is_some_and(|error| error.class == ErrorClass::Overflow)
}

pub(crate) fn depends_on_float_order(outcomes: &Outcomes) -> bool {
    let mut choices = outcomes.others.iter().flat_map(|(_, choices)| choices).chain(&outcomes.capped);
    choices.any(|choice| choice.kind == ChoiceKind::FloatOrder)
}

fn refusal(outcomes: &Outcomes) -> Option<&SqlError> {
    outcomes.iter().flat_map(|outcome| &outcome.errors).find(|error| error.class.is_refusal())
}

fn of_kind(choices: &[Choice], kind: ChoiceKind) -> Option<Choice> {
    choices.iter().copied().find(|choice| choice.kind == kind)
}

/// How much of two outcomes agreed before this difference was met.
fn closeness(difference: &Difference) -> u8 {
    match difference.kind {
        _ if difference.undecided => 6,
        FindingKind::Exit => 5,
        FindingKind::Order => 4,
        FindingKind::Values => 3,
        FindingKind::Count => 2,
        FindingKind::Schema | FindingKind::Steps => 1,
        FindingKind::Error
        | FindingKind::Load
        | FindingKind::Invalid
        | FindingKind::Missing
        | FindingKind::Unenforced => 0,
    }
}
