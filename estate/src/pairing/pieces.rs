//! Cuts converted files into what stands for one object each.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::{Language, Source, Span};

use super::ConvertedFile;
use crate::config::Config;
use crate::inventory::{Created, Inventory, TextFile, created};

/// What creates one object, or else a script.
pub(crate) struct Piece {
    pub file: usize,
    /// `None` for a script.
    pub declared: Option<ObjectName>,
    /// Its statements, each on its true line.
    pub source: Source,
    /// The same, and then what other files add to it.
    pub ddl: Vec<Source>,
    /// All its statements, in a form that does not depend on their places.
    pub text: String,
    /// The runs of letters and digits in its text, in lower case.
    pub words: BTreeSet<String>,
    /// The schemas in which it creates something, and that it does not create itself.
    pub schemas: BTreeSet<String>,
}

/// What a converted file stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// One script or routine.
    Whole,
    /// Definitions, and a script made of the other statements.
    Mixed,
    /// Definitions, to which the other statements belong.
    Definitions,
}

/// Given a file and the names that it defines, the places of those whose originals a script makes.
type Made<'a> = &'a dyn Fn(usize, &[&ObjectName]) -> Vec<usize>;

pub(super) fn cut(files: &[ConvertedFile], roles: &[Role], made: Made, config: &Config) -> Vec<Piece> {
    let emulated = Language::named(&config.to);
    let mut pieces = emulated.map_or_else(|| by_words(files, roles, made, config), |it| by_syntax(files, roles, it));
    pieces.iter_mut().flat_map(|piece| &mut piece.declared).for_each(|name| config.variables.fill_in(name));
    pieces.retain(|piece| !piece.text.trim().is_empty());
    pieces
}

/// An emulated target's files are read as originals are.
fn by_syntax(files: &[ConvertedFile], roles: &[Role], language: Language) -> Vec<Piece> {
    let text = |file: &ConvertedFile| TextFile { path: file.name.clone(), text: Ok(file.source().text().into()) };
    let inventory = Inventory::of(&Vec::from_iter(files.iter().map(text)), language);
    let wholes = inventory.files.iter().enumerate().filter(|&(at, _)| roles[at] == Role::Whole);
    let wholes = wholes.map(|(at, file)| Piece::new(at, None, vec![file.source.clone()], file.source.text().into()));
    let parts = inventory.objects.iter().enumerate().map(|(id, object)| Piece {
        ddl: inventory.ddl_of(&[id]),
        ..Piece::new(object.file, object.declared.clone(), vec![inventory.source(id)], inventory.text(id))
    });
    wholes.chain(parts).collect()
}

/// The statements of one piece.
struct Draft<'a> {
    file: usize,
    declared: Option<&'a ObjectName>,
    /// Each with its file.
    statements: Vec<(usize, &'a Created)>,
}

/// A real engine's SQL is never parsed, so a statement goes with the object that it names.
fn by_words(files: &[ConvertedFile], roles: &[Role], made: Made, config: &Config) -> Vec<Piece> {
    let sources = Vec::from_iter(files.iter().map(|file| config.variables.given_to(file.source())));
    let statements: Vec<_> = sources.par_iter().map(|source| created(source, &config.to)).collect();
    let (mut drafts, mut by_name) = (Vec::new(), BTreeMap::<&str, Vec<usize>>::new());
    let mut others = Vec::new();
    for (file, statement) in statements.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |it| (at, it))) {
        match definition(statement) {
            Some(name) => {
                by_name.entry(&name.object).or_default().push(drafts.len());
                drafts.push(Draft { file, declared: Some(name), statements: vec![(file, statement)] });
            }
            None if is_context(statement) && roles[file] == Role::Definitions => {}
            None => others.push((file, statement, drafts.len())),
        }
    }
    let mut rests = Vec::from_iter((0..files.len()).map(|file| Draft { file, declared: None, statements: Vec::new() }));
    for (file, statement, next) in others {
        let is_here = |&at: &usize| drafts.get(at).is_some_and(|draft| draft.file == file);
        let named = || subject(&statement.words, &by_name, &drafts, is_here);
        let owner = match roles[file] {
            Role::Definitions => named().or_else(|| [next, next.wrapping_sub(1)].into_iter().find(is_here)),
            Role::Mixed | Role::Whole => named().filter(|at| is_here(at) && only_declares(statement)),
        };
        owner.map_or(&mut rests[file], |at| &mut drafts[at]).statements.push((file, statement));
    }
    // What a script makes is a definition for other objects, and also part of the script's work.
    for own in drafts.chunk_by(|a, b| a.file == b.file).filter(|own| roles[own[0].file] == Role::Mixed) {
        let (file, mut declared) =
            (own[0].file, Vec::from_iter(own.iter().filter_map(|draft| draft.declared.cloned())));
        declared.iter_mut().for_each(|name| config.variables.fill_in(name));
        let work = made(file, &Vec::from_iter(&declared)).into_iter().flat_map(|at| &own[at].statements);
        rests[file].statements.extend(work.filter(|it| it.0 == file));
    }
    let is_whole = |file: usize| roles[file] == Role::Whole;
    let whole = |file: usize| {
        let source = &sources[file];
        let text = if statements[file].is_empty() { "" } else { source.text() };
        Piece { schemas: schemas(&statements[file]), ..Piece::new(file, None, vec![source.clone()], text.into()) }
    };
    drafts.extend(rests.into_iter().filter(|rest| !is_whole(rest.file)));
    let parts = drafts.into_iter().map(|draft| draft.finish(&sources));
    (0..files.len()).filter(|&file| is_whole(file)).map(whole).chain(parts).collect()
}

/// The first object that the words name. Of several with that name, one in the same file comes first.
fn subject(
    words: &[String],
    by_name: &BTreeMap<&str, Vec<usize>>,
    drafts: &[Draft],
    is_here: impl Fn(&usize) -> bool,
) -> Option<usize> {
    let is_dot = |at: usize| words.get(at).is_some_and(|word| word == ".");
    (1..words.len()).filter(|&at| !is_dot(at + 1)).find_map(|at| {
        let schema = at.checked_sub(2).filter(|_| is_dot(at - 1)).map(|at| &words[at]);
        let fits = |name: &ObjectName| name.schema.is_empty() || schema.is_none_or(|it| *it == name.schema.as_str());
        let found = by_name.get(words[at].as_str())?.iter().filter(|&&it| drafts[it].declared.is_some_and(fits));
        found.min_by_key(|it| !is_here(it)).copied()
    })
}

fn definition(statement: &Created) -> Option<&ObjectName> {
    const KINDS: [&str; 8] = ["table", "view", "macro", "macro table", "procedure", "trigger", "sequence", "type"];
    statement.object.as_ref().filter(|(kind, _)| KINDS.contains(&kind.as_str())).map(|(_, name)| name)
}

/// It says where the definitions go, which each test arranges for itself.
fn is_context(statement: &Created) -> bool {
    let makes_place = statement.object.as_ref().is_some_and(|(kind, _)| kind == "schema" || kind == "database");
    makes_place || statement.words.first().is_some_and(|verb| verb == "use")
}

fn only_declares(statement: &Created) -> bool {
    let has_verb = |verbs: &[&str]| statement.words.first().is_some_and(|verb| verbs.contains(&verb.as_str()));
    let has_early = |word: &str| statement.words.iter().take(4).any(|it| it == word);
    has_verb(&["alter", "comment"])
        || (has_verb(&["create"]) && has_early("index"))
        || (has_verb(&["drop"]) && has_early("if"))
}

fn schemas<'a>(statements: impl IntoIterator<Item = &'a Created>) -> BTreeSet<String> {
    let (mut used, mut made) = (BTreeSet::new(), BTreeSet::new());
    for (kind, name) in statements.into_iter().filter_map(|statement| statement.object.as_ref()) {
        if kind == "schema" {
            made.insert(name.object.to_string());
        } else if name.database.is_empty() && !name.schema.is_empty() {
            used.insert(name.schema.to_string());
        }
    }
    &used - &made
}

impl Draft<'_> {
    fn finish(mut self, sources: &[Source]) -> Piece {
        self.statements.sort_by_key(|&(file, statement)| (file != self.file, file, statement.span.start));
        let runs = self.statements.chunk_by(|a, b| a.0 == b.0);
        let ddl = Vec::from_iter(runs.map(|run| excerpt(&sources[run[0].0], run.iter().map(|it| it.1.span))));
        let text = |&(file, statement): &(usize, &Created)| sources[file].text().get(statement.span.range());
        let text = Vec::from_iter(self.statements.iter().filter_map(text)).join(";\n");
        let schemas = schemas(self.statements.iter().map(|it| it.1));
        Piece { schemas, ..Piece::new(self.file, self.declared.cloned(), ddl, text) }
    }
}

/// Just these statements of a file, each on its own line of it.
fn excerpt(source: &Source, spans: impl Iterator<Item = Span>) -> Source {
    let statement = |span: Span| (span.line, format!("{};", source.text().get(span.range()).unwrap_or_default()));
    Source::excerpt(source.name(), spans.map(statement))
}

impl Piece {
    fn new(file: usize, declared: Option<ObjectName>, ddl: Vec<Source>, text: String) -> Self {
        let source = ddl.first().cloned().unwrap_or_else(|| Source::new("", ""));
        Self { file, declared, source, ddl, words: words(&text).collect(), text, schemas: BTreeSet::new() }
    }

    pub(super) fn name_words(&self) -> impl Iterator<Item = String> {
        self.declared.iter().flat_map(|name| words(&name.object))
    }

    /// Whether its text may name the other. Literals count, since that is how a sequence is named.
    pub(super) fn mentions(&self, other: &Self) -> bool {
        other.name_words().all(|word| self.words.contains(&word))
    }
}

impl ConvertedFile {
    /// Empty if it has no text.
    fn source(&self) -> Source {
        Source::new(&self.name, self.text.as_deref().unwrap_or_default())
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty()).map(str::to_lowercase)
}
