//! Grows the corpus.

use std::rc::Rc;

use sqlparity_emulation::plan::{Probe, ProbeKind};

use super::campaign::Campaign;
use super::corpus::favour;
use super::edit::{Dial, Focus};
use super::features::{Feature, SIDES, gaps};
use super::lab::Trial;

const DATASETS_PER_ROUND: usize = 48;
/// How often a condition is approached before it is left alone, and the edits that each approach tries.
const APPROACHES: u64 = 16;
const EDITS_PER_APPROACH: usize = 6;
const DIALS_PER_APPROACH: usize = 3;
/// The strides with which a cell is tested for an effect. The longer ones get out of a month or a year.
const STRIDES: [i128; 3] = [1, 40, 400];
const SECANT_STEPS: usize = 8;

impl Campaign<'_> {
    /// Tries datasets that have no particular aim.
    pub fn explore(&mut self, until: u64) {
        let members = self.corpus.members();
        for _ in 0..DATASETS_PER_ROUND {
            if self.lab.spent >= until {
                break;
            }
            let dice = &mut self.dice;
            let data = match (dice.below(10), favour(&members, dice), dice.pick(&members)) {
                (0 | 1, ..) => self.editor.chain(dice),
                (2, Some(one), Some(other)) => self.editor.splice(&one.data, &other.data),
                (3..=6, Some(parent), _) => self.editor.edit(&parent.data, &Focus::default(), dice),
                _ => {
                    self.sample();
                    continue;
                }
            };
            self.consider(data);
        }
    }

    /// Looks for rows that a futile write accepts. What a load looks up is in the members on which it succeeds, so
    /// they are given fresh rows to load, and the parents that those may need.
    pub fn rescue_writes(&mut self, until: u64) {
        let mut members = self.corpus.members();
        members.retain(|trial| trial.goes_as_written());
        while self.lab.spent < until && self.corpus.futile_writes().next().is_some() {
            let Some(member) = favour(&members, &mut self.dice) else { break };
            let fresh = self.editor.chain(&mut self.dice);
            let data = self.editor.splice(&member.data, &fresh);
            let data = self.editor.with_likely_parents(&data, &mut self.dice);
            self.consider(data);
        }
    }

    /// Looks for data on which SQL leaves the outcome open. A tie behind selective conditions needs two rows that
    /// both pass them, so those that got through are given twins.
    pub fn provoke_ties(&mut self, until: u64) {
        let mut members = self.corpus.members();
        members.retain(|trial| trial.is_telling());
        let columns = self.editor.varied();
        for (trial, &column) in members.iter().flat_map(|trial| columns.iter().map(move |column| (trial, column))) {
            if self.lab.spent >= until {
                break;
            }
            if let Some(data) = self.editor.twinned(&trial.data, column, &mut self.dice) {
                self.consider(data);
            }
        }
    }

    /// Works on the conditions that have not yet fallen every way, and says whether any was left to work on.
    pub fn approach_conditions(&mut self, until: u64) -> bool {
        let turns = |probe: &Probe| self.approaches.get(probe).copied().unwrap_or(0);
        let conditions = self.corpus.reached.iter().copied().filter(|probe| probe.kind == ProbeKind::Condition);
        let mut open: Vec<Probe> = conditions.filter(|&probe| turns(&probe) < self.patience_with(probe)).collect();
        open.sort_by_cached_key(|probe| (turns(probe) + 1) * APPROACHES * 2 / self.patience_with(*probe));
        for &probe in &open {
            if self.lab.spent < until {
                *self.approaches.entry(probe).or_default() += 1;
                self.approach(probe, until);
            }
        }
        !open.is_empty()
    }

    /// Code may hide behind a truth value that has not been seen, but only a slip behind a boundary.
    fn patience_with(&self, probe: Probe) -> u64 {
        let has = |feature| self.corpus.champion(feature).is_some();
        let sides = SIDES.into_iter().filter(|&side| has(Feature::Side(probe, side))).count();
        match [true, false].into_iter().all(|truth| has(Feature::Truth(probe, truth))) {
            false => self.effort.of(APPROACHES * 2),
            true if sides % SIDES.len() != 0 => self.effort.of(APPROACHES),
            true => 0,
        }
    }

    fn approach(&mut self, probe: Probe, until: u64) {
        let parents: Vec<Rc<Trial>> = self.corpus.champions_of(probe).cloned().collect();
        let Some(parent) = self.dice.pick(&parents) else { return };
        let focus = self.editor.focus(probe.span, &[probe], parent);
        self.walk_to_boundary(parent, probe, &focus);
        for _ in 0..EDITS_PER_APPROACH {
            if self.lab.spent < until {
                let data = self.editor.edit(&parent.data, &focus, &mut self.dice);
                self.consider(data);
            }
        }
    }

    /// Looks for a cell that moves the comparison's operands, and turns it until they meet. Returns the trials on
    /// and beside the boundary, or as near as it came.
    pub fn walk_to_boundary(&mut self, start: &Trial, probe: Probe, focus: &Focus) -> Vec<Rc<Trial>> {
        let before = gaps_at(start, probe);
        for _ in 0..if before.is_empty() { 0 } else { DIALS_PER_APPROACH } {
            let Some(dial) = self.editor.dial(&start.data, focus, &mut self.dice) else { continue };
            let direction = if self.dice.percent(50) { 1 } else { -1 };
            for stride in STRIDES {
                let position = dial.position + direction * stride * dial.unit;
                let Some(trial) = self.turn(&dial, position) else { break };
                let after = gaps_at(&trial, probe);
                let Some(&moved) = after.iter().find(|gap| !before.contains(gap)) else { continue };
                let (steady, gone): (Vec<f64>, Vec<f64>) = before.iter().partition(|gap| after.contains(gap));
                // If no gap has gone, another row shared it.
                let origin = (dial.position, *gone.first().unwrap_or(&before[0]));
                let end = self.follow_secants(&dial, probe, &steady, [origin, (position, moved)]);
                let mut beside = vec![-dial.unit, -1, 0, 1, dial.unit];
                beside.dedup();
                return beside.into_iter().filter_map(|offset| self.turn(&dial, end + offset)).collect();
            }
        }
        Vec::new()
    }

    /// The secant method, from two positions and the gap at each. `steady` holds the gaps of other rows.
    fn follow_secants(&mut self, dial: &Dial, probe: Probe, steady: &[f64], points: [(i128, f64); 2]) -> i128 {
        let [mut earlier, mut latest] = points;
        for _ in 0..SECANT_STEPS {
            let step = (latest.1 * (earlier.0 - latest.0) as f64 / (latest.1 - earlier.1)).round();
            if !step.is_normal() || step.abs() > i64::MAX as f64 {
                break;
            }
            // A step past the column's limits is halved until it fits.
            let mut steps = std::iter::successors(Some(step as i128), |step| Some(step / 2).filter(|&half| half != 0));
            let turned = steps.find_map(|step| Some((latest.0 + step, self.turn(dial, latest.0 + step)?)));
            let Some((position, gaps)) = turned.map(|(position, trial)| (position, gaps_at(&trial, probe))) else {
                break;
            };
            let Some(&gap) = gaps.iter().find(|gap| !steady.contains(gap)) else { break };
            (earlier, latest) = (latest, (position, gap));
        }
        latest.0
    }

    fn turn(&mut self, dial: &Dial, position: i128) -> Option<Rc<Trial>> {
        self.editor.turn(dial, position, &mut self.dice).map(|data| self.consider(data))
    }
}

fn gaps_at(trial: &Trial, probe: Probe) -> Vec<f64> {
    trial.reading(probe).into_iter().flat_map(gaps).collect()
}
