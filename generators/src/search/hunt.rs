//! Looks for a witness to each mutant.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use sqlparity_emulation::hazards::{Flip, Site};
use sqlparity_emulation::plan::{Probe, ProbeKind};

use super::campaign::Campaign;
use super::corpus::favour;
use super::edit::Member;
use super::lab::{Finding, Standing, Trial};

/// The mutants, and what is known of them.
#[derive(Default)]
pub struct Quarry {
    pub sites: Vec<Site>,
    pub mutants: Vec<Mutant>,
    by_flip: FxHashMap<Flip, usize>,
    pub catches: Vec<Catch>,
    /// By a trial's id, its position in `catches`.
    by_trial: FxHashMap<u64, usize>,
}

pub struct Mutant {
    pub flip: Flip,
    pub site: Rc<Site>,
    /// That of its best witness.
    pub standing: Option<Standing>,
    /// The ids of the trials that it has run on.
    tried: FxHashSet<u64>,
    turns: u64,
    halts: u8,
    refused: bool,
}

/// A trial, and the positions of the mutants that it witnesses.
pub struct Catch {
    pub trial: Rc<Trial>,
    pub mutants: Vec<usize>,
}

/// How many turns a mutant gets, and what it is run on in each.
const HAZARD_TURNS: u64 = 72;
const SLIP_TURNS: u64 = 24;
const KNOWN_PER_TURN: usize = 3;
const EDITS_PER_TURN: usize = 6;
const MOST_HALTS: u8 = 4;

impl Campaign<'_> {
    /// Gives a turn to each mutant that lacks a good witness, and says whether there was one.
    pub fn hunt(&mut self, until: u64, only_hazards: bool) -> bool {
        let is_due = |mutant: &Mutant| {
            let is_reached = mutant.site.probes.iter().any(|&probe| self.corpus.has_evaluated(probe));
            let is_wanted = !only_hazards || !mutant.flip.hazard.is_slip();
            is_wanted && is_reached && mutant.is_at_large() && mutant.turns < self.effort.of(mutant.patience())
        };
        let mut due: Vec<usize> = self.dice.rotation(self.quarry.mutants.len()).collect();
        due.retain(|&at| is_due(&self.quarry.mutants[at]));
        due.sort_by_cached_key(|&at| self.quarry.mutants[at].place_in_line());
        let members = self.corpus.members();
        for &mutant in &due {
            if self.lab.spent < until {
                self.take_turn(mutant, &members, &due, until);
            }
        }
        !due.is_empty()
    }

    /// A function's mutant may differ on only a few awkward values, which random edits seldom put in a row that gets
    /// through. So the columns that such mutants read get each of those values in turn, in the best dataset.
    pub fn try_awkward_values(&mut self, until: u64) {
        let mut members = self.corpus.members();
        members.retain(|trial| trial.is_telling());
        let mut by_column: BTreeMap<(Member, usize), Vec<usize>> = BTreeMap::new();
        for (at, Mutant { site, .. }) in self.quarry.mutants.iter().enumerate().filter(|(_, it)| it.is_unseen()) {
            let Some(&probe) = site.probes.iter().find(|probe| probe.kind == ProbeKind::Value) else { continue };
            let has_value = |trial: &Rc<Trial>| trial.reading(probe).is_some_and(|reading| reading.hits > 0);
            let Some(best) = members.iter().position(has_value) else { continue };
            for column in self.editor.named_in(site.span) {
                by_column.entry((column, best)).or_default().push(at);
            }
        }
        for (left, ((column, best), mut mutants)) in (1..=by_column.len() as u64).rev().zip(by_column) {
            let share = self.lab.spent + until.saturating_sub(self.lab.spent) / left;
            for value in self.editor.awkward_values(column, &mut self.dice) {
                mutants.retain(|&at| self.quarry.mutants[at].is_unseen());
                if mutants.is_empty() || self.lab.spent >= share {
                    break;
                }
                if let Some(data) = self.editor.filled(&members[best].data, column, &value, &mut self.dice) {
                    let trial = self.consider(data);
                    mutants.iter().for_each(|&at| self.test_for_gain(at, &trial));
                }
            }
        }
    }

    /// Runs the mutant on the trial's dataset, unless it has been, and notes what came of it.
    pub fn test(&mut self, at: usize, trial: &Rc<Trial>) {
        let mutant = &mut self.quarry.mutants[at];
        if mutant.is_spoilt() || trial.standing == Standing::Halts || !mutant.tried.insert(trial.id) {
            return;
        }
        match self.lab.try_mutant(&[mutant.flip], trial) {
            Finding::Alike => {}
            Finding::Halts => mutant.halts += 1,
            Finding::Refused => mutant.refused = true,
            Finding::Differs => self.quarry.record(at, trial),
        }
    }

    fn take_turn(&mut self, at: usize, members: &[Rc<Trial>], others: &[usize], until: u64) {
        let mutant = &mut self.quarry.mutants[at];
        mutant.turns += 1;
        let (site, turns) = (mutant.site.clone(), mutant.turns);
        let members: Vec<Rc<Trial>> = members.iter().filter(|trial| trial.reaches(&site)).cloned().collect();
        let condition = members.first().and_then(|trial| trial.condition_around(site.span));
        let leads = self.leads(&site, condition);

        // What has caught others comes early, so that few datasets catch many.
        let proven = self.quarry.catches.iter().map(|catch| &catch.trial);
        let is_new = |trial: &&Rc<Trial>| self.quarry.mutants[at].could_gain_from(trial) && trial.reaches(&site);
        // The first turn is a quick one, which most mutants do not survive.
        let few = if turns > 1 { KNOWN_PER_TURN } else { 1 };
        let sources = leads.iter().filter(is_new).take(few).chain(proven.filter(is_new).take(few));
        let known: Vec<_> = sources.chain(members.iter().filter(is_new).take(few + 1)).cloned().collect();
        known.iter().for_each(|trial| self.test_for_gain(at, trial));

        let probes: Vec<Probe> = condition.iter().chain(&site.probes).copied().collect();
        let is_sibling = |other: &usize| *other != at && self.quarry.mutants[*other].flip.span == site.span;
        let siblings: Vec<usize> = others.iter().copied().filter(is_sibling).collect();
        for edit in 0..if turns > 1 { EDITS_PER_TURN } else { 0 } {
            let parents = if !leads.is_empty() && self.dice.percent(60) { &leads } else { &members };
            let goes_on = self.quarry.mutants[at].is_at_large() && self.lab.spent < until;
            let Some(parent) = favour(parents, &mut self.dice).filter(|_| goes_on) else { break };
            let focus = self.editor.focus(site.span, &probes, parent);
            let trials = match condition {
                Some(probe) if edit == 0 && turns % 2 == 0 => self.walk_to_boundary(parent, probe, &focus),
                _ if edit == 1 && !site.hazard.is_slip() => {
                    let respelled = self.editor.respellings(&parent.data, &focus, &mut self.dice);
                    respelled.into_iter().map(|data| self.consider(data)).collect()
                }
                _ if self.dice.percent(10) => vec![self.sample()],
                _ => {
                    let data = self.editor.edit(&parent.data, &focus, &mut self.dice);
                    vec![self.consider(data)]
                }
            };
            for trial in &trials {
                // The run of the original is paid for, so other mutants may as well share it.
                let bystanders = [self.dice.pick(&siblings), self.dice.pick(others)];
                bystanders.into_iter().flatten().chain([&at]).for_each(|&mutant| self.test_for_gain(mutant, trial));
            }
        }
    }

    /// The trials on which the outcome probably hangs on the site, smallest first: those on a boundary of the
    /// condition around it, and those that have caught a mutant of the same code.
    fn leads(&self, site: &Site, condition: Option<Probe>) -> Vec<Rc<Trial>> {
        let code = condition.map_or(site.span, |probe| probe.span);
        let is_near = |&at: &usize| code.encloses(self.quarry.mutants[at].flip.span);
        let catches = self.quarry.catches.iter().filter(|catch| catch.mutants.iter().any(is_near));
        let boundaries = condition.into_iter().flat_map(|probe| self.corpus.champions_of(probe));
        let mut leads: Vec<Rc<Trial>> = catches.map(|catch| &catch.trial).chain(boundaries).cloned().collect();
        leads.sort_by_key(|trial| (!trial.is_telling(), trial.row_count, trial.id));
        leads.dedup_by_key(|trial| trial.id);
        leads
    }

    fn test_for_gain(&mut self, at: usize, trial: &Rc<Trial>) {
        let mutant = &self.quarry.mutants[at];
        // A slip in a query, such as a lost condition, may show just where the original lets no row through.
        let is_in_query =
            mutant.flip.hazard.is_slip() && mutant.site.probes.iter().any(|it| it.kind == ProbeKind::Rows);
        if mutant.could_gain_from(trial) && (is_in_query || trial.reaches(&mutant.site)) {
            self.test(at, trial);
        }
    }
}

impl Quarry {
    /// Takes the sites as they are now known, and keeps what has been learnt of their mutants.
    pub fn update(&mut self, sites: Vec<Site>) {
        for site in &sites {
            let site = Rc::new(site.clone());
            for flip in site.flips() {
                let at = *self.by_flip.entry(flip).or_insert(self.mutants.len());
                match self.mutants.get_mut(at) {
                    Some(known) => known.site = site.clone(),
                    None => self.mutants.push(Mutant::new(flip, site.clone())),
                }
            }
        }
        self.sites = sites;
    }

    pub fn position(&self, flip: &Flip) -> Option<usize> {
        self.by_flip.get(flip).copied()
    }

    pub fn is_witnessed(&self, site: &Site) -> bool {
        site.flips().any(|flip| self.mutants[self.by_flip[&flip]].standing.is_some())
    }

    pub fn caught_by(&self, trial: &Trial) -> &[usize] {
        self.by_trial.get(&trial.id).map_or(&[], |&at| &self.catches[at].mutants)
    }

    fn record(&mut self, at: usize, trial: &Rc<Trial>) {
        self.mutants[at].standing = self.mutants[at].standing.max(Some(trial.standing));
        let catch = *self.by_trial.entry(trial.id).or_insert(self.catches.len());
        if catch == self.catches.len() {
            self.catches.push(Catch { trial: trial.clone(), mutants: Vec::new() });
        }
        self.catches[catch].mutants.push(at);
    }
}

impl Mutant {
    fn new(flip: Flip, site: Rc<Site>) -> Self {
        Self { flip, site, standing: None, tried: FxHashSet::default(), turns: 0, halts: 0, refused: false }
    }

    fn is_spoilt(&self) -> bool {
        self.refused || self.halts >= MOST_HALTS
    }

    fn is_at_large(&self) -> bool {
        !self.is_spoilt() && self.standing < Some(Standing::Clean)
    }

    fn is_unseen(&self) -> bool {
        !self.is_spoilt() && self.standing.is_none()
    }

    fn could_gain_from(&self, trial: &Trial) -> bool {
        Some(trial.standing) > self.standing.max(Some(Standing::Halts)) && !self.tried.contains(&trial.id)
    }

    /// Some rules show only in an error or a tie, so one that has such a witness is given up sooner.
    fn patience(&self) -> u64 {
        (if self.flip.hazard.is_slip() { SLIP_TURNS } else { HAZARD_TURNS })
            / if self.standing.is_some() { 3 } else { 1 }
    }

    /// Each gets through its turns at the same pace. The literal translation is likelier than any half-fix.
    fn place_in_line(&self) -> (u64, usize) {
        ((self.turns + 1) * HAZARD_TURNS / self.patience(), self.flip.alternative)
    }
}
