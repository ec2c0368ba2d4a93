//! What Databricks has, Spark lacks and nothing bridges.
//!
//! Most of it is found before the statement runs, and the rest from Spark's refusal.

use super::Gap;
use super::edits::{after, find, skip};
use crate::script::{Statement, Word};

/// How a statement starts, and what it is.
const STATEMENTS: [(&str, &str); 16] = [
    ("begin|start transaction", "a transaction"),
    ("commit|rollback", "a transaction"),
    ("copy into", "COPY INTO"),
    ("restore", "RESTORE"),
    ("undrop", "UNDROP"),
    ("convert to delta", "CONVERT TO DELTA"),
    ("fsck|sync|generate", "this command of Delta's"),
    ("list|put|remove", "a command on a volume"),
    ("describe|desc history|detail", "a Delta table's history or detail"),
    ("apply changes", "APPLY CHANGES"),
    ("cache select", "CACHE SELECT"),
    ("merge with schema evolution", "schema evolution"),
    ("set spark . databricks . delta . schema", "schema evolution"),
    ("set|unset tag", "a tag"),
    ("refresh materialized|streaming|foreign", "this REFRESH"),
    ("use|set|alter|drop catalog", "this use of a catalog"),
];

/// What follows CREATE, ALTER or DROP.
const OBJECTS: [(&str, &str); 7] = [
    ("materialized view", "a materialized view"),
    ("streaming|live", "a streaming table"),
    ("widget", "a widget"),
    ("volume|share|recipient|connection|server|credential", "this object of Unity Catalog's"),
    ("external volume|location", "this object of Unity Catalog's"),
    ("bloomfilter index", "a Bloom filter index"),
    ("foreign catalog", "a foreign catalog"),
];

/// What may be anywhere in a statement.
const PHRASES: [(&str, &str); 9] = [
    ("replace where|using|on", "INSERT ... REPLACE"),
    ("version|timestamp|system_version|system_time as of", "time travel"),
    ("shallow|deep clone", "CLONE"),
    ("language python|scala|java", "a function in another language"),
    ("information_schema .", "the information schema"),
    ("num_affected_rows|num_inserted_rows|num_updated_rows|num_deleted_rows", "a write's count of rows"),
    ("with|set row filter", "a row filter"),
    ("set mask", "a column mask"),
    ("? : :", "the ?:: operator"),
];

const FUNCTIONS: [&str; 23] = [
    "cloud_files",
    "cloud_files_state",
    "current_metastore",
    "current_recipient",
    "current_version",
    "event_log",
    "getargument",
    "getarray",
    "http_request",
    "is_account_group_member",
    "is_member",
    "list_secrets",
    "read_files",
    "read_kafka",
    "read_kinesis",
    "remote_query",
    "secret",
    "table_changes",
    "try_secret",
    "try_zstd_decompress",
    "vector_search",
    "zstd_compress",
    "zstd_decompress",
];
const FUNCTION_FAMILIES: [&str; 4] = ["ai_", "h3_", "ip_", "st_"];

/// Properties of a table that change what a write does.
const PROPERTIES: [&str; 2] = ["delta.appendonly", "delta.constraints."];

/// For one simple statement.
pub fn check(words: &[Word]) -> Result<(), Gap> {
    let starting =
        |words, list: &[(&str, &'static str)]| list.iter().find(|it| after(words, it.0).is_some()).map(|it| it.1);
    let object = after(words, "create|alter|drop").map(|rest| skip(rest, "or replace|refresh"));
    let sets_property = |word: &Word| word.quoted && PROPERTIES.iter().any(|property| word.text.starts_with(property));
    let what = starting(words, &STATEMENTS)
        .or_else(|| starting(object?, &OBJECTS))
        .or_else(|| PHRASES.iter().find(|it| find(words, it.0).is_some()).map(|it| it.1))
        .or_else(|| {
            object.filter(|rest| rest.iter().any(sets_property)).map(|_| "a table property that limits writes")
        });
    what.map_or(Ok(()), |what| Err(Gap::lacks(what)))
}

/// For a whole statement, with the tests of its IFs and loops.
pub fn check_whole(words: &[Word]) -> Result<(), Gap> {
    if find(words, "begin atomic").is_some() {
        return Err(Gap::lacks("BEGIN ATOMIC"));
    }
    if find(words, "; create|drop procedure").or(find(words, "; create or replace procedure")).is_some() {
        return Err(Gap::lacks("a procedure that a compound statement defines"));
    }
    let mut calls = words.windows(3).filter(|it| it[2].is("(") && !it[0].is_any(&[".", "table", "into", "function"]));
    let lacking = calls.find(|it| it[1].is_any(&FUNCTIONS));
    lacking.map_or(Ok(()), |call| Err(Gap::lacks(format!("the function {}", call[1].text))))
}

/// The SQLSTATEs that can stand for a gap in other statements, and not in this one.
pub fn unshared_states(words: &[Word]) -> impl Iterator<Item = &'static str> + use<> {
    const UNRESOLVED_ROUTINE: &str = "42883";
    const TYPE_MISMATCH: &str = "42K09";
    let is_of_family = |word: &Word| FUNCTION_FAMILIES.iter().any(|family| word.text.starts_with(family));
    let calls_family = words.windows(2).any(|it| is_of_family(&it[0]) && it[1].is("("));
    let is_path = |it: &[Word]| it[1].is(":") && !it[0].is(":") && !it[2].is_any(&[":", "begin", "loop", "while"]);
    let may_be_gap = [(UNRESOLVED_ROUTINE, calls_family), (TYPE_MISMATCH, words.windows(3).any(is_path))];
    let is_dynamic = find(words, "execute immediate").is_some();
    may_be_gap.into_iter().filter_map(move |(state, is_shared)| (!is_shared && !is_dynamic).then_some(state))
}

/// The gap that explains Spark's refusal of a statement, if one may.
pub fn behind(message: &str, written: &Statement, sent: &Statement, is_native: bool) -> Option<Gap> {
    let says = |conditions: &[&str]| conditions.iter().any(|condition| message.contains(condition));
    if says(&["UNBOUND_SQL_PARAMETER"]) {
        return Some(Gap("a parameter marker that is not one of the original's parameters".into()));
    }
    let words = &sent.words[..];
    let what = if is_native {
        return None;
    } else if says(&["UNRESOLVED_ROUTINE"]) && FUNCTION_FAMILIES.iter().any(|family| says(&[&format!("`{family}")])) {
        "this function"
    } else if says(&["COLUMN_IS_NOT_VARIANT_TYPE", "semi_structured_extract"]) {
        "a path into JSON text"
    } else if says(&["PARSE_SYNTAX_ERROR"]) && find(words, "clone|mask|timeseries").is_some() {
        "this clause"
    } else if says(&["LABEL_ALREADY_EXISTS", "DUPLICATE_EXCEPTION_HANDLER"]) && written.text != sent.text {
        "a procedure or signal whose label or handler clashes with another"
    } else if says(&["INVALID_STATEMENT_FOR_EXECUTE_INTO"]) {
        "a write's count of rows"
    } else {
        return None;
    };
    Some(Gap::lacks(what))
}
