//! Which table or column of the target stands for which of the source.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use sqlparity_emulation::Schema;
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::outcome::TableState;

/// The `[names]` of a case: a source `table`, `column` or `table.column`, and what the target calls it.
///
/// Other names match ignoring case. Failing that, they match without punctuation, and then without their schemas,
/// as long as that leaves one candidate on each side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
pub struct Names(BTreeMap<String, String>);

/// Where one source table's rows go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableMap {
    /// The position of the target's table.
    pub table: usize,
    /// For each source column, the position of the target's column, if it has one.
    pub columns: Vec<Option<usize>>,
}

impl TableMap {
    /// For each table of `schema`, its place among `targets`: tables by name, each with its columns' names.
    pub fn all(schema: &Schema, names: &Names, targets: &[(&ObjectName, Vec<&str>)]) -> Vec<Option<Self>> {
        let source_names: Vec<_> = schema.tables().iter().map(|table| &table.name).collect();
        let target_names: Vec<_> = targets.iter().map(|(name, _)| *name).collect();
        let pairs = schema.tables().iter().zip(names.match_tables(&source_names, &target_names));
        pairs
            .map(|(source, table)| {
                let table = table?;
                let columns: Vec<_> = source.columns.iter().map(|column| column.name.as_str()).collect();
                Some(Self { table, columns: names.match_columns(Some(&source.name), &columns, &targets[table].1) })
            })
            .collect()
    }

    /// Likewise among the tables that a session has read back.
    pub(crate) fn of_states(schema: &Schema, names: &Names, targets: &[TableState]) -> Vec<Option<Self>> {
        let targets = targets.iter().map(|it| (&it.name, it.columns.iter().map(|it| it.name.as_str()).collect()));
        Self::all(schema, names, &Vec::from_iter(targets))
    }
}

impl Names {
    pub(crate) fn extend(&mut self, more: &Self) {
        self.0.extend(more.0.clone());
    }

    pub(crate) fn declare(&mut self, source: &str, target: &str) {
        self.0.insert(source.into(), target.into());
    }

    /// The target's name for a source table, where the case declares one.
    pub fn table(&self, table: &ObjectName) -> Option<&str> {
        self.find(|key| names_table(key, table))
    }

    /// The target's name for a column of a source table or, with no table, of a result, where the case declares one.
    pub fn column(&self, table: Option<&ObjectName>, column: &str) -> Option<&str> {
        self.find(|key| !same(key, column) && names_column(key, table, column)).or(self.find(|key| same(key, column)))
    }

    /// For each source table, the position of its target.
    pub fn match_tables(&self, sources: &[&ObjectName], targets: &[&ObjectName]) -> Vec<Option<usize>> {
        let mut pairs = vec![None; sources.len()];
        for (pair, source) in pairs.iter_mut().zip(sources) {
            *pair = self.table(source).and_then(|name| targets.iter().position(|target| names_table(name, target)));
        }
        let keys: [fn(&ObjectName) -> String; 4] = [
            |name| name.to_string().to_lowercase(),
            |name| bare(&name.to_string()),
            |name| name.object.to_lowercase().into(),
            |name| bare(&name.object),
        ];
        for key in keys {
            pair_unique(&mut pairs, sources, targets, key);
        }
        pairs
    }

    /// For each source column, the position of its target.
    pub fn match_columns(&self, table: Option<&ObjectName>, sources: &[&str], targets: &[&str]) -> Vec<Option<usize>> {
        if self.is_empty() && sources == targets {
            return (0..sources.len()).map(Some).collect();
        }
        let declared =
            |source| self.column(table, source).and_then(|name| targets.iter().position(|it| same(name, it)));
        let mut pairs: Vec<_> = sources.iter().map(|source| declared(source)).collect();
        for key in [str::to_lowercase, bare] {
            pair_unique(&mut pairs, sources, targets, key);
        }
        pairs
    }

    /// Whether two columns in the same place of a result have the same name.
    pub(crate) fn same_result_column(&self, source: &str, target: &str) -> bool {
        source == target
            || bare(source) == bare(target)
            || self.column(None, source).is_some_and(|name| same(name, target))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn find(&self, is_key: impl Fn(&str) -> bool) -> Option<&str> {
        self.0.iter().find(|(key, _)| is_key(key)).map(|(_, name)| name.as_str())
    }
}

impl<S: Into<String>> FromIterator<(S, S)> for Names {
    fn from_iter<I: IntoIterator<Item = (S, S)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(source, target)| (source.into(), target.into())).collect())
    }
}

/// Whether what a user wrote, `column` or `table.column`, names this column.
pub(crate) fn names_column(written: &str, table: Option<&ObjectName>, column: &str) -> bool {
    let qualified = written.rsplit_once('.').zip(table);
    same(written, column)
        || qualified.is_some_and(|((owner, name), table)| same(name, column) && names_table(owner, table))
}

/// Whether what a user wrote, with or without a schema, names this table.
pub fn names_table(written: &str, table: &ObjectName) -> bool {
    let declared = [&table.object, &table.schema, &table.database];
    same(written, &table.object)
        || written.rsplit('.').zip(declared).all(|(part, name)| name.is_empty() || same(part, name))
}

/// Among those still unpaired, pairs each source and target that alone have their key.
fn pair_unique<T: ?Sized>(pairs: &mut [Option<usize>], sources: &[&T], targets: &[&T], key: fn(&T) -> String) {
    let mut candidates: BTreeMap<String, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
    for source in (0..sources.len()).filter(|&source| pairs[source].is_none()) {
        candidates.entry(key(sources[source])).or_default().0.push(source);
    }
    for target in unpaired(pairs, targets.len()) {
        candidates.entry(key(targets[target])).or_default().1.push(target);
    }
    for (sources, targets) in candidates.values() {
        if let (&[source], &[target]) = (&sources[..], &targets[..]) {
            pairs[source] = Some(target);
        }
    }
}

/// The positions among so many targets that no source has.
pub(crate) fn unpaired(pairs: &[Option<usize>], targets: usize) -> Vec<usize> {
    let mut is_paired = vec![false; targets];
    pairs.iter().flatten().for_each(|&target| is_paired[target] = true);
    (0..targets).filter(|&target| !is_paired[target]).collect()
}

fn same(a: &str, b: &str) -> bool {
    let letters = |name| str::trim_matches(name, ['[', ']', '"']).chars().flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// A name in lower case without its punctuation, unless it is nothing else, or is not the user's.
fn bare(name: &str) -> String {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if letters.is_empty() || name.starts_with(ObjectName::ARGUMENTS) { name.to_owned() } else { letters }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tables(names: &Names, sources: &[&str], targets: &[&str]) -> Vec<Option<usize>> {
        let parse = |name: &&str| {
            let (schema, object) = name.split_once('.').unwrap_or(("", name));
            ObjectName { database: "".into(), schema: schema.into(), object: object.into() }
        };
        let [sources, targets] = [sources, targets].map(|side| side.iter().map(parse).collect::<Vec<_>>());
        names.match_tables(&Vec::from_iter(&sources), &Vec::from_iter(&targets))
    }

    #[test]
    fn tables_match_without_case_punctuation_or_schema() {
        let found = tables(&Names::default(), &["Sales.Order Lines", "Dim.City", "gone"], &["dim_city", "order_lines"]);
        assert_eq!(found, [Some(1), Some(0), None]);
    }

    #[test]
    fn an_ambiguous_name_matches_nothing() {
        assert_eq!(tables(&Names::default(), &["a.t", "b.t"], &["t"]), [None, None]);
        assert_eq!(tables(&Names::default(), &["a.t", "b.t"], &["t", "A.T"]), [Some(1), Some(0)]);
    }

    #[test]
    fn the_closer_spelling_wins() {
        let found = Names::default().match_columns(None, &["City ID", "cityid"], &["CITYID", "city_id"]);
        assert_eq!(found, [Some(1), Some(0)]);
    }

    #[test]
    fn declared_names_come_first() {
        let names = Names::from_iter([("dbo.[Cust]", "customer"), ("cust.nm", "name"), ("nm", "label")]);
        assert_eq!(tables(&names, &["cust"], &["cust", "main.customer"]), [Some(1)]);
        let cust = ObjectName { database: "".into(), schema: "".into(), object: "Cust".into() };
        assert_eq!(names.match_columns(Some(&cust), &["NM"], &["nm", "label", "name"]), [Some(2)]);
        assert_eq!(names.match_columns(None, &["NM"], &["nm", "label", "name"]), [Some(1)]);
    }
}
