//! The binder's face to the executor. It keeps its plans, so that a script is bound once and run many times.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::binder::{Binder, Purpose};
use super::fabric::Fabric;
use super::rules::Rules;
use super::teradata::Teradata;
use super::tsql::Tsql;
use crate::catalog::Catalog;
use crate::error::{Error, ErrorClass, ErrorKind, Result, SqlError};
use crate::hazards::{Flip, Hazard, Site};
use crate::plan::{Compiler, Place, Program, ProgramKind, Reach, RequestPolicy, Statement, Step, prune};
use crate::settings::{Dialect, Settings};
use crate::source::Span;
use crate::syntax::ast::Batch;
use crate::value::Value;

/// Dynamic SQL can build a new statement for every dataset, so what is remembered of it has bounds.
const MOST_PLANS: usize = 50_000;
const MOST_BUILT: usize = 1_000;
const MOST_SPECIALIZED: usize = 128;
/// A long statement has many mutants, each with a long plan. Those that are kept have at most this many sites in all.
const MOST_MUTANT_SITES: usize = 400_000;

pub struct DialectCompiler {
    pub rules: &'static dyn Rules,
    purpose: Purpose,
    pub mutation: Rc<RefCell<Mutation>>,
    batches: FxHashMap<(usize, Surroundings), Result<Arc<Program>>>,
    statements: FxHashMap<(u64, usize, Vec<Value>, Surroundings), Result<Bound>>,
}

/// What the compiler shares with whoever runs mutants.
#[derive(Default)]
pub struct Mutation {
    /// Whether plans get probes. It must not change once anything has been bound.
    pub probing: bool,
    pub flips: Vec<Flip>,
    /// The sites of every statement bound so far, if probing.
    pub sites: Vec<Site>,
    /// Their rules on which the sources disagree, if probing.
    pub disputed: BTreeSet<(Span, &'static str)>,
    known: FxHashSet<(&'static Hazard, Span, Option<&'static str>, Vec<Flip>)>,
    /// The text of each piece of dynamic SQL that the original has run, by its EXEC.
    pub built: BTreeSet<(Span, EcoString)>,
    /// Some of the values with which statements were bound at run time.
    pub specialized: Vec<(Span, Vec<Value>)>,
    /// The sites of the statements that were bound again for mutants, as a measure of that work.
    pub rebound: usize,
}

/// The catalog's fingerprint and the settings: all that a plan depends on besides its text.
type Surroundings = (u64, Settings);

/// A statement as written, and as each set of flips in it has made it. Mutants share their other statements' plans.
pub(super) struct Bound {
    statement: Arc<Statement>,
    sites: Vec<Site>,
    disputed: Vec<(Span, &'static str)>,
    built: Option<EcoString>,
    mutants: FxHashMap<Vec<Flip>, Result<Arc<Statement>>>,
}

impl DialectCompiler {
    pub fn new(dialect: Dialect, purpose: Purpose) -> Self {
        let rules: &dyn Rules = match dialect {
            Dialect::Tsql => &Tsql,
            Dialect::Teradata => &Teradata,
            Dialect::Fabric => &Fabric,
        };
        Self {
            rules,
            purpose,
            mutation: Rc::default(),
            batches: FxHashMap::default(),
            statements: FxHashMap::default(),
        }
    }

    pub fn binder<'a>(&self, catalog: &'a Catalog, settings: &'a Settings) -> Binder<'a> {
        Binder::new(self.rules, catalog, settings, self.purpose)
    }

    fn as_written(&mut self, place: Place, catalog: &Catalog, settings: &Settings) -> &mut Result<Bound> {
        // A schema's statements run once, and their plans would keep old catalogs alive.
        if self.purpose == Purpose::Schema || self.statements.len() > MOST_PLANS {
            self.statements.clear();
        }
        let (rules, purpose) = (self.rules, self.purpose);
        let key = (place.program.id, place.at, place.known.to_vec(), (catalog.fingerprint(), *settings));
        self.statements.entry(key).or_insert_with(|| {
            let mutation = &mut *self.mutation.borrow_mut();
            let mut binder = Binder::new(rules, catalog, settings, purpose);
            binder.sites.probing = mutation.probing;
            let bound = binder.bind(place)?;
            if mutation.probing {
                let is_new =
                    |site: &&Site| mutation.known.insert((site.hazard, site.span, site.inert, site.flips().collect()));
                mutation.sites.extend(bound.sites.iter().filter(is_new).cloned());
                mutation.disputed.extend(&bound.disputed);
            }
            Ok(bound)
        })
    }
}

impl<'a> Binder<'a> {
    pub(super) fn bind(mut self, place @ Place { program, at, known }: Place<'a>) -> Result<Bound> {
        let instruction = &program.instructions[at];
        (self.names.program, self.given) = (Some(program), known);
        self.names.instruction = at;
        self.names.variables = &program.variables[..instruction.declared];
        self.names.database = program.name.as_ref().map(|name| name.database.clone());
        let steps = match self.instruction(&instruction.op, instruction.span) {
            _ if !self.wanted.is_empty() => vec![Step::Specialize(std::mem::take(&mut self.wanted))],
            steps => steps.map_err(|error| error.at(instruction.span))?,
        };
        let steps = self.with_sites(place, steps)?;
        self.draws.check_placed(instruction.span)?;
        let (statement, built) = (prune(steps, self.slot_count as usize), self.built.take());
        let disputed = std::mem::take(&mut self.sites.disputed);
        let sites = self.into_sites(&statement, instruction.span);
        Ok(Bound { statement: Arc::new(statement), sites, disputed, built, mutants: FxHashMap::default() })
    }
}

impl Compiler for DialectCompiler {
    fn lower(&mut self, number: usize, batch: &Batch, catalog: &Catalog, settings: &Settings) -> Result<Arc<Program>> {
        let key = (number, (catalog.fingerprint(), *settings));
        if let Some(program) = self.batches.get(&key) {
            return program.clone();
        }
        let statements = batch.statements.as_ref().map_err(Error::clone)?;
        let program = Program::new(ProgramKind::Batch, batch.first_line);
        let mut binder = self.binder(catalog, settings);
        // The server sees a client's requests one by one, so it cannot refuse them all for one.
        let checked =
            |binder: &Binder, it: Program| if it.sends_requests() { Ok(it.into()) } else { binder.checked(it) };
        let program = binder.lower(program, statements).and_then(|program| checked(&binder, program));
        if self.purpose == Purpose::Run {
            self.batches.insert(key, program.clone());
        }
        program
    }

    fn bind(&mut self, place: Place, catalog: &Catalog, settings: &Settings) -> Result<Arc<Statement>> {
        let (rules, purpose, mutation) = (self.rules, self.purpose, self.mutation.clone());
        let bound = self.as_written(place, catalog, settings).as_mut().map_err(|error| error.clone())?;
        if let Some(text) = &bound.built {
            mutation.borrow_mut().note_built(place, text);
        }
        let is_here = |flip: &&Flip| bound.sites.iter().any(|site| site.is_flipped_by(flip));
        let flips: Vec<Flip> = mutation.borrow().flips.iter().filter(is_here).copied().collect();
        if flips.is_empty() {
            return Ok(bound.statement.clone());
        }
        if bound.mutants.len() * bound.sites.len() > MOST_MUTANT_SITES {
            bound.mutants.clear();
        }
        let mutant = bound.mutants.entry(flips).or_insert_with_key(|flips| {
            mutation.borrow_mut().rebound += bound.sites.len();
            let mut binder = Binder::new(rules, catalog, settings, purpose);
            binder.sites.flips.clone_from(flips);
            Ok(binder.bind(place)?.statement)
        });
        mutant.clone()
    }

    fn report(&self, error: &Error) -> (SqlError, Reach) {
        let mut reported = match error.kind() {
            ErrorKind::Sql(error) => self.rules.renumber(error.clone()),
            ErrorKind::Fault(fault) => self.rules.error(fault),
            _ => SqlError::new(0, ErrorClass::Runtime, error.to_string()),
        };
        reported.span = error.span();
        let reach = self.rules.reach(&reported);
        (reported, reach)
    }

    fn request_policy(&self, settings: &Settings) -> Option<RequestPolicy> {
        (self.rules.dialect() == Dialect::Teradata).then(|| super::request::policy(settings, self.purpose))
    }
}

impl Mutation {
    fn note_built(&mut self, place: Place, text: &EcoString) {
        let span = place.program.instructions[place.at].span;
        let is_new = self.flips.is_empty() && self.built.len() < MOST_BUILT && self.built.insert((span, text.clone()));
        if is_new && place.program.kind != ProgramKind::Dynamic && self.specialized.len() < MOST_SPECIALIZED {
            self.specialized.push((span, place.known.to_vec()));
        }
    }
}
