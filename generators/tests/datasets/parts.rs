//! The search on long scripts, where a wrong line may be anywhere.

use sqlparity_generators::Effort;

use crate::search::{check_caught_with, search};
use crate::*;

const SALES: &str = "CREATE TABLE sale (id int PRIMARY KEY, product int, qty int)";

fn joined(count: usize, separator: &str, piece: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(piece)).join(separator)
}

/// Sections that each fill a work table from their own source, and keep some of it.
fn sections() -> (String, String) {
    let tables = |n| format!("CREATE TABLE s{n} (a int, b int); CREATE TABLE t{n} (a int);");
    let section = |n| {
        format!(
            "SET @least = {n}07; CREATE TABLE #w{n} (a int, b int);
             INSERT #w{n} SELECT a, b FROM s{n} WHERE a = {n}31;
             IF EXISTS (SELECT 1 FROM #w{n}) INSERT t{n} SELECT b FROM #w{n} WHERE b > @least;"
        )
    };
    let body = joined(40, "\n", section);
    let sql = format!("DECLARE @least int; BEGIN TRY BEGIN TRAN; {body} COMMIT; END TRY BEGIN CATCH END CATCH");
    (joined(40, "\n", tables), sql)
}

#[test]
fn a_few_datasets_test_every_section() {
    let (ddl, sql) = sections();
    let edits = [("#w9 WHERE b >", "#w9 WHERE b >="), ("a = 2131", "a >= 2131"), ("= 3907", "= 3908")];
    check_caught_with(0..1, &ddl, &sql, &edits);
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let (ddl, sql) = sections();
    let script = script(&schema(&ddl), &sql);
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| search(&script, 0, Effort(20)).witnesses)
    };
    assert_eq!(on_threads(1), on_threads(3));
}

#[test]
fn each_member_of_a_long_list_is_tested() {
    let items = joined(400, ", ", |n| (n * 7).to_string());
    let sql = format!("SELECT id FROM sale WHERE product IN ({items})");
    check_caught_with(0..1, SALES, &sql, &[(" 2100,", ""), (" 2786,", " 2785,")]);

    let arms = joined(130, " ", |n| format!("WHEN product = {} THEN {n}", n * 7));
    check_caught_with(0..1, SALES, &format!("SELECT CASE {arms} END FROM sale"), &[("THEN 120", "THEN 119")]);

    let branch = |n| format!("SELECT id FROM sale WHERE product = {} AND qty > {n}", n * 7);
    check_caught_with(0..1, SALES, &joined(60, " UNION ALL ", branch), &[("> 51", ">= 51")]);
}
