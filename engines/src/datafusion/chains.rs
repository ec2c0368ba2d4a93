//! Refuses a statement that DataFusion would plan for minutes. No time limit can interrupt planning.

use sqlparity_emulation::syntax::MAX_DEPTH;

use crate::driven::Failure;
use crate::script::{Statement, Word};

const RELATIONS: [&str; 2] = ["select", "join"];
/// `|` is left to [`links`], since two of them are one operator.
const OPERATORS: [&str; 7] = ["+", "-", "*", "/", "%", "and", "or"];
/// No chain of operators goes past one of these.
const BREAKS: [&str; 4] = [",", "select", "when", "then"];

pub fn check(Statement { words, .. }: &Statement) -> Result<(), Failure> {
    let relations = words.iter().filter(|word| word.is_any(&RELATIONS)).count();
    if relations > MAX_DEPTH || words.split(|word| word.is_any(&BREAKS)).any(|run| links(run) > MAX_DEPTH) {
        return Err(Failure::halt(format!("more than {MAX_DEPTH} queries, joins or chained operators on DataFusion")));
    }
    Ok(())
}

fn links(words: &[Word]) -> usize {
    let count = |any: &[&str]| words.iter().filter(|word| word.is_any(any)).count();
    count(&OPERATORS) + count(&["|"]) / 2
}
