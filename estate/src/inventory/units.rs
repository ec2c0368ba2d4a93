//! Parses a file, and tells what each of its statements is for.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use sqlparity_emulation::syntax::ast::{
    Batch, Command, Creation, Ddl, Directive, Ident, InsertSource, ModifyKind, Name, QueryBody, RoutineKind, Statement,
    StatementKind,
};
use sqlparity_emulation::syntax::{self, Lexeme, lexemes};
use sqlparity_emulation::{Dialect, Error, Language, Source, Span, is_housekeeping};
use sqlparity_harness::{InputError, Location};

use super::{File, Kind, TextFile, language};

/// How far into a statement its name is looked for, where the parser does not give it.
const HEADER_BYTES: usize = 8 << 10;

/// A stretch of a file: a statement, a batch or all of it.
#[derive(Clone, Debug)]
pub struct Unit {
    pub file: usize,
    pub range: Range<usize>,
    pub line: u32,
    /// As parsed. Empty for seed rows, which may be many and name nothing.
    pub batches: Arc<[Batch]>,
}

pub enum Role {
    /// USE, or Teradata's DATABASE.
    Uses(Ident),
    /// A setting that a routine keeps from its creation, by name.
    Sets(String),
    Defines(Kind, Name),
    /// A SELECT INTO, which defines its table if no CREATE does.
    SelectsInto(Name),
    /// An ALTER, an index or seed rows for this table.
    Adds(Name),
    /// A DROP, a GRANT or a message, which a file of definitions may hold and still be no script.
    Housekeeping,
    Works(Kind),
}

/// A file's batches, each with the statements in it.
#[derive(Default)]
pub struct Parsed {
    pub batches: Vec<(Unit, Vec<(Role, Unit)>)>,
    /// sqlcmd's `:setvar` lines.
    pub variables: Vec<Unit>,
}

pub fn of_file(file: usize, text: &TextFile, all: &[TextFile], usual: Language) -> (File, Parsed) {
    let (path, content) = (text.path.clone(), text.text.as_deref().unwrap_or_default());
    let language = language::of(content, usual);
    let source = with_run_files(Source::new(&path, content).read_by(language.client), all);
    let mut errors = Vec::from_iter(text.text.as_ref().err().cloned());
    let (text, dialect) = (source.text(), language.dialect);
    let starts = Vec::from_iter([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)));
    let start_of = |line: u32| starts.get((line as usize).saturating_sub(1)).copied().unwrap_or(text.len());

    let mut parsed = Parsed::default();
    let mut batches = syntax::parse(dialect, &source).into_iter().peekable();
    while let Some(batch) = batches.next() {
        let (line, start) = (batch.first_line, start_of(batch.first_line));
        let end = batches.peek().map_or(text.len(), |next| start_of(next.first_line)).max(start);
        let whole = Unit { file, range: start..end, line, batches: [batch].into() };
        let mut parts = Vec::new();
        if let Err(error) = &whole.batches[0].statements {
            errors.extend(syntax_error(&source, error));
            parts.push((by_words(dialect, &text[start..end]).unwrap_or(Role::Works(Kind::Script)), whole.clone()));
        }
        for statement in leaves(&whole.batches) {
            let own = text.get(statement.span.range()).filter(|_| statement.span.source == source.id());
            let broken = broken_request(statement);
            errors.extend(broken.and_then(|error| syntax_error(&source, error)));
            let role = match (role(statement, dialect, own.unwrap_or_default()), own) {
                (role @ Role::Works(_), _) | (role, Some(_)) => role,
                // It is in a file that this one runs, and is gathered from there.
                _ => continue,
            };
            let is_seed = matches!((&role, &statement.kind), (Role::Adds(_), StatementKind::Modify(..)));
            let alone = || Batch {
                statements: broken.map_or_else(|| Ok(vec![creating(statement)]), |error| Err(error.clone())),
                repeat: 1,
                first_line: line,
            };
            let is_kept = !is_seed && !matches!(role, Role::Works(_) | Role::Housekeeping);
            let Span { start, end, line, .. } = statement.span;
            let unit = |batch: Option<Batch>| Unit {
                file,
                range: start as usize..end as usize,
                line,
                batches: batch.into_iter().collect(),
            };
            parts.push((role, unit(is_kept.then(alone))));
            if let Some(table) = own.and_then(|own| selected_into(statement, dialect, own)) {
                parts.push((Role::SelectsInto(table.clone()), unit(Some(alone()))));
            }
        }
        parsed.batches.push((whole, parts));
    }
    for (line, written) in (1..).zip(text.lines()) {
        if written.trim_start().get(..7).is_some_and(|word| word.eq_ignore_ascii_case(":setvar")) {
            let range = start_of(line)..start_of(line) + written.len();
            parsed.variables.push(Unit { file, range, line, batches: [].into() });
        }
    }
    (File { path, language, source, errors }, parsed)
}

/// The statements of these batches that hold no others, in order. A routine's body is not entered.
pub fn leaves(batches: &[Batch]) -> impl Iterator<Item = &Statement> {
    statements(batches).filter(|statement| match &statement.kind {
        StatementKind::Block(_) | StatementKind::If { .. } | StatementKind::TryCatch { .. } => false,
        StatementKind::Directive(it) => {
            !matches!(**it, Directive::Run { .. } | Directive::Request { statements: Ok(_), .. })
        }
        _ => true,
    })
}

/// Each statement, and then those in it.
fn statements(batches: &[Batch]) -> impl Iterator<Item = &Statement> {
    let mut waiting = Vec::from_iter(batches.iter().flat_map(|batch| batch.statements.iter().flatten()).rev());
    std::iter::from_fn(move || {
        let statement = waiting.pop()?;
        match &statement.kind {
            StatementKind::Block(inner) => waiting.extend(inner.iter().rev()),
            StatementKind::If { then, otherwise, .. } => {
                waiting.extend(otherwise.as_deref().into_iter().chain([&**then]));
            }
            StatementKind::TryCatch { body, handler, .. } => waiting.extend(body.iter().chain(handler).rev()),
            StatementKind::Directive(directive) => {
                if let Directive::Run { body, .. } | Directive::Request { statements: Ok(body), .. } = &**directive {
                    waiting.extend(body.iter().rev());
                }
            }
            _ => {}
        }
        Some(statement)
    })
}

/// `None` if the text is valid, and only not modelled.
pub fn syntax_error(source: &Source, error: &Error) -> Option<InputError> {
    let holder = |span: Span| source.with_its_files().find(|it| it.id() == span.source).cloned();
    let location = error.span().and_then(|span| Some(Location { source: holder(span)?, span }));
    let placed = location.map_or_else(|| InputError::in_file(source.name(), error), |at| InputError::at(at, error));
    error.is_catchable().then_some(placed)
}

pub fn broken_request(statement: &Statement) -> Option<&Error> {
    let StatementKind::Directive(directive) = &statement.kind else { return None };
    let Directive::Request { statements, .. } = &**directive else { return None };
    statements.as_ref().err()
}

fn role(statement: &Statement, dialect: Dialect, text: &str) -> Role {
    let works = Role::Works(Kind::Script);
    match &statement.kind {
        StatementKind::Use(database) => Role::Uses(database.clone()),
        StatementKind::SetOptions(names, _) => {
            let kept = names.iter().find(|name| name.is("ansi_nulls") || name.is("quoted_identifier"));
            kept.map_or(Role::Housekeeping, |name| Role::Sets(name.key().into()))
        }
        StatementKind::Ddl(ddl) => of_ddl(ddl, dialect, text),
        StatementKind::SetIdentityInsert(table, _) => Role::Adds(table.clone()),
        StatementKind::Modify(modify, _) => match &modify.kind {
            ModifyKind::Insert { source: InsertSource::Values(_), .. } if is_self_contained(dialect, text) => {
                Role::Adds(modify.target.clone())
            }
            _ => works,
        },
        StatementKind::Load(_) => Role::Works(Kind::Load),
        StatementKind::Execute(execute) if is_housekeeping(execute) => Role::Housekeeping,
        StatementKind::Command(command) if matches!(**command, Command::Commit | Command::DateForm(_)) => {
            Role::Housekeeping
        }
        StatementKind::Inert(_) => by_words(dialect, text).unwrap_or(Role::Housekeeping),
        StatementKind::Unmodelled(_) => by_words(dialect, text).unwrap_or(works),
        StatementKind::Directive(_) if broken_request(statement).is_some() => by_words(dialect, text).unwrap_or(works),
        StatementKind::Directive(_)
        | StatementKind::Print(_)
        | StatementKind::Transaction(..)
        | StatementKind::ExitOnError => Role::Housekeeping,
        _ => works,
    }
}

fn of_ddl(ddl: &Ddl, dialect: Dialect, text: &str) -> Role {
    let defines = |kind, name: &Name| Role::Defines(kind, name.clone());
    match ddl {
        Ddl::CreateTable(name, _) | Ddl::CopyTable(name, _) => match by_words(dialect, text) {
            Some(Role::Housekeeping) => Role::Housekeeping,
            _ => defines(Kind::Table, name),
        },
        Ddl::CreateView(_, view) => defines(Kind::View, &view.name),
        Ddl::CreateRoutine(_, routine) => {
            let kind = match routine.kind {
                RoutineKind::Procedure => Kind::Procedure,
                RoutineKind::Macro => Kind::Macro,
                RoutineKind::Trigger { .. } => Kind::Trigger,
                _ => Kind::Function,
            };
            defines(kind, &routine.name)
        }
        Ddl::CreateSequence(name, _) => defines(Kind::Sequence, name),
        Ddl::CreateSynonym { name, .. } => defines(Kind::Synonym, name),
        Ddl::CreateAliasType { name, .. } | Ddl::CreateTableType(name, _) => defines(Kind::Type, name),
        Ddl::AlterTable(name, _) | Ddl::AlterSequence(name, _) => Role::Adds(name.clone()),
        Ddl::CreateIndex(index) => Role::Adds(index.table.clone()),
        Ddl::CreateSchema(_) | Ddl::Drop { .. } | Ddl::DropIndex { .. } | Ddl::EnableTriggers { .. } => {
            Role::Housekeeping
        }
        Ddl::Truncate(_) | Ddl::RenameTable(..) => Role::Works(Kind::Script),
    }
}

/// What a CREATE makes, for one that has a syntax error or is not modelled. A temporary table is no object.
fn by_words(dialect: Dialect, text: &str) -> Option<Role> {
    const MODIFIERS: &str =
        "or alter set multiset global temporary volatile recursive external foreign materialized join hash";
    let head = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let words = lexemes(dialect, head);
    let (verb, words) = words.split_first().filter(|(verb, _)| verb.is(&["create", "replace", "alter"]))?;
    let length = words.iter().take_while(|word| MODIFIERS.split(' ').any(|it| word.is(&[it]))).count();
    let has = |any: &[&str]| words[..length].iter().any(|word| word.is(any));
    let (noun, rest) = words[length..].split_first()?;
    let kind = match noun.name.as_deref()? {
        "table" if !verb.is(&["alter"]) => Kind::Table,
        "view" => Kind::View,
        "procedure" | "proc" => Kind::Procedure,
        "function" => Kind::Function,
        "macro" => Kind::Macro,
        "trigger" => Kind::Trigger,
        "type" => Kind::Type,
        "sequence" => Kind::Sequence,
        "index" if has(&["join", "hash"]) => Kind::JoinIndex,
        _ => return None,
    };
    let last = &rest.get(2 * rest.iter().skip(1).step_by(2).take_while(|word| word.is(&["."])).count())?;
    let name = syntax::parse_name(&head[rest[0].range.start..last.range.end])?;
    let is_temporary = has(&["volatile"]) || name.last().text.starts_with('#');
    Some(if is_temporary { Role::Housekeeping } else { Role::Defines(kind, name) })
}

/// Whether it needs no variable and no other table, and so can stand in a schema.
fn is_self_contained(dialect: Dialect, text: &str) -> bool {
    !lexemes(dialect, text).iter().any(|word| word.written.starts_with(['@', ':']) || word.is(&["select", "output"]))
}

/// The lasting table that a query makes, if the query needs nothing from the rest of its script.
fn selected_into<'a>(statement: &'a Statement, dialect: Dialect, text: &str) -> Option<&'a Name> {
    let StatementKind::Query(query, _) = &statement.kind else { return None };
    let mut body = &query.body;
    let table = loop {
        match body {
            QueryBody::Select(select) => break select.into.as_ref()?,
            QueryBody::SetOperation { operands, .. } => body = operands.first()?,
            QueryBody::Parenthesized(query) => body = &query.body,
            QueryBody::Values(_) => return None,
        }
    };
    let is_local = |word: &Lexeme| word.written.trim_start_matches(['[', '"']).starts_with(['@', '#']);
    (dialect != Dialect::Teradata && !lexemes(dialect, text).iter().any(is_local)).then_some(table)
}

/// An ALTER of a view or routine stands for its definition, so it must not need an earlier one.
fn creating(statement: &Statement) -> Statement {
    let mut statement = statement.clone();
    if let StatementKind::Ddl(ddl) = &mut statement.kind
        && let Ddl::CreateView(how @ Creation::Alter, _) | Ddl::CreateRoutine(how @ Creation::Alter, _) = &mut **ddl
    {
        *how = Creation::CreateOrAlter;
    }
    statement
}

/// Gives a BTEQ script the files that it runs, from its own folder or below. `all` is sorted by path.
fn with_run_files(mut script: Source, all: &[TextFile]) -> Source {
    let folder = script.name().rfind('/').map_or(String::new(), |end| script.name()[..=end].to_owned());
    let named_in = |text: &str| Vec::from_iter(syntax::run_files(text).into_iter().map(String::from));
    let (mut waiting, mut seen) = (named_in(script.text()), BTreeSet::new());
    while let Some(name) = waiting.pop() {
        let path = format!("{folder}{}", name.replace('\\', "/").trim_start_matches("./"));
        if let Ok(at) = all.binary_search_by(|file| file.path.cmp(&path))
            && let Ok(text) = &all[at].text
            && seen.insert(name.clone())
        {
            waiting.extend(named_in(text));
            script.add_file(Some(&name), Source::new(&path, text));
        }
    }
    script
}
