//! Which columns a stretch of code is about, as far as its words tell.

use rustc_hash::{FxHashMap, FxHashSet};
use sqlparity_emulation::plan::ColumnId;
use sqlparity_emulation::{Script, Span, syntax};

use super::{Layout, Member};
use crate::hints::words;
use crate::model::Model;

/// For each name that stands for a table in the script, the model's tables that it may be.
pub type Qualifiers = FxHashMap<String, FxHashSet<usize>>;

pub fn qualifiers(model: &Model, script: &Script) -> Qualifiers {
    let mut own = Qualifiers::default();
    for (at, table) in model.tables.iter().enumerate() {
        own.entry(model.schema.tables()[table.index].name.object.as_str().to_lowercase()).or_default().insert(at);
    }
    let (mut all, mut lexemes) = (own.clone(), syntax::lexemes(model.schema.dialect(), script.source().text()));
    lexemes.retain(|lexeme| !lexeme.is(&["as"]));
    for pair in lexemes.windows(2) {
        if let (Some(tables), Some(alias)) = (pair[0].name.as_ref().and_then(|name| own.get(name)), &pair[1].name) {
            all.entry(alias.clone()).or_default().extend(tables);
        }
    }
    all
}

impl Layout {
    /// Many tables may have a column of one name. Those that the script does not read, or that the code's qualifiers
    /// rule out, would only dilute the edits.
    pub(super) fn named_in(&self, span: Span) -> Vec<Member> {
        let code = self.script.source_of(span).and_then(|source| source.text().get(span.range())).unwrap_or_default();
        let written: FxHashSet<String> = words(code).collect();
        let name =
            |(table, column): Member| &self.model.schema.tables()[self.model.tables[table].index].columns[column].name;
        let is_named = |member: &Member| words(name(*member)).all(|word| written.contains(&word));
        let named: Vec<Member> = self.varied.iter().copied().filter(is_named).collect();

        let lexemes = syntax::lexemes(self.model.schema.dialect(), code);
        let is_meant = |&(table, column): &Member| {
            let facts = self.script.facts().columns.get(&ColumnId { table: self.model.tables[table].index, column });
            let name = Some(name((table, column)).as_str().to_lowercase());
            let mut mentions = (0..lexemes.len()).filter(|&at| lexemes[at].name == name);
            let qualified = |at: usize| match lexemes.get(at.checked_sub(2)?..at)? {
                [qualifier, dot] if dot.is(&["."]) => self.qualifiers.get(qualifier.name.as_ref()?),
                _ => None,
            };
            facts.is_some_and(|facts| facts.read || facts.written)
                && mentions.any(|at| qualified(at).is_none_or(|tables| tables.contains(&table)))
        };
        let meant: Vec<Member> = named.iter().copied().filter(is_meant).collect();
        if meant.is_empty() { named } else { meant }
    }
}
