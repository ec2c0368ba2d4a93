//! A script, and what can be known of it without running it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use crate::bind::{DialectCompiler, Purpose};
use crate::catalog::{Catalog, Change, ObjectName};
use crate::definitions::{Definition, only_definitions};
use crate::driver::Driver;
use crate::error::{Error, ErrorClass, SqlError};
use crate::flow::{Flow, Unit};
use crate::hazards::{Site, merge_sites};
use crate::outcome::Halt;
use crate::plan::{Compiler, Facts, Node, Place, Program, ProgramKind, Step};
use crate::records::{self, File, Input, Layout};
use crate::schema::Schema;
use crate::settings::Settings;
use crate::source::{Source, Span};
use crate::syntax::ast::{Batch, Directive};
use crate::value::Value;
use crate::workflow::Workflow;

/// Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Script(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    schema: Schema,
    source: Source,
    batches: Vec<Batch>,
    sessions: Vec<Session>,
    driver: Driver,
    /// The batch after which the driver reads its variables.
    read_back: Option<usize>,
    findings: Findings,
    probed: OnceLock<Probed>,
    flow: OnceLock<Flow>,
}

/// The batches of one step of a job, or all those of a lone script.
#[derive(Debug)]
struct Session {
    batches: Range<usize>,
    /// Whether it runs unless data makes a step fail. Only then is data aimed at it.
    is_live: bool,
    /// Whether all that comes before it runs too, so that what it misses is really missing.
    is_certain: bool,
}

/// What only a survey with probes finds.
#[derive(Debug)]
struct Probed {
    sites: Vec<Site>,
    disputed: Vec<(Span, &'static str)>,
}

#[derive(Debug, Default)]
struct Findings {
    refusals: Vec<SqlError>,
    unsupported: Vec<Halt>,
    facts: Facts,
    programs: Vec<Arc<Program>>,
    program_ids: FxHashSet<u64>,
    definitions: Vec<Definition>,
    units: Vec<Unit>,
    inputs: Vec<Input>,
    /// With all that the script makes.
    catalog: Catalog,
    /// Whether it runs text that is known only at run time.
    is_dynamic: bool,
    /// Each EXEC of text.
    executions: Vec<Span>,
}

impl Script {
    /// Parses the script, and binds each statement once, in the order written.
    pub fn new(schema: &Schema, source: Source) -> Self {
        Self::driven(schema, source, Driver::default())
    }

    /// The script, with code around it that calls it.
    pub fn driven(schema: &Schema, source: Source, driver: Driver) -> Self {
        let (mut batches, mut sessions, mut read_back) = (Vec::new(), Vec::new(), None);
        let live = source.workflow().map_or_else(|| vec![true], Workflow::live);
        let is_whole = source.workflow().is_none_or(|job| job.steps.iter().all(|step| step.forced.is_none()));
        for (script, is_live) in source.scripts().zip(live) {
            let (own, first);
            ((own, read_back), first) = (driver.around(schema.dialect(), script), batches.len());
            batches.extend(own);
            sessions.push(Session { batches: first..batches.len(), is_live, is_certain: is_live && is_whole });
        }
        let findings = Survey::of(schema, &batches, &sessions, schema.compiler(Purpose::Survey));
        Self(Arc::new(Parts {
            schema: schema.clone(),
            source,
            batches,
            sessions,
            driver,
            read_back,
            findings,
            probed: OnceLock::new(),
            flow: OnceLock::new(),
        }))
    }

    /// Another reading of the script, called in the same way. `text` must keep each byte's place.
    pub fn with_text(&self, text: &str) -> Self {
        Self::driven(self.schema(), self.source().with_text(text), self.0.driver.clone())
    }

    /// The procedures, functions and views of a file that does nothing but define them. Empty for any other file.
    pub fn definitions(schema: &Schema, source: &Source) -> Vec<Definition> {
        if source.workflow().is_some() {
            return Vec::new();
        }
        let batches = only_definitions(&crate::syntax::parse(schema.dialect(), source)).unwrap_or_default();
        let whole = Session { batches: 0..batches.len(), is_live: true, is_certain: true };
        Survey::of(schema, &batches, &[whole], schema.compiler(Purpose::Survey)).definitions
    }

    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The script itself, or one of the schema's files.
    pub fn source_of(&self, span: Span) -> Option<&Source> {
        let all = self.source().scripts().chain(self.schema().sources());
        all.flat_map(Source::with_its_files).find(|source| source.id() == span.source)
    }

    /// The lasting tables of the schema, and those that it makes.
    pub fn lasting_tables(&self) -> impl Iterator<Item = &ObjectName> {
        self.0.findings.catalog.lasting_tables().iter().map(|table| &table.name)
    }

    /// What the engine would refuse on any data: syntax errors, unknown tables and columns, clashes of types.
    pub fn refusals(&self) -> &[SqlError] {
        &self.0.findings.refusals
    }

    /// Valid SQL that is not modelled, whether or not a run reaches it.
    pub fn unsupported(&self) -> &[Halt] {
        &self.0.findings.unsupported
    }

    /// The commands that are never run, such as BTEQ's `.OS`, each with a sentence for the report.
    pub fn listed(&self) -> impl Iterator<Item = (Span, &str)> {
        let instructions = self.programs().iter().flat_map(|program| &program.instructions);
        instructions.filter_map(|instruction| match instruction.op.directive()? {
            Directive::Listed(sentence) => Some((instruction.span, sentence.as_str())),
            _ => None,
        })
    }

    pub fn facts(&self) -> &Facts {
        &self.0.findings.facts
    }

    /// The files that it reads.
    pub fn inputs(&self) -> &[Input] {
        &self.0.findings.inputs
    }

    /// How to make each file that it reads and that is not `given`, from tables after the schema's own. A file that
    /// is read twice is made as it is first described.
    pub fn layouts(&self, given: &[File], is_damageable: bool) -> Vec<Layout> {
        let mut layouts: Vec<Layout> = Vec::new();
        for input in self.inputs().iter().filter(|input| !input.fields.is_empty()) {
            let name = records::base_name(&input.path);
            let is_made = layouts.iter().any(|it| records::base_name(&it.input.path).eq_ignore_ascii_case(name));
            if !is_made && !given.iter().any(|file| file.name().eq_ignore_ascii_case(name)) {
                let (table, catalog) = (self.schema().tables().len() + layouts.len(), &self.0.findings.catalog);
                layouts.push(Layout::new(input, table, is_damageable, catalog, &self.source().code()));
            }
        }
        layouts
    }

    /// Where hazards and slips apply, in the script and in the views that it uses.
    pub fn sites(&self) -> &[Site] {
        &self.probed().sites
    }

    /// Where it rests on a rule whose sources disagree or are missing, and the rule in a few words.
    pub fn disputed(&self) -> &[(Span, &'static str)] {
        &self.probed().disputed
    }

    fn probed(&self) -> &Probed {
        self.0.probed.get_or_init(|| {
            let compiler = self.schema().compiler(Purpose::Survey);
            let mutation = compiler.mutation.clone();
            mutation.borrow_mut().probing = true;
            Survey::of(self.schema(), self.batches(), &self.0.sessions, compiler);
            let found = mutation.take();
            Probed { sites: merge_sites(found.sites), disputed: found.disputed.into_iter().collect() }
        })
    }

    /// Its branches, and the outputs that hold something of a caught error.
    pub fn flow(&self) -> &Flow {
        self.0.flow.get_or_init(|| Flow::new(self, &self.0.findings.units, &self.0.findings.catalog))
    }

    /// Its batches and every routine that they call, each once.
    pub fn programs(&self) -> &[Arc<Program>] {
        &self.0.findings.programs
    }

    /// Whether it builds SQL at run time, of which its facts and sites know nothing.
    pub fn is_dynamic(&self) -> bool {
        self.0.findings.is_dynamic
    }

    /// Whether this is the place of an EXEC of text, which everything in that text shares.
    pub(crate) fn executes_text_at(&self, span: Span) -> bool {
        self.0.findings.executions.contains(&span)
    }

    /// With the facts of the statements that these values, each for the EXEC at its span, have built.
    pub(crate) fn facts_with(&self, specialized: &[(Span, Vec<Value>)]) -> Facts {
        let compiler = self.schema().compiler(Purpose::Survey);
        specialized.clone_into(&mut compiler.mutation.borrow_mut().specialized);
        Survey::of(self.schema(), self.batches(), &self.0.sessions, compiler).facts
    }

    pub(crate) fn driver(&self) -> (&Driver, Option<usize>) {
        (&self.0.driver, self.0.read_back)
    }

    pub(crate) fn batches(&self) -> &[Batch] {
        &self.0.batches
    }

    /// Those of one step of a job, with their numbers.
    pub(crate) fn batches_of(&self, step: usize) -> impl Iterator<Item = (usize, &Batch)> {
        self.0.sessions[step].batches.clone().map(|number| (number, &self.0.batches[number]))
    }
}

/// Follows the script's DDL as if every statement ran, except that nothing is dropped.
struct Survey {
    compiler: DialectCompiler,
    catalog: Catalog,
    settings: Settings,
    findings: Findings,
}

impl Survey {
    fn of(schema: &Schema, batches: &[Batch], sessions: &[Session], compiler: DialectCompiler) -> Findings {
        let (catalog, settings) = (schema.catalog().clone(), *schema.settings());
        let mut survey = Self { compiler, catalog, settings, findings: Findings::default() };
        for session in sessions {
            survey.catalog.reopen(schema.catalog());
            survey.settings = settings;
            if session.is_live { survey.session(batches, session) } else { survey.aside(schema, batches, session) }
        }
        Findings { catalog: survey.catalog, ..survey.findings }
    }

    fn session(&mut self, batches: &[Batch], session: &Session) {
        for number in session.batches.clone() {
            match self.compiler.lower(number, &batches[number], &self.catalog, &self.settings) {
                Ok(program) => self.program(&program, session.is_certain),
                Err(error) => self.note(&error, session.is_certain),
            }
        }
    }

    /// Keeps what is wrong with a step and what it needs and makes, but none of its sites or branches.
    fn aside(&mut self, schema: &Schema, batches: &[Batch], session: &Session) {
        let compiler = std::mem::replace(&mut self.compiler, schema.compiler(Purpose::Survey));
        let (programs, units) = (std::mem::take(&mut self.findings.programs), self.findings.units.len());
        let ids = std::mem::take(&mut self.findings.program_ids);
        self.session(batches, session);
        (self.compiler, self.findings.programs, self.findings.program_ids) = (compiler, programs, ids);
        self.findings.units.truncate(units);
    }

    fn program(&mut self, program: &Arc<Program>, is_certain_to_run: bool) {
        if !self.findings.program_ids.insert(program.id) {
            return;
        }
        self.findings.programs.push(program.clone());
        let unit = self.findings.units.len();
        self.findings.units.push(Unit { program: program.clone(), statements: vec![None; program.instructions.len()] });
        for (at, instruction) in program.instructions.iter().enumerate() {
            let is_certain_to_run = is_certain_to_run && instruction.certain;
            self.findings.executions.extend((program.kind == ProgramKind::Dynamic).then_some(instruction.span));
            match self.compiler.bind(program.place(at), &self.catalog, &self.settings) {
                Ok(statement) => {
                    if matches!(statement.steps[..], [Step::Specialize(_)]) && program.kind != ProgramKind::Dynamic {
                        self.built_statements(program.place(at), instruction.span);
                    }
                    statement.steps.iter().for_each(|step| self.step(step, is_certain_to_run));
                    self.findings.units[unit].statements[at] = Some(statement);
                }
                // Text that does not compile is an error at run time, which the script may be ready for.
                Err(error) if program.kind == ProgramKind::Dynamic && error.is_catchable() => {}
                Err(error) => self.note(&error, is_certain_to_run),
            }
        }
    }

    /// Follows what an EXEC is known to have built.
    fn built_statements(&mut self, place: Place, span: Span) {
        self.findings.executions.push(span);
        let specialized = self.compiler.mutation.borrow().specialized.clone();
        for (_, known) in specialized.iter().filter(|(at, _)| *at == span) {
            let built = self.compiler.bind(Place { known, ..place }, &self.catalog, &self.settings);
            built.iter().flat_map(|statement| &statement.steps).for_each(|step| self.step(step, false));
        }
    }

    fn step(&mut self, step: &Step, is_certain_to_run: bool) {
        self.findings.facts.add_step(step);
        Node::Step(step).walk(&mut |node| {
            node.triggers().iter().for_each(|trigger| self.program(&trigger.program, false));
            node.invocation().into_iter().for_each(|invocation| self.program(&invocation.program, is_certain_to_run));
        });
        match step {
            Step::Specialize(_) => self.findings.is_dynamic = true,
            Step::Load(load) => self.findings.inputs.extend(load.passes.iter().map(|pass| pass.input.clone())),
            Step::Define(Change::Remove(_)) => {}
            Step::Define(change) => {
                self.catalog.apply(change);
                if let Change::Put(entry) = change {
                    self.findings.definitions.retain(|earlier| earlier.name != entry.name);
                    self.findings.definitions.extend(Definition::of(
                        entry,
                        &self.compiler,
                        &self.catalog,
                        &self.settings,
                    ));
                }
            }
            // A value that is wrong fails when the script runs.
            Step::Configure(value, configure) => {
                drop(value.constant().map(|value| configure(&mut self.settings, value)))
            }
            _ => {}
        }
    }

    fn note(&mut self, error: &Error, is_certain_to_run: bool) {
        if !error.is_catchable() {
            return self.findings.unsupported.push(Halt { what: error.to_string(), span: error.span() });
        }
        // A statement that is dynamic or not modelled may have made the table or column that seems to be missing.
        let (error, is_known) =
            (self.compiler.report(error).0, self.findings.unsupported.is_empty() && !self.findings.is_dynamic);
        let is_refused = match error.class {
            ErrorClass::Syntax => true,
            ErrorClass::Invalid => is_known,
            ErrorClass::MissingObject => is_known && is_certain_to_run,
            _ => false,
        };
        if is_refused {
            self.findings.refusals.push(error);
        }
    }
}
