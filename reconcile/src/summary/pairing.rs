//! Gives each row at most one partner on the other side.

use arrow::array::ArrayRef;
use arrow::row::Rows;
use rustc_hash::FxHashMap;

use super::matching::Matching;
use super::spelling::is_same;
use super::{Copies, Result, Table};
use crate::extract::Kind;

/// Under a key with more possible couples than this, the rows that no tolerance pairs do so in sorted order.
const MOST_CANDIDATES: usize = 4096;

#[derive(Default)]
pub struct Pairing {
    pub couples: Vec<Couple>,
    /// The left side's, then the right's.
    pub extras: [Vec<Extra>; 2],
    /// A row of each key under which there was a choice of partners.
    pub repeated: Vec<usize>,
}

/// Two rows with one key. They may be equal.
#[derive(Clone, Copy)]
pub struct Couple {
    pub left: usize,
    pub right: usize,
    pub copies: u64,
}

/// A row with no partner.
#[derive(Clone, Copy)]
pub struct Extra {
    pub row: usize,
    pub copies: u64,
    /// How many of the copies repeat another row of their side.
    pub duplicates: u64,
}

/// A row of which one side has more copies than the other.
struct Surplus {
    row: usize,
    unpaired: u64,
    /// All of that side's copies.
    all: u64,
}

/// A row, by its place in the batch.
type Counted = (usize, Copies);

impl Pairing {
    pub fn of(table: &Table, rows: &[ArrayRef], keys: &Rows, copies: &[Copies]) -> Result<Self> {
        const LEFT: Copies = Copies { left: 1, right: 0 };
        const RIGHT: Copies = Copies { left: 0, right: 1 };
        let mut pairing = Self::default();
        let mut whole = None;
        let mut group = Vec::new();
        let (firsts, nexts) = chains(keys);
        for first in firsts {
            group.clear();
            group.extend(std::iter::successors(Some(first), |&row| nexts[row]).map(|row| (row, copies[row])));
            match group[..] {
                [(left, LEFT), (right, RIGHT)] | [(right, RIGHT), (left, LEFT)] => {
                    pairing.couples.push(Couple { left, right, copies: 1 });
                }
                [only] => surplus(only, only.1).into_iter().for_each(|(side, it)| pairing.leave(side, &it)),
                _ if table.rules.key.is_empty() => pairing.add_group(table, rows, keys, &mut group),
                _ => {
                    let whole = match &mut whole {
                        Some(whole) => whole,
                        None => whole.insert(table.whole.encode(rows)?),
                    };
                    pairing.add_group(table, rows, whole, &mut group);
                }
            }
        }
        Ok(pairing)
    }

    /// Rows that match pair off, and then the most similar. Sorting makes that independent of the order they came in.
    fn add_group(&mut self, table: &Table, rows: &[ArrayRef], whole: &Rows, group: &mut Vec<Counted>) {
        group.sort_unstable_by_key(|&(row, _)| whole.row(row));
        group.dedup_by(|(row, copies), (first, all)| {
            let is_copy = whole.row(*row) == whole.row(*first);
            if is_copy {
                *all = Copies { left: all.left + copies.left, right: all.right + copies.right };
            }
            is_copy
        });
        let count = |has_more: fn(&Copies) -> bool| group.iter().filter(|(_, copies)| has_more(copies)).count();
        if count(|it| it.left > it.right).saturating_mul(count(|it| it.right > it.left)) > 1 {
            self.repeated.push(group[0].0);
        }
        let mut sides = [Vec::new(), Vec::new()];
        for (&row, unpaired) in group.iter().zip(self.join_tolerated(table, rows, group)) {
            surplus(row, unpaired).into_iter().for_each(|(side, it)| sides[side].push(it));
        }
        let [lefts, rights] = &mut sides;
        if lefts.len().saturating_mul(rights.len()) <= MOST_CANDIDATES {
            let all = (0..lefts.len()).flat_map(|left| (0..rights.len()).map(move |right| (left, right)));
            let mut all = Vec::from_iter(all);
            all.sort_by_cached_key(|&(left, right)| {
                (0..rows.len())
                    .filter(|&column| !matches(table, rows, column, lefts[left].row, rights[right].row))
                    .count()
            });
            all.into_iter().for_each(|(left, right)| self.join(&mut lefts[left], &mut rights[right]));
        } else {
            let copies = lefts.iter().map(|it| Copies { left: it.unpaired, right: 0 });
            let copies = Vec::from_iter(copies.chain(rights.iter().map(|it| Copies { left: 0, right: it.unpaired })));
            let first_right = lefts.len();
            for (right, left) in Matching::in_order(&copies, &|_, _| true).pairs.into_keys() {
                self.join(&mut lefts[left], &mut rights[right - first_right]);
            }
        }
        for (side, surpluses) in sides.iter().enumerate() {
            surpluses.iter().for_each(|it| self.leave(side, it));
        }
    }

    /// Pairs the rows that differ only within the tolerances, and gives the copies that are left of each.
    fn join_tolerated(&mut self, table: &Table, rows: &[ArrayRef], group: &[Counted]) -> Vec<Copies> {
        let copies = |rows: &[Counted]| Vec::from_iter(rows.iter().map(|&(_, copies)| copies));
        let (strict, loose) = table.whole.columns.split_at(table.strict.columns.len());
        let is_ordered = match *loose {
            [] => return copies(group),
            [only] => matches!(
                table.columns[only].kind,
                Kind::Exact { .. } | Kind::Float | Kind::Date | Kind::Time | Kind::Timestamp { .. } | Kind::Duration
            ),
            _ => false,
        };
        let agree = |columns: &[usize], one, other| columns.iter().all(|&it| matches(table, rows, it, one, other));
        let mut unpaired = Vec::new();
        for alike in group.chunk_by(|one, next| agree(strict, one.0, next.0)) {
            let fits = |left: usize, right: usize| agree(loose, alike[left].0, alike[right].0);
            let matching = Matching::of(&copies(alike), is_ordered, &fits);
            for ((right, left), copies) in matching.pairs.into_iter().filter(|((right, left), _)| left != right) {
                self.couples.push(Couple { left: alike[left].0, right: alike[right].0, copies });
            }
            unpaired.extend(matching.unpaired);
        }
        unpaired
    }

    fn join(&mut self, left: &mut Surplus, right: &mut Surplus) {
        let copies = left.unpaired.min(right.unpaired);
        if copies > 0 {
            self.couples.push(Couple { left: left.row, right: right.row, copies });
            left.unpaired -= copies;
            right.unpaired -= copies;
        }
    }

    fn leave(&mut self, side: usize, &Surplus { row, unpaired, all }: &Surplus) {
        if unpaired > 0 {
            self.extras[side].push(Extra { row, copies: unpaired, duplicates: unpaired.min(all - 1) });
        }
    }
}

/// The first row of each key, and for each row the next with its key.
fn chains(keys: &Rows) -> (Vec<usize>, Vec<Option<usize>>) {
    let mut lasts = FxHashMap::with_capacity_and_hasher(keys.num_rows(), Default::default());
    let (mut firsts, mut nexts) = (Vec::new(), vec![None; keys.num_rows()]);
    for (row, key) in keys.iter().enumerate() {
        match lasts.insert(key.data(), row) {
            Some(last) => nexts[last] = Some(row),
            None => firsts.push(row),
        }
    }
    (firsts, nexts)
}

/// What is left of a row when its unpaired copies cancel, with the side that has it.
fn surplus((row, all): Counted, Copies { left, right }: Copies) -> Option<(usize, Surplus)> {
    let side = usize::from(right > left);
    (left != right).then(|| (side, Surplus { row, unpaired: left.abs_diff(right), all: [all.left, all.right][side] }))
}

/// Whether two rows' cells in a column are equal, or within its tolerance.
fn matches(table: &Table, rows: &[ArrayRef], column: usize, left: usize, right: usize) -> bool {
    let [left, right] = [left, right].map(|row| table.columns[column].kind.cell(&rows[column], row));
    is_same(left, right) || table.rules.tolerance(column).is_some_and(|it| it.allows(left, right))
}
