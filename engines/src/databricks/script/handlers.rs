//! Keeps a script's handlers from catching Spark's refusal of what Databricks has.
//!
//! A handler for SQLEXCEPTION becomes one for the SQLSTATEs that mean the same on both. Any other error then leaves
//! the statement, and ends in review.

use super::edits::{Edits, after};
use super::outline::Outline;
use super::{Gap, lacks};
use crate::script::Statement;

/// Every state that Spark has for faults in the data and for errors that a script raises.
const OF_DATA: &str = "21000 22000 22003 22004 22006 22007 22008 22009 2200E 22010 22012 22015 22018 2201E 22023 22029 \
                       22032 2203G 22546 22P02 22P03 23001 23505 23512 23K01 24501 24502 2BP01 54006 P0001";
/// The usual ones for faults in the code, and for objects that are missing or already there.
const OF_CODE: &str = "21S01 42000 42601 42605 42607 42702 42703 42704 42710 42711 42723 42734 42802 42803 42809 42823 \
                       42825 42826 42836 42846 428B3 42903 42K0L 42K0M 42K0Q 42K0R 42P01 42P06 42P07";

pub fn narrow(statement: &Statement) -> Result<Statement, Gap> {
    let (outline, mut edits) = (Outline::of(&statement.words), Edits::new(statement));
    for handler in &outline.handlers {
        let Some(any) = handler.values.iter().find(|value| after(value, "sqlexception").is_some()) else { continue };
        // A block may name a state only once.
        let siblings = outline.handlers.iter().filter(|other| other.block == handler.block);
        let named = siblings.flat_map(|other| &other.values).filter_map(|value| after(value, "sqlstate")?.last());
        let is_free = |state: &&str| !named.clone().any(|word| word.text.eq_ignore_ascii_case(state));
        let states = caught(statement).filter(is_free).map(|state| format!("SQLSTATE '{state}'"));
        edits.replace(any, Vec::from_iter(states).join(", "));
    }
    Ok(edits.finish())
}

/// Whether an error of this state may have passed a handler that would catch it on Databricks.
pub fn may_miss(sent: &Statement, state: &str) -> bool {
    !Outline::of(&sent.words).handlers.is_empty() && caught(sent).all(|other| other != state)
}

fn caught(statement: &Statement) -> impl Iterator<Item = &'static str> {
    OF_DATA.split(' ').chain(OF_CODE.split(' ')).chain(lacks::unshared_states(&statement.words))
}
