//! Cuts the witnesses down to fixtures that a person can read.

use rustc_hash::FxHashSet;
use sqlparity_emulation::hazards::Flip;

use super::lab::{Finding, Lab};
use super::{Aim, TellsApart, Witness, parts};
use crate::Generator;

/// The datasets tried for each witness, and the fuel for them all.
const SHRINK_STEPS: usize = 600;
const MOST_FUEL: u64 = 300_000_000;

/// A long script's witnesses are shrunk in its parts, where runs are cheap, and then packed again.
pub fn minimal(aim: &Aim, tells_apart: &TellsApart) -> Vec<Witness> {
    let (mut lab, mut covered) = (Lab::new(&aim.script, tells_apart), FxHashSet::default());
    let of_parts = parts::gather(&aim.generator, &aim.script, tells_apart, |part| {
        let witnesses = aim.by_part.get(part.number).map_or(&[][..], Vec::as_slice);
        shrunk(&part.generator, &mut Lab::new(&part.script, tells_apart), witnesses, &mut FxHashSet::default())
    });
    let mut packed = of_parts.witnesses;
    for Witness { data, flips } in &mut packed {
        let trial = lab.try_original(data.clone());
        flips.retain(|&flip| lab.try_mutant(&[flip], &trial) == Finding::Differs && covered.insert(flip));
    }
    packed.retain(|witness| !witness.flips.is_empty());
    packed.extend(shrunk(&aim.generator, &mut lab, &aim.witnesses, &mut covered));
    packed
}

/// One for each witness that has a hazard's flip which is not yet covered.
fn shrunk(generator: &Generator, lab: &mut Lab, witnesses: &[Witness], covered: &mut FxHashSet<Flip>) -> Vec<Witness> {
    let shrunk = witnesses.iter().filter_map(|witness| {
        let mut flips: Vec<Flip> = witness.flips.clone();
        flips.retain(|flip| !flip.hazard.is_slip() && covered.insert(*flip));
        if flips.is_empty() {
            return None;
        }
        let standing = lab.try_original(witness.data.clone()).standing;
        let data = generator.shrink(witness.data.clone(), SHRINK_STEPS, &mut |data| {
            lab.spent < MOST_FUEL && {
                let trial = lab.try_original(data.clone());
                trial.standing >= standing
                    && flips.iter().all(|&flip| lab.try_mutant(&[flip], &trial) == Finding::Differs)
            }
        });
        Some(Witness { data, flips })
    });
    shrunk.collect()
}
