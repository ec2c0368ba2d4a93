//! Pairs the names of columns and of tables.

type Spelling = fn(&str) -> String;

pub(super) fn same(left: &str, right: &str) -> bool {
    left.to_lowercase() == right.to_lowercase()
}

/// For each left name, the place of its partner on the right: by letters in any case, or else without punctuation.
pub(super) fn pair_columns(left: &[&str], right: &[&str]) -> Vec<Option<usize>> {
    pair(left, right, &[str::to_lowercase, letters])
}

/// As for columns, and failing that, without the schema.
pub(super) fn pair_tables(left: &[&str], right: &[&str]) -> Vec<Option<usize>> {
    let mut partners = pair(left, right, &[str::to_lowercase, letters, |name| letters(unqualified(name))]);
    for (name, partner) in left.iter().zip(&mut partners) {
        // `sales.orders` is not `archive.orders`, unless one side has all its tables in one schema.
        let is_apart = |other: &str| schema(name).zip(schema(other)).is_some_and(|(a, b)| letters(a) != letters(b));
        partner.take_if(|&mut at| is_apart(right[at]) && has_schemas(left) && has_schemas(right));
    }
    partners
}

fn has_schemas(names: &[&str]) -> bool {
    names.windows(2).any(|pair| schema(pair[0]) != schema(pair[1]))
}

/// Tries each spelling in turn on the names that are left, and pairs those that it leaves unambiguous.
fn pair(left: &[&str], right: &[&str], spellings: &[Spelling]) -> Vec<Option<usize>> {
    let (mut partners, mut is_taken) = (vec![None; left.len()], vec![false; right.len()]);
    for spell in spellings {
        let mut groups = std::collections::HashMap::<String, [Vec<usize>; 2]>::new();
        for at in (0..left.len()).filter(|&at| partners[at].is_none()) {
            groups.entry(spell(left[at])).or_default()[0].push(at);
        }
        for at in (0..right.len()).filter(|&at| !is_taken[at]) {
            groups.entry(spell(right[at])).or_default()[1].push(at);
        }
        for (spelling, [left, right]) in groups {
            if let ([left], [right], false) = (&left[..], &right[..], spelling.is_empty()) {
                (partners[*left], is_taken[*right]) = (Some(*right), true);
            }
        }
    }
    partners
}

/// The first name that occurs twice, in any case.
pub(super) fn repeated<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().find(|name| !seen.insert(name.to_lowercase()))
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

fn unqualified(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, table)| table)
}

fn schema(name: &str) -> Option<&str> {
    name.rsplit_once('.').map(|(schema, _)| unqualified(schema))
}
