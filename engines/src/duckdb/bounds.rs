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

const UNGUARDED: [&str; 3] = ["try", "nextval", "random"];

/// Macros that hide the builders which these statements call.
///
/// They fail by a cast, because an index may not call `error`. TRY would turn that failure into a NULL, so
/// statements with one go unguarded. So do those with a volatile function, as a macro evaluates its arguments twice.
pub fn macros<'a>(statements: impl Iterator<Item = &'a Statement> + Clone) -> String {
    let forbids = |statement: &Statement| UNGUARDED.iter().any(|word| statement.mentions(word));
    let is_needed = |name: &str| {
        statements.clone().any(|statement| statement.mentions(name))
            && !statements.clone().any(|statement| statement.defines_macro(name) || forbids(statement))
    };
    let define = |(name, parameters, length, ty): &(&str, &str, &str, &str)| {
        // Without the division, CASE would make a number of a boolean, which the function itself refuses.
        let count = format!("CASE WHEN {length} > {MAX_BUILT_LENGTH} THEN '{MARK}'::VARCHAR::{ty} ELSE count // 1 END");
        let arguments = parameters.replace("count", &count);
        format!("CREATE TEMP MACRO {name}({parameters}) AS system.main.{name}({arguments});\n")
    };
    BUILDERS.iter().filter(|(name, ..)| is_needed(name)).map(define).collect()
}
