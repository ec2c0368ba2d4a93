//! Spark has no procedures, so each CALL is replaced by a block that holds the procedure's body.

use std::collections::BTreeMap;

use super::Gap;
use super::edits::{Edits, after, find, items, name, parenthesised, quoted, skip, text};
use super::outline::{Leaf, Outline, procedure_body};
use crate::script::{Statement, Word};

/// Beyond these, the calls are taken to be recursive.
const MAX_NESTING: usize = 16;
const MAX_LENGTH: usize = 1 << 20;

/// By schema and name. The schema is empty unless it was written.
#[derive(Clone, Default)]
pub struct Procedures(BTreeMap<(String, String), Procedure>);

#[derive(Clone)]
struct Procedure {
    parameters: Vec<Parameter>,
    body: String,
    /// Its name, if the body qualifies parameters with that.
    label: Option<String>,
    fetches: bool,
}

#[derive(Clone)]
struct Parameter {
    name: String,
    type_name: String,
    default: Option<String>,
    is_input: bool,
    is_output: bool,
}

impl Procedures {
    /// Carries out CREATE PROCEDURE and DROP PROCEDURE. Returns false for any other statement, and for one that
    /// Databricks refuses, which Spark then refuses too.
    pub fn define(&mut self, statement: &Statement) -> Result<bool, Gap> {
        let words = &statement.words[..];
        if let Some(rest) = after(words, "drop procedure") {
            let dropped = self.key_of(name(skip(rest, "if exists")).0).and_then(|key| self.0.remove(&key));
            return Ok(dropped.is_some() || after(rest, "if exists").is_some());
        }
        let Some((body, at)) = procedure_body(words).zip(find(words, "procedure")) else { return Ok(false) };
        let head = &words[at + 1..words.len() - body.len()];
        let (written, rest) = name(skip(head, "if not exists"));
        let Some((listed, characteristics)) = parenthesised(rest) else { return Ok(false) };
        if find(characteristics, "collation").is_some() && find(characteristics, "collation utf8_binary").is_none() {
            return Err(Gap::lacks("a procedure's default collation"));
        }
        let parameters = items(listed).into_iter().map(|words| Parameter::read(statement, words));
        let Some(parameters) = parameters.collect() else { return Ok(false) };
        let key = key(written);
        if self.0.contains_key(&key) && after(words, "create or replace").is_none() {
            return Ok(after(head, "if not exists").is_some());
        }
        let is_followed_by = |mark| body.windows(2).any(|pair| pair[0].text == key.1 && pair[1].is(mark));
        let label = (is_followed_by(".") && !is_followed_by(":")).then(|| quoted(&key.1));
        let fetches = find(body, "fetch").is_some();
        self.0.insert(key, Procedure { parameters, body: text(statement, body).into(), label, fetches });
        Ok(true)
    }

    pub fn inline(&self, mut statement: Statement) -> Result<Statement, Gap> {
        // Without recursion, no chain of calls is longer than there are procedures.
        for level in 0..MAX_NESTING.min(self.0.len() + 1) {
            let (outline, mut edits, mut length) = (Outline::of(&statement.words), Edits::new(&statement), 0);
            for leaf in &outline.leaves {
                let Some(block) = self.block_for(leaf, &outline, &statement, level)? else { continue };
                length += block.len();
                if length > MAX_LENGTH {
                    return Err(Gap::lacks("a recursive procedure"));
                }
                edits.replace(leaf.words, block);
            }
            if length == 0 {
                return Ok(statement);
            }
            statement = edits.finish();
        }
        Err(Gap::lacks("a recursive procedure"))
    }

    /// `None` unless the leaf is a call that Databricks accepts.
    fn block_for(
        &self,
        leaf: &Leaf,
        outline: &Outline,
        within: &Statement,
        level: usize,
    ) -> Result<Option<String>, Gap> {
        let Some((written, rest)) = after(leaf.words, "call").map(name) else { return Ok(None) };
        let Some(procedure) = self.key_of(written).map(|key| &self.0[&key]) else { return Ok(None) };
        // The handler would go on within the body, where Databricks goes on after the CALL.
        if outline.guards_of(leaf).any(|handler| handler.resumes_errors() || handler.continues && procedure.fetches) {
            return Err(Gap::lacks("a CALL under a CONTINUE handler"));
        }
        let Some((listed, [])) = parenthesised(rest) else { return Ok(None) };
        match procedure.arguments(listed, within) {
            // The call is ours, so the conversion is not to blame.
            None if within.span.is_none() => Err(Gap("a procedure with parameters that the original lacks".into())),
            arguments => Ok(arguments.map(|arguments| procedure.block(&arguments, level))),
        }
    }

    /// A name matches with or without its schema, if only one procedure has it.
    fn key_of(&self, written: &[Word]) -> Option<(String, String)> {
        let wanted = key(written);
        let mut alike = self.0.keys().filter(|it| it.1 == wanted.1 && (it.0.is_empty() || wanted.0.is_empty()));
        let only = alike.next().filter(|_| alike.next().is_none()).cloned();
        if self.0.contains_key(&wanted) { Some(wanted) } else { only }
    }
}

fn key(name: &[Word]) -> (String, String) {
    let part = |from_end| name.iter().nth_back(from_end).map(|word| word.text.clone()).unwrap_or_default();
    (part(2), part(0))
}

impl Procedure {
    /// An expression for each parameter, which is a variable for those that are outputs.
    fn arguments<'a>(&'a self, listed: &[Word], within: &'a Statement) -> Option<Vec<&'a str>> {
        let mut given = vec![None; self.parameters.len()];
        for (position, item) in items(listed).into_iter().enumerate() {
            let (at, value) = match after(item.get(1..)?, "= >") {
                Some(value) => (self.parameters.iter().position(|it| it.name == item[0].text)?, value),
                None => (position, item),
            };
            let parameter = self.parameters.get(at)?;
            if parameter.is_output && !name(value).1.is_empty() {
                return None;
            }
            let is_default = after(value, "default").is_some_and(<[Word]>::is_empty);
            if !is_default && given[at].replace(text(within, value)).is_some() {
                return None;
            }
        }
        given.into_iter().zip(&self.parameters).map(|(given, it)| given.or(it.default.as_deref())).collect()
    }

    /// Arguments pass through variables of an outer block, since a parameter may hide the caller's variable. An error
    /// that leaves the body skips the way back, so the caller's variables stay as they were.
    fn block(&self, arguments: &[&str], level: usize) -> String {
        let [mut carriers, mut inputs, mut locals, mut results, mut outputs] = [const { String::new() }; 5];
        for (at, (parameter, argument)) in self.parameters.iter().zip(arguments).enumerate() {
            let Parameter { name, type_name, .. } = parameter;
            let (name, carrier) = (quoted(name), format!("sqlparity_argument_{level}_{at}"));
            carriers += &format!("DECLARE {carrier} {type_name}; ");
            locals += &format!("DECLARE {name} {type_name} DEFAULT {carrier}; ");
            if parameter.is_input {
                // A cast cannot name a collation.
                let plain = if type_name.to_ascii_lowercase().starts_with("string") { "STRING" } else { type_name };
                inputs += &format!("SET {carrier} = CAST({argument} AS {plain}); ");
            }
            if parameter.is_output {
                results += &format!("SET {carrier} = {name}; ");
                outputs += &format!("SET {argument} = {carrier}; ");
            }
        }
        let label = self.label.as_ref().map_or_else(String::new, |label| format!("{label}: "));
        format!("BEGIN {carriers}{inputs}{label}BEGIN {locals}{}; {results}END; {outputs}END", self.body)
    }
}

impl Parameter {
    fn read(statement: &Statement, words: &[Word]) -> Option<Self> {
        let (name, rest) = skip(words, "in|out|inout").split_first()?;
        let clause = |keyword| rest.iter().position(|word| word.depth == name.depth && word.is(keyword));
        let rest = &rest[..clause("comment").unwrap_or(rest.len())];
        let (declared, default) = rest.split_at_checked(clause("default").unwrap_or(rest.len()))?;
        Some(Self {
            name: name.text.clone(),
            type_name: (!declared.is_empty()).then(|| text(statement, declared))?.into(),
            default: default.get(1..).map(|value| text(statement, value).into()),
            is_input: !words[0].is("out"),
            is_output: words[0].is_any(&["out", "inout"]),
        })
    }
}
