//! Packs the witnesses of many parts into few datasets.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use sqlparity_emulation::hazards::Flip;
use sqlparity_emulation::{Choice, Dataset};

use super::Part;
use crate::search::edit::Editor;
use crate::search::lab::{Finding, Lab, Standing};
use crate::search::{TellsApart, Witness};

#[derive(Default)]
pub struct Graft {
    packs: Vec<Pack>,
    /// Those on which a part fails or has ties, which would hide what the other parts do.
    lone: Vec<Witness>,
    /// For each part that fails on empty tables, data on which it does not.
    props: Vec<Pack>,
    covered: FxHashSet<Flip>,
    opened: FxHashSet<Choice>,
}

struct Pack {
    witness: Witness,
    /// The tables whose rows, or lack of them, some witness in it depends on.
    claimed: FxHashSet<usize>,
}

/// Rows that share a table may mask each other, so they do that only once there are this many packs.
const SPREAD: usize = 24;
const MOST_ROWS: usize = 96;
/// How many such packs a witness is tried in, and how many of its flips are tested there.
const PACKS_TRIED: usize = 6;
const FLIPS_TESTED: usize = 3;
const MOST_LONE: usize = 48;

impl Graft {
    /// Takes the witnesses that show something new, and returns those among them that are to hazards.
    pub fn add(&mut self, part: &Part, witnesses: Vec<Witness>, tells_apart: &TellsApart) -> Vec<Witness> {
        let mut lab = Lab::new(&part.script, tells_apart);
        let mut editor = Editor::new(&part.generator, &part.script).with_room_for(MOST_ROWS);
        let mut tried = Vec::from_iter(witnesses.into_iter().map(|it| (lab.try_original(it.data.clone()), it)));
        tried.sort_by_key(|(trial, _)| Reverse(trial.standing));
        if let Some((_, best)) = tried.first().filter(|(trial, _)| trial.standing == Standing::Clean)
            && lab.try_original(part.script.schema().seed().clone()).standing < Standing::Open
        {
            self.props.push(Pack::of(best.clone(), part));
        }
        let mut taken = Vec::new();
        for (trial, mut witness) in tried {
            witness.flips.retain(|flip| self.covered.insert(*flip));
            let is_to_hazard = witness.flips.iter().any(|flip| !flip.hazard.is_slip());
            let opens = trial.open_choices().filter(|&choice| self.opened.insert(choice)).count() > 0;
            taken.extend(is_to_hazard.then(|| witness.clone()));
            match trial.standing {
                Standing::Clean if !witness.flips.is_empty() => {
                    self.add_pack(Pack::of(witness, part), &mut lab, &mut editor)
                }
                _ if is_to_hazard || opens => self.lone.push(witness),
                _ => {}
            }
        }
        taken
    }

    /// The packs, and then lone witnesses to each hazard in turn.
    pub fn finish(mut self) -> Vec<Witness> {
        for pack in &mut self.packs {
            for prop in &self.props {
                if pack.crowding(prop).0 == 0 {
                    let (data, rows) = (&mut pack.witness.data, &prop.witness.data.tables);
                    prop.claimed.iter().for_each(|&table| data.tables[table] = rows[table].clone());
                    pack.claimed.extend(&prop.claimed);
                }
            }
        }
        let mut counts = BTreeMap::new();
        let turns = self.lone.drain(..).map(|witness| {
            let hazard = witness.flips.first().filter(|flip| !flip.hazard.is_slip()).map(|flip| flip.hazard.name);
            (*counts.entry(hazard).and_modify(|count| *count += 1).or_insert(0), witness)
        });
        let mut turns: Vec<_> = turns.collect();
        turns.sort_by_key(|(turn, _)| *turn);
        let lone = turns.into_iter().take(MOST_LONE).map(|(_, witness)| witness);
        self.packs.into_iter().map(|pack| pack.witness).chain(lone).collect()
    }

    fn add_pack(&mut self, new: Pack, lab: &mut Lab, editor: &mut Editor) {
        let mut crowding: Vec<_> = self.packs.iter().map(|pack| pack.crowding(&new)).zip(0..).collect();
        crowding.sort_unstable();
        let place = crowding.into_iter().take(PACKS_TRIED).find_map(|((shared, rows), at): (_, usize)| {
            let may_join = shared == 0 || self.packs.len() >= SPREAD && rows <= MOST_ROWS;
            let both = may_join.then(|| editor.splice(&self.packs[at].witness.data, &new.witness.data))?;
            (shared == 0 || still_shows(lab, &both, &new.witness.flips)).then_some((at, both))
        });
        let Some((at, both)) = place else { return self.packs.push(new) };
        let pack = &mut self.packs[at];
        pack.witness.data = both;
        pack.witness.flips.extend(new.witness.flips);
        pack.claimed.extend(new.claimed);
    }
}

impl Pack {
    fn of(witness: Witness, part: &Part) -> Self {
        let tables = part.generator.model.tables.iter();
        let used = tables.filter(|table| table.role.read || !witness.data.tables[table.index].is_empty());
        Self { claimed: used.map(|table| table.index).collect(), witness }
    }

    /// How many tables both have claimed, and the most rows that they have between them in one of those.
    fn crowding(&self, other: &Self) -> (usize, usize) {
        let shared = other.claimed.intersection(&self.claimed);
        let rows = |&table: &usize| self.witness.data.tables[table].len() + other.witness.data.tables[table].len();
        (shared.clone().count(), shared.map(rows).max().unwrap_or(0))
    }
}

fn still_shows(lab: &mut Lab, data: &Dataset, flips: &[Flip]) -> bool {
    let trial = lab.try_original(data.clone());
    let mut tested = flips.iter().step_by(flips.len().div_ceil(FLIPS_TESTED));
    trial.standing == Standing::Clean && tested.all(|&flip| lab.try_mutant(&[flip], &trial) == Finding::Differs)
}
