//! Stops a function from building one huge value, which DuckDB's memory limit would not see.

use crate::driven::MAX_BUILT_LENGTH;
use crate::script::Statement;

/// In the text of each macro, and so of its error.
pub const MARK: &str = "sqlparity: too long";

/// A function, its parameters, the length of its result, and the type of `count`.
const BUILDERS: [(&str, &str, &str, &str); 3] = [
    ("repeat", "string, count", "TRY_CAST(count AS DOUBLE) * strlen(string::VARCHAR)", "BIGINT"),
    ("lpad", "string, count, \"character\"", "TRY_CAST(count AS DOUBLE)", "INTEGER"),
    ("rpad", "string, count, \"character\"", "TRY_CAST(count AS DOUBLE)", "INTEGER"),
];

/// Macros that hide the builders which these statements call.
///
/// They fail by a cast, because an index may not call `error`. TRY would turn that failure into a NULL, so
/// statements with one go unguarded.
pub fn macros<'a>(statements: impl Iterator<Item = &'a Statement> + Clone) -> String {
    let is_needed = |name: &str| {
        statements.clone().any(|statement| statement.mentions(name))
            && !statements.clone().any(|statement| statement.defines_macro(name) || statement.mentions("try"))
    };
    let define = |(name, parameters, length, ty): &(&str, &str, &str, &str)| {
        let count = format!("CASE WHEN {length} > {MAX_BUILT_LENGTH} THEN '{MARK}'::VARCHAR::{ty} ELSE count END");
        let arguments = parameters.replace("count", &count);
        format!("CREATE TEMP MACRO {name}({parameters}) AS system.main.{name}({arguments});\n")
    };
    BUILDERS.iter().filter(|(name, ..)| is_needed(name)).map(define).collect()
}
