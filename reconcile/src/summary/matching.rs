//! Pairs as many rows as can be paired within the tolerances.
//!
//! Taking any partner that fits is not enough: within 1 of each other, 1 and 3 match 0 and 2 only if 1 leaves 2
//! alone. This is a maximum matching in which a row may have several copies, found by augmenting paths.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::iter::successors;

use arrow::buffer::BooleanBuffer;

use super::Copies;

/// Among more rows than this, the search ends as soon as it is known that some row will have no partner.
const MOST_SEARCHED: usize = 128;
/// The search ends once it has tried this many pairs of rows.
const MOST_TRIED: usize = 2_000_000;

/// Whether a left row may pair with a right one. A row fits itself.
type Fits<'a> = &'a dyn Fn(usize, usize) -> bool;

pub struct Matching {
    /// How many copies are paired, by right row and then left.
    pub pairs: BTreeMap<(usize, usize), u64>,
    /// For each row.
    pub unpaired: Vec<Copies>,
}

impl Matching {
    /// Of distinct rows, in sorted order. `is_ordered` says that rows which fit are neighbours in that order.
    pub fn of(copies: &[Copies], is_ordered: bool, fits: Fits) -> Self {
        let (mut matching, is_large) = (Self::empty(copies), copies.len() > MOST_SEARCHED);
        (0..copies.len()).for_each(|row| matching.join(row, row));
        matching.join_in_order(fits);
        if is_large && !matching.is_full() {
            // A shift of every value can make equal rows of some that are not partners.
            let by_rank = Self::in_order(copies, fits);
            if by_rank.is_full() {
                return by_rank;
            }
        }
        let tries = Tries { fits, count: Cell::new(0) };
        if !is_large || (!is_ordered && matching.may_fill(copies, &tries)) {
            matching.search(is_large, &tries);
        }
        matching
    }

    /// Goes once through both sides, and pairs the rows that fit as it meets them.
    pub fn in_order(copies: &[Copies], fits: Fits) -> Self {
        let mut matching = Self::empty(copies);
        matching.join_in_order(fits);
        matching
    }

    fn empty(copies: &[Copies]) -> Self {
        Self { pairs: BTreeMap::new(), unpaired: copies.to_vec() }
    }

    /// Whether each unpaired row of the smaller side, or of both if they are equal, fits some row of the other.
    fn may_fill(&self, copies: &[Copies], tries: &Tries) -> bool {
        // The rows that fit tend to be near.
        let around = |row: usize| {
            let both = (0..copies.len()).flat_map(move |distance| [row.wrapping_sub(distance), row + distance + 1]);
            both.filter(|&other| other < copies.len())
        };
        let fits_a_right = |row| around(row).any(|other| copies[other].right > 0 && tries.fits(row, other));
        let fits_a_left = |row| around(row).any(|other| copies[other].left > 0 && tries.fits(other, row));
        let (lefts, rights) = copies.iter().fold((0, 0), |(lefts, rights), it| (lefts + it.left, rights + it.right));
        self.unpaired.iter().enumerate().all(|(row, unpaired)| {
            !tries.are_spent()
                && (unpaired.left == 0 || lefts > rights || fits_a_right(row))
                && (unpaired.right == 0 || rights > lefts || fits_a_left(row))
        })
    }

    /// Whether either side has no row left.
    fn is_full(&self) -> bool {
        self.unpaired.iter().all(|it| it.left == 0) || self.unpaired.iter().all(|it| it.right == 0)
    }

    fn join_in_order(&mut self, fits: Fits) {
        let (mut left, mut right) = (0, 0);
        while left.max(right) < self.unpaired.len() {
            match (self.unpaired[left].left, self.unpaired[right].right) {
                (0, _) => left += 1,
                (_, 0) => right += 1,
                _ if fits(left, right) => self.join(left, right),
                _ if left < right => left += 1,
                _ => right += 1,
            }
        }
    }

    fn search(&mut self, stops_early: bool, tries: &Tries) {
        let mut neighbours = vec![None; self.unpaired.len()];
        for start in 0..self.unpaired.len() {
            while self.unpaired[start].left > 0 && !self.is_full() {
                match self.path_from(start, &mut neighbours, tries) {
                    Some(path) => self.follow(&path),
                    None if stops_early => return,
                    None => break,
                }
            }
        }
    }

    /// The shortest way to give a left row a partner, as pairs of a left row and the right row that it is to take.
    /// The first takes a free one, and each gives up the one that the next takes.
    ///
    /// `neighbours` remembers, for each left row, the right ones that it fits.
    fn path_from(
        &self,
        start: usize,
        neighbours: &mut [Option<BooleanBuffer>],
        tries: &Tries,
    ) -> Option<Vec<(usize, usize)>> {
        let count = self.unpaired.len();
        let (mut taken_by, mut gives_up) = (vec![None; count], vec![None; count]);
        let is_on_right = |row: usize| self.unpaired[row].right > 0 || self.partners(row).next().is_some();
        let mut waiting = VecDeque::from([start]);
        while let Some(left) = waiting.pop_front().filter(|_| !tries.are_spent()) {
            let find = || BooleanBuffer::collect_bool(count, |right| is_on_right(right) && tries.fits(left, right));
            for right in neighbours[left].get_or_insert_with(find).set_indices() {
                if taken_by[right].is_some() {
                    continue;
                }
                taken_by[right] = Some(left);
                if self.unpaired[right].right > 0 {
                    let step = |right: usize| Some((taken_by[right]?, right));
                    return Some(successors(step(right), |&(left, _)| step(gives_up[left]?)).collect());
                }
                for partner in self.partners(right).filter(|&partner| partner != start) {
                    if gives_up[partner].is_none() {
                        gives_up[partner] = Some(right);
                        waiting.push_back(partner);
                    }
                }
            }
        }
        None
    }

    fn follow(&mut self, path: &[(usize, usize)]) {
        let (Some(&(_, free)), Some(&(start, _))) = (path.first(), path.last()) else { return };
        let parted = path.windows(2).map(|steps| (steps[1].1, steps[0].0));
        let most = self.unpaired[start].left.min(self.unpaired[free].right);
        let copies = parted.clone().map(|pair| self.pairs[&pair]).fold(most, u64::min);
        for pair in parted {
            let rest = self.pairs.remove(&pair).map(|had| had - copies).filter(|&rest| rest > 0);
            self.pairs.extend(rest.map(|rest| (pair, rest)));
        }
        path.iter().for_each(|&(left, right)| *self.pairs.entry((right, left)).or_default() += copies);
        self.unpaired[start].left -= copies;
        self.unpaired[free].right -= copies;
    }

    fn join(&mut self, left: usize, right: usize) {
        let copies = self.unpaired[left].left.min(self.unpaired[right].right);
        if copies > 0 {
            *self.pairs.entry((right, left)).or_default() += copies;
            self.unpaired[left].left -= copies;
            self.unpaired[right].right -= copies;
        }
    }

    fn partners(&self, right: usize) -> impl Iterator<Item = usize> {
        self.pairs.range((right, 0)..(right + 1, 0)).map(|(&(_, left), _)| left)
    }
}

/// Counts the pairs that are tried.
struct Tries<'a> {
    fits: Fits<'a>,
    count: Cell<usize>,
}

impl Tries<'_> {
    fn fits(&self, left: usize, right: usize) -> bool {
        self.count.set(self.count.get() + 1);
        (self.fits)(left, right)
    }

    fn are_spent(&self) -> bool {
        self.count.get() >= MOST_TRIED
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    /// By trying every partner for each left copy in turn.
    fn most_pairs(lefts: &[usize], rights: &[usize], fits: Fits) -> u64 {
        let Some((&left, lefts)) = lefts.split_first() else { return 0 };
        let taking = |at: usize| 1 + most_pairs(lefts, &[&rights[..at], &rights[at + 1..]].concat(), fits);
        let partners = (0..rights.len()).filter(|&at| fits(left, rights[at]));
        partners.map(taking).fold(most_pairs(lefts, rights, fits), u64::max)
    }

    fn copies([lefts, rights]: &[Vec<usize>; 2], count: usize) -> Vec<Copies> {
        let of = |side: &[usize], row| side.iter().filter(|&&it| it == row).count() as u64;
        (0..count).map(|row| Copies { left: of(lefts, row), right: of(rights, row) }).collect()
    }

    #[test]
    fn no_other_choice_pairs_more() {
        let rng = &mut StdRng::seed_from_u64(1);
        for _ in 0..3000 {
            let sides = [(); 2].map(|()| Vec::from_iter((0..rng.random_range(0..6)).map(|_| rng.random_range(0..6))));
            let edges = rng.random::<u64>() & rng.random::<u64>();
            let fits = |left: usize, right: usize| left == right || edges >> (left * 6 + right) & 1 == 1;
            let Matching { pairs, mut unpaired } = Matching::of(&copies(&sides, 6), false, &fits);
            assert_eq!(pairs.values().sum::<u64>(), most_pairs(&sides[0], &sides[1], &fits), "{sides:?} {edges}");
            for ((right, left), copies) in pairs {
                assert!(fits(left, right));
                unpaired[left].left += copies;
                unpaired[right].right += copies;
            }
            assert_eq!(unpaired, copies(&sides, 6));
        }
    }

    #[test]
    fn many_rows_are_all_paired_whatever_their_order() {
        let values = Vec::from_iter((0..500).map(|row| row * 7 % 500));
        let [least, greatest] = [0, 499].map(|value| values.iter().position(|&it| it == value).unwrap());
        let sides = [greatest, least].map(|lacked| Vec::from_iter((0..500).filter(|&row| row != lacked)));
        let fits = |left: usize, right: usize| usize::abs_diff(values[left], values[right]) <= 1;
        assert!(Matching::of(&copies(&sides, 500), false, &fits).is_full());

        let sides = [(0..499).collect(), (1..500).collect()];
        assert!(Matching::of(&copies(&sides, 500), true, &|left, right| left.abs_diff(right) <= 1).is_full());
    }

    #[test]
    fn a_hopeless_search_ends_soon() {
        const COUNT: usize = 5000;
        // A chain of rows, of which only the left side has the first, and only the right side the last.
        let mut copies = vec![Copies { left: 1, right: 1 }; COUNT];
        (copies[0].right, copies[COUNT - 1].left) = (0, 0);
        let tried_if_broken_before = |gap: usize| {
            let fits = |left: usize, right: usize| left.abs_diff(right) <= 1 && (left < gap) == (right < gap);
            let tries = Tries { fits: &fits, count: Cell::new(0) };
            assert!(!Matching::of(&copies, false, &|left, right| tries.fits(left, right)).is_full());
            tries.count.get()
        };
        assert!(tried_if_broken_before(COUNT - 1) < 10 * COUNT, "the last row fits no other");
        assert!(tried_if_broken_before(COUNT - 2) < MOST_TRIED + 10 * COUNT);
    }
}
