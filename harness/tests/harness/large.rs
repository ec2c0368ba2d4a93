//! Scripts whose every run is dear.

use super::*;

const TABLES: usize = 60;

/// With `>=` for `>` in one statement, if its number is given.
fn long_case(wrong: Option<usize>) -> Case {
    let schema: String = (0..TABLES).map(|n| format!("CREATE TABLE t{n} (a INT, b INT);\n")).collect();
    let script = |wrong: Option<usize>| -> String {
        let above = |n| if wrong == Some(n) { ">=" } else { ">" };
        (0..TABLES).map(|n| format!("UPDATE t{n} SET b = 0 WHERE a {} {n}5 AND b IS NULL;\n", above(n))).collect()
    };
    Case { trials: None, ..case(&schema, &script(None), &script(wrong)) }
}

#[test]
fn a_wrong_line_is_found_shrunk_and_named() {
    let report = expect(&long_case(Some(44)), "fail values");
    let finding = &report.findings[0];
    assert_eq!(row_count(&finding.dataset), 1);
    assert_eq!(finding.slip.as_ref().map(|slip| slip.location.span.line), Some(45));
}
