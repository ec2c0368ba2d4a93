//! Sees a script as a series of pieces, and decides which of them make each part.

use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;

use rustc_hash::FxHashMap;
use sqlparity_emulation::syntax::ast::{Statement, StatementKind};
use sqlparity_emulation::syntax::{self, Lexeme};
use sqlparity_emulation::{Client, Dialect, Script};

use super::changes::{CONTROL, Change, bodies, changes, is_loop, is_setting, only_transacts};
use super::lists::lists;

pub struct Outline<'a> {
    script: &'a Script,
    /// Where each mutant starts, in order.
    mutants: Vec<usize>,
    /// In order of position, and each before those inside it.
    pieces: Vec<Piece>,
}

/// A statement, or a member of a long list. A heavy one has further pieces inside it.
#[derive(Default)]
struct Piece {
    range: Range<usize>,
    /// What must stand in its place, if the code around it needs a statement there.
    filler: &'static str,
    changes: Vec<(String, Change)>,
    /// Whether no part has it.
    is_left_out: bool,
    parent: Option<usize>,
    /// Its own mutants, and one for the cost of running it.
    weight: usize,
    /// The earlier pieces without which it does not bind, and those that give it its data.
    requires: Vec<usize>,
    needs: Vec<usize>,
}

/// The pieces that last did each thing to a name.
#[derive(Clone, Copy, Default)]
struct History {
    made: Option<usize>,
    replaced: Option<usize>,
    changed: Option<usize>,
}

/// A script with up to this many mutants is searched whole.
const MOST_UNDIVIDED: usize = 800;
/// A window weighs between this and twice this, and its context up to this again.
const WEIGHT: usize = 100;
const LEAST_MEMBERS: usize = 8;

impl<'a> Outline<'a> {
    /// `None` if there is nothing to gain from parts.
    pub fn of(script: &'a Script) -> Option<Self> {
        let (source, dialect) = (script.source(), script.schema().dialect());
        let sites = script.sites().iter().filter(|site| site.span.source == source.id());
        let mutants: Vec<usize> = sites.flat_map(|site| site.flips()).map(|flip| flip.span.start as usize).collect();
        if mutants.len() <= MOST_UNDIVIDED || source.workflow().is_some() {
            return None;
        }
        let mut outline = Self { script, mutants, pieces: Vec::new() };
        for batch in syntax::parse(dialect, source) {
            batch.statements.iter().flatten().for_each(|statement| outline.add_statement(statement, ""));
        }
        let lexemes = syntax::lexemes(dialect, source.text());
        lists(&lexemes).iter().for_each(|starts| outline.add_list(starts));
        outline.pieces.sort_by_key(|piece| piece.range.start);
        outline.connect(&lexemes);
        let heaviest = outline.pieces.iter().map(|piece| piece.weight).max()?;
        (heaviest < outline.mutants.len() * 3 / 4).then_some(outline)
    }

    /// Runs of pieces that cover the script, cut where the least data flows across.
    pub fn windows(&self) -> Vec<Range<usize>> {
        let mut steps = vec![0_isize; self.pieces.len()];
        for (at, piece) in self.pieces.iter().enumerate() {
            piece.needs.iter().for_each(|&earlier| steps[earlier] += 1);
            steps[at] -= piece.needs.len() as isize;
        }
        let (mut windows, mut start) = (Vec::new(), 0);
        while start < self.pieces.len() {
            let (mut weight, mut crossing, mut best) = (0, 0, None);
            for (at, piece) in self.pieces.iter().enumerate().skip(start) {
                (weight, crossing) = (weight + piece.weight, crossing + steps[at]);
                if weight > 2 * WEIGHT && best.is_some() {
                    break;
                }
                if weight >= WEIGHT && best.is_none_or(|(least, _)| crossing < least) {
                    best = Some((crossing, at + 1));
                }
            }
            let end = best.map_or(self.pieces.len(), |(_, end)| end);
            windows.push(std::mem::replace(&mut start, end)..end);
        }
        windows
    }

    /// The script with only the window and its context. Every byte that stays keeps its place and its line.
    pub fn text_of(&self, window: Range<usize>) -> String {
        let (kept, whole) = (self.with_context(window), self.script.source().text());
        let mut text = String::with_capacity(whole.len());
        for (_, piece) in self.pieces.iter().enumerate().filter(|(at, _)| !kept.contains(at)) {
            let (Some(before), Some(code)) = (whole.get(text.len()..piece.range.start), whole.get(piece.range.clone()))
            else {
                continue;
            };
            let lines = code.bytes().filter(|&byte| byte == b'\n').count();
            if let Some(spaces) = code.len().checked_sub(piece.filler.len() + lines) {
                text.extend([before, piece.filler, &" ".repeat(spaces), &"\n".repeat(lines)]);
            }
        }
        let blanked = text.len();
        text + &whole[blanked..]
    }

    /// Adds all that the pieces require and, nearest first, as much of what they need as there is room for.
    fn with_context(&self, window: Range<usize>) -> BTreeSet<usize> {
        let mut required: Vec<usize> = window.filter(|&at| !self.pieces[at].is_left_out).collect();
        let (mut kept, mut needed, mut room) = (BTreeSet::new(), BinaryHeap::new(), WEIGHT);
        loop {
            while let Some(at) = required.pop() {
                if kept.insert(at) {
                    required.extend(self.pieces[at].requires.iter().chain(&self.pieces[at].parent));
                    needed.extend(self.pieces[at].needs.iter().copied());
                }
            }
            let Some(nearest) = needed.pop().filter(|_| room > 0) else { return kept };
            if !kept.contains(&nearest) {
                room = room.saturating_sub(self.pieces[nearest].weight);
                required.push(nearest);
            }
        }
    }

    fn add_statement(&mut self, statement: &Statement, filler: &'static str) {
        let (source, kind) = (self.script.source(), &statement.kind);
        let is_sql = matches!(kind, StatementKind::Query(..) | StatementKind::Modify(..) | StatementKind::Ddl(_));
        if statement.span.source != source.id() || is_setting(statement) || source.client() != Client::Plain && !is_sql
        {
            return;
        }
        let (mut range, is_teradata) = (statement.span.range(), self.script.schema().dialect() == Dialect::Teradata);
        let is_heavy = self.weight(&range) > 2 * WEIGHT && !is_loop(statement);
        let bodies = if is_heavy { bodies(statement) } else { Vec::new() };
        // Teradata has no empty statement, so the semicolon goes too.
        let after = source.text().get(range.end..).unwrap_or_default();
        if let Some(rest) = after.trim_start().strip_prefix(';').filter(|_| is_teradata) {
            range.end += after.len() - rest.len();
        }
        let changes = if bodies.is_empty() { changes(statement) } else { Vec::new() };
        self.pieces.push(Piece { range, filler, changes, is_left_out: only_transacts(statement), ..Piece::default() });
        for (at, inner) in bodies.into_iter().flat_map(|body| body.iter().enumerate()) {
            let idle = if is_teradata { "BEGIN END;" } else { "PRINT 0" };
            self.add_statement(inner, if at == 0 { idle } else { "" });
        }
    }

    fn add_list(&mut self, starts: &[usize]) {
        if starts.len() > LEAST_MEMBERS && self.weight(&(starts[0]..starts[starts.len() - 1])) > 2 * WEIGHT {
            self.pieces.extend(starts.windows(2).map(|pair| Piece { range: pair[0]..pair[1], ..Piece::default() }));
        }
    }

    fn weight(&self, range: &Range<usize>) -> usize {
        let before = |end: usize| self.mutants.partition_point(|&start| start < end);
        before(range.end) - before(range.start)
    }

    /// Works out each piece's parent and weight, and what it depends on.
    fn connect(&mut self, lexemes: &[Lexeme]) {
        let (mut open, mut names) = (Vec::<usize>::new(), vec![Vec::new(); self.pieces.len()]);
        let mut next = 0;
        for lexeme in lexemes {
            while open.last().is_some_and(|&at| self.pieces[at].range.end <= lexeme.range.start) {
                open.pop();
            }
            while self.pieces.get(next).is_some_and(|piece| piece.range.start <= lexeme.range.start) {
                let (parent, weight) = (open.last().copied(), self.weight(&self.pieces[next].range));
                (self.pieces[next].parent, self.pieces[next].weight) = (parent, weight + 1);
                if let Some(parent) = parent {
                    self.pieces[parent].weight = self.pieces[parent].weight.saturating_sub(weight);
                }
                open.push(next);
                next += 1;
            }
            if let Some(&at) = open.last() {
                names[at].push(lexeme.name.clone().unwrap_or_else(|| lexeme.written.to_lowercase()));
            }
        }
        let mut histories = FxHashMap::default();
        for (at, (piece, mut names)) in self.pieces.iter_mut().zip(names).enumerate() {
            names.push(CONTROL.into());
            names.sort_unstable();
            names.chunk_by(|a, b| a == b).for_each(|mentions| piece.depend(mentions, &histories));
            for (name, change) in &piece.changes {
                histories.entry(name.clone()).or_insert_with(History::default).note(*change, at);
            }
        }
    }
}

impl Piece {
    /// `mentions` has one name, as often as the piece does.
    fn depend(&mut self, mentions: &[String], histories: &FxHashMap<String, History>) {
        let Some(history) = histories.get(&mentions[0]) else { return };
        let first_change = self.changes.iter().find(|(name, _)| *name == mentions[0]);
        self.requires.extend(history.made);
        match first_change.filter(|_| mentions.len() == 1).map(|(_, change)| change) {
            Some(Change::Makes | Change::Drops | Change::Replaces) => {}
            Some(Change::Appends) => self.needs.extend(history.replaced),
            Some(Change::Alters) | None => self.needs.extend(history.replaced.into_iter().chain(history.changed)),
        }
    }
}

impl History {
    fn note(&mut self, change: Change, piece: usize) {
        let piece = Some(piece);
        *self = match change {
            Change::Makes => Self { made: piece, replaced: piece, changed: None },
            Change::Drops => Self::default(),
            Change::Replaces => Self { replaced: piece, changed: None, ..*self },
            Change::Appends | Change::Alters => Self { changed: piece, ..*self },
        };
    }
}
