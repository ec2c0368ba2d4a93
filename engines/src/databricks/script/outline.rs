//! The shape of a compound statement: its simple statements, its tests, and which handlers guard what.

use super::edits::{after, name, skip};
use crate::script::Word;

/// A statement that is not compound is its own only leaf.
#[derive(Default)]
pub struct Outline<'a> {
    pub leaves: Vec<Leaf<'a>>,
    /// What IF, CASE and the loops evaluate.
    pub tests: Vec<&'a [Word]>,
    pub handlers: Vec<Handler<'a>>,
    /// The constructs that have not ended, the outermost first.
    open: Vec<Frame>,
}

pub struct Leaf<'a> {
    pub words: &'a [Word],
    /// The handlers that may catch its errors, by their place in the outline.
    pub guards: Vec<usize>,
    /// The innermost handler whose action it is part of.
    pub within: Option<usize>,
    pub is_in_loop: bool,
    /// Whether it comes straight after the leaf before it, in the same list of statements.
    pub follows: bool,
}

pub struct Handler<'a> {
    pub continues: bool,
    /// The place in the outline of its block's first handler.
    pub block: usize,
    /// The conditions that it is for.
    pub values: Vec<&'a [Word]>,
}

enum Frame {
    /// With its handlers.
    Block(Vec<usize>),
    Branch,
    Loop,
    /// Ends with the next statement.
    Action(usize),
}

/// Spark gives up long before this, and each leaf looks at every frame.
const MAX_DEPTH: usize = 256;

/// Whether a semicolon after these words is inside a compound statement.
pub fn is_open(words: &[Word]) -> bool {
    let may_have_ended = || words.iter().rev().take(2).any(|word| word.is("end"));
    let body = procedure_body(words).unwrap_or(words);
    is_compound(body) && !(may_have_ended() && Outline::of(body).open.is_empty())
}

/// The compound statement of a CREATE PROCEDURE, with its label.
pub fn procedure_body(words: &[Word]) -> Option<&[Word]> {
    let rest = after(skip(after(words, "create")?, "or replace"), "procedure")?;
    (0..rest.len()).filter(|&at| rest[at].depth == 0).map(|at| &rest[at..]).find(|body| is_compound(body))
}

pub fn is_compound(words: &[Word]) -> bool {
    let inside = after(unlabelled(words), "begin");
    inside.and_then(<[Word]>::first).is_some_and(|word| !word.is_any(&["transaction", "tran", "work"]))
}

fn unlabelled(words: &[Word]) -> &[Word] {
    words.get(1..).and_then(|rest| after(rest, ":")).unwrap_or(words)
}

impl<'a> Outline<'a> {
    pub fn of(words: &'a [Word]) -> Self {
        let mut outline = Self::default();
        if !is_compound(words) {
            outline.add_leaf(words, false);
            return outline;
        }
        let (mut rest, mut follows) = (words, false);
        while !rest.is_empty() && outline.open.len() < MAX_DEPTH {
            let start = unlabelled(rest);
            if let Some(inside) = outline.enter(start) {
                (rest, follows) = (inside, false);
                continue;
            }
            let (statement, next) = start.split_at(start.iter().position(|word| word.is(";")).unwrap_or(start.len()));
            let is_end = after(statement, "end").is_some();
            if is_end {
                outline.open.pop();
            } else if !statement.is_empty() {
                outline.add_leaf(statement, follows);
            }
            let ends_action = outline.open.pop_if(|frame| matches!(frame, Frame::Action(_))).is_some();
            (rest, follows) = (skip(next, ";"), !is_end && !ends_action);
        }
        outline
    }

    pub fn guards_of(&self, leaf: &Leaf) -> impl Iterator<Item = &Handler<'a>> {
        leaf.guards.iter().map(|&at| &self.handlers[at])
    }

    /// If the words start a construct or one of its branches, what comes after that.
    fn enter(&mut self, words: &'a [Word]) -> Option<&'a [Word]> {
        if let Some(values) = after(words, "declare exit|continue handler for") {
            return Some(self.add_handler(words[1].is("continue"), values));
        }
        let (verb, rest) = words.split_first().filter(|(verb, _)| !verb.quoted)?;
        let (frame, rest) = match verb.text.as_str() {
            "begin" if is_compound(words) => (Some(Frame::Block(Vec::new())), skip(skip(rest, "not"), "atomic")),
            "if" => (Some(Frame::Branch), skip(self.add_test(rest, "then"), "then")),
            "case" => (Some(Frame::Branch), self.add_test(rest, "when")),
            "elseif" | "when" => (None, skip(self.add_test(rest, "then"), "then")),
            "else" => (None, rest),
            "while" | "for" => (Some(Frame::Loop), skip(self.add_test(rest, "do"), "do")),
            "loop" | "repeat" => (Some(Frame::Loop), rest),
            "until" => (None, self.add_test(rest, "end")),
            _ => return None,
        };
        self.open.extend(frame);
        Some(rest)
    }

    /// Returns the words from `end` on. One that belongs to a CASE expression does not count.
    fn add_test(&mut self, words: &'a [Word], end: &str) -> &'a [Word] {
        let mut cases = 0_usize;
        let length = words.iter().position(|word| {
            let is_last = word.is(";") || cases == 0 && word.depth == 0 && word.is(end);
            cases = (cases + usize::from(word.is("case"))).saturating_sub(word.is("end").into());
            is_last
        });
        let (test, rest) = words.split_at(length.unwrap_or(words.len()));
        self.tests.push(test);
        rest
    }

    /// Returns the words from its action on.
    fn add_handler(&mut self, continues: bool, mut words: &'a [Word]) -> &'a [Word] {
        let mut values = Vec::new();
        loop {
            let rest = after(words, "not found").unwrap_or_else(|| name(skip(skip(words, "sqlstate"), "value")).1);
            values.push(&words[..words.len() - rest.len()]);
            words = skip(rest, ",");
            if words.len() == rest.len() {
                break;
            }
        }
        let mut block = self.handlers.len();
        if let Some(Frame::Block(handlers)) = self.open.last_mut() {
            handlers.push(block);
            block = handlers[0];
        }
        self.open.push(Frame::Action(self.handlers.len()));
        self.handlers.push(Handler { continues, block, values });
        words
    }

    fn add_leaf(&mut self, words: &'a [Word], follows: bool) {
        let (mut guards, mut within) = (Vec::new(), None);
        for (at, frame) in self.open.iter().enumerate() {
            match (frame, self.open.get(at + 1)) {
                (Frame::Action(handler), _) => within = Some(*handler),
                // A block's handlers do not guard each other.
                (Frame::Block(_), Some(Frame::Action(_))) | (Frame::Branch | Frame::Loop, _) => {}
                (Frame::Block(handlers), _) => guards.extend(handlers),
            }
        }
        let is_in_loop = self.open.iter().any(|frame| matches!(frame, Frame::Loop));
        self.leaves.push(Leaf { words, guards, within, is_in_loop, follows });
    }
}

impl Handler<'_> {
    /// Whether it goes on after an error, and not only after a cursor's last row.
    pub fn resumes_errors(&self) -> bool {
        self.continues && self.values.iter().any(|value| after(value, "not found").is_none())
    }
}
