//! The parser: what it accepts, what it refuses, and how it groups operators.
//!
//! In the data files, a line that starts with `-- >` begins a case and says what to expect of it. The cases are
//! model-labelled, from the grammar in Microsoft's Transact-SQL reference.

mod teradata;
mod utilities;

use std::hash::BuildHasher;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use rustc_hash::FxBuildHasher;
use sqlparity_emulation::syntax::ast::{Batch, Literal, Statement, StatementKind};
use sqlparity_emulation::syntax::{self, MAX_DEPTH, MAX_SOURCE_SIZE, STACK_SIZE};
use sqlparity_emulation::{Dialect, Error, ErrorKind, Source, Span};

const VALID: &str = include_str!("valid.sql");
const INVALID: &str = include_str!("invalid.sql");

#[test]
fn valid_scripts_have_the_expected_statements() {
    for (expected, script) in cases(VALID) {
        let labels: Vec<_> = statements(script).iter().map(label).collect();
        assert_eq!(labels.join(", "), expected, "{script}");
    }
}

#[test]
fn invalid_scripts_fail_with_the_expected_number_and_line() {
    for (expected, script) in cases(INVALID) {
        let error = first_error(script);
        let (place, words) = expected.split_once(": ").unwrap();
        assert_eq!(format!("{} on line {}", code(&error), error.span().unwrap().line), place, "{script}{error}");
        assert!(error.to_string().contains(words), "{script}{error}");
    }
}

#[test]
fn operators_group_as_the_manual_says() {
    // An expression hashes by its form, and parentheses leave no node.
    let form = |condition: &str| match &statements(&format!("WHILE {condition} BREAK"))[0].kind {
        StatementKind::While { condition, .. } => FxBuildHasher.hash_one(condition),
        other => panic!("{other:?}"),
    };
    for (plain, right, wrong) in [
        ("6 & 3 + 1 = x", "(6 & 3) + 1 = x", "6 & (3 + 1) = x"),
        ("1 | 2 ^ 3 & 4 = x", "((1 | 2) ^ 3) & 4 = x", "1 | (2 ^ (3 & 4)) = x"),
        ("1 + 2 * 3 % 4 = x", "1 + ((2 * 3) % 4) = x", "1 + (2 * (3 % 4)) = x"),
        ("100 / -10 * 2 = x", "100 / (-(10 * 2)) = x", "(100 / (-10)) * 2 = x"),
        ("-a + b = x", "(-a) + b = x", "-(a + b) = x"),
        ("~a * b = x", "(~a) * b = x", "~(a * b) = x"),
        ("a + b COLLATE c = x", "a + (b COLLATE c) = x", "(a + b) COLLATE c = x"),
        ("NOT a = 1 AND b = 2", "(NOT (a = 1)) AND b = 2", "NOT (a = 1 AND b = 2)"),
        ("a = 1 OR b = 2 AND c = 3", "a = 1 OR (b = 2 AND c = 3)", "(a = 1 OR b = 2) AND c = 3"),
        ("a NOT BETWEEN 1 AND 2 AND b = 3", "(NOT a BETWEEN 1 AND 2) AND b = 3", "NOT (a BETWEEN 1 AND 2 AND b = 3)"),
        ("a !< b", "a >= b", "a <= b"),
        ("a < > b", "a != b", "a < b"),
        ("TRIM(LEADING a FROM b) = x", "LTRIM(b, a) = x", "LTRIM(a, b) = x"),
    ] {
        assert_eq!(form(plain), form(right), "{plain}");
        assert_ne!(form(plain), form(wrong), "{plain}");
    }
}

#[test]
fn go_lines_split_batches_and_an_error_costs_only_its_own() {
    let batches = parse("PRINT '\nGO\n' /*\nGO\n*/\n go 3 -- thrice\nSELECT FROM\nGO;\nGO\nSELECT 1 AS go");
    let summary: Vec<_> = batches.iter().map(|batch| (batch.statements.is_ok(), batch.repeat)).collect();
    assert_eq!(summary, [(true, 3), (false, 1), (true, 1)]);
}

#[test]
fn spans_point_into_the_text_as_it_was_written() {
    let script = "\u{feff}:setvar Target \"a.long_name\"\r\nSELECT\u{a0}1 FROM $(TARGET);\rIF 1 = 1 PRINT 'é';\n\u{1a}";
    let parsed = statements(script);
    let places: Vec<_> =
        parsed.iter().map(|statement| (statement.span.line, &script[statement.span.range()])).collect();
    assert_eq!(places, [(2, "SELECT\u{a0}1 FROM $(TARGET)"), (3, "IF 1 = 1 PRINT 'é'")]);
    assert!(format!("{:?}", parsed[0]).contains("\"long_name\""));
}

#[test]
fn double_quotes_make_strings_while_quoted_identifier_is_off() {
    let parsed = statements("PRINT \"a\" SET QUOTED_IDENTIFIER OFF\nGO\nPRINT \"a\"");
    assert!(format!("{:?}", parsed[0]).contains("Column"));
    assert!(format!("{:?}", parsed[2]).contains("Literal"));
}

#[test]
fn strings_parse_as_statements_parameters_and_names() {
    let at = Span { start: 7, end: 9, line: 4, ..Span::default() };
    let embedded = syntax::parse_embedded(Dialect::Tsql, "SELECT 1\nSELECT 2", at).unwrap();
    assert_eq!(embedded.iter().map(|statement| statement.span).collect::<Vec<_>>(), [at, at]);
    assert_eq!(syntax::parse_embedded(Dialect::Tsql, "SELECT 1;\nGO", at).unwrap_err().span(), Some(at));

    let parameters = syntax::parse_parameters(Dialect::Tsql, "@a int, @b varchar(max) OUT", at).unwrap();
    assert_eq!(parameters.iter().map(|parameter| parameter.output).collect::<Vec<_>>(), [false, true]);

    let name = |text| syntax::parse_name(text).map(|name| name.to_string());
    assert_eq!(name("a.[b]]c]").as_deref(), Some("a.b]c"));
    assert_eq!(name("tempdb..#t").as_deref(), Some("tempdb..#t"));
    assert_eq!(name("dbo.Order Lines").as_deref(), Some("dbo.Order Lines"));
    assert_eq!((name(""), name("a.[b")), (None, None));
}

#[test]
fn literals_are_found_in_any_dialect() {
    let found = syntax::literals("SELECT `t1`, x::INT ? ['it''s', 2.5], [c 3] -- 4\nFROM t2 LIMIT 1e3 'open");
    let texts = found.iter().map(|literal| match literal {
        Literal::Text { text, .. } | Literal::Decimal(text) | Literal::Float(text) => text.as_str(),
        other => panic!("{other:?}"),
    });
    assert_eq!(texts.collect::<Vec<_>>(), ["it's", "2.5", "1e3"]);
}

#[test]
fn depth_is_limited_however_it_is_reached() {
    let shapes: [fn(usize) -> String; 7] = [
        |n| format!("SELECT {}1{}", "(".repeat(n), ")".repeat(n)),
        |n| format!("SELECT 1{}", " + 1".repeat(n)),
        |n| format!("SELECT {}1{}", "(".repeat(10), format!("{})", " + 1".repeat(n / 10 - 1)).repeat(10)),
        |n| format!("SELECT {}1{}", "abs(".repeat(n), ")".repeat(n)),
        |n| format!("SELECT 1 FROM t{}", " JOIN t ON 1 = 1".repeat(n)),
        |n| format!("{}PRINT 1", "IF 1 = 1 PRINT 1 ELSE ".repeat(n)),
        |n| format!("SELECT 1{}", " UNION SELECT 1 EXCEPT SELECT 1".repeat(n / 2)),
    ];
    let check = move || {
        for shape in shapes {
            assert_eq!(statements(&shape(MAX_DEPTH - 20)).len(), 1);
            assert_eq!(code(&first_error(&shape(MAX_DEPTH + 20))), 191);
        }
    };
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(check).unwrap().join().unwrap();
}

#[test]
fn size_is_limited_before_and_after_substitution() {
    let expanding = format!(":setvar a {}\n{}", "x".repeat(MAX_SOURCE_SIZE / 1000), "$(a)".repeat(1001));
    for script in [" ".repeat(MAX_SOURCE_SIZE + 1), expanding] {
        assert!(first_error(&script).to_string().contains("limit of 64 MB"));
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mangled_scripts_parse_or_fail_at_a_place_in_their_text(
        script in select(cases(VALID).chain(cases(INVALID)).map(|(_, script)| script).collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<Index>(), 0..30_usize, "[-()'\"\\[\\].,;:@$£é*/ \n]{0,3}|\nGO\n"), 1..4),
    ) {
        let mut chars: Vec<char> = script.chars().collect();
        for (place, removed, inserted) in edits {
            let start = place.index(chars.len() + 1);
            chars.splice(start..(start + removed).min(chars.len()), inserted.chars());
        }
        let mangled = sqlparity_emulation::masked(&String::from_iter(chars)).into_owned();
        for batch in parse(&mangled) {
            let spans = match batch.statements {
                Ok(statements) => statements.iter().map(|statement| statement.span).collect(),
                Err(error) => vec![error.span().unwrap()],
            };
            prop_assert!(spans.iter().all(|span| mangled.get(span.range()).is_some()));
        }
        prop_assert!(syntax::literals(&mangled).len() <= mangled.len());
    }
}

/// The expectation and the script of each case in a data file.
fn cases(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.split("-- > ").skip(1).map(|case| case.split_once('\n').unwrap())
}

fn parse(script: &str) -> Vec<Batch> {
    syntax::parse(Dialect::Tsql, &Source::new("test.sql", script))
}

fn statements(script: &str) -> Vec<Statement> {
    let unwrap = |batch: Batch| batch.statements.unwrap_or_else(|error| panic!("{script}{error:?}"));
    parse(script).into_iter().flat_map(unwrap).collect()
}

fn first_error(script: &str) -> Error {
    parse(script).into_iter().find_map(|batch| batch.statements.err()).unwrap_or_else(|| panic!("accepted {script}"))
}

fn code(error: &Error) -> i32 {
    let ErrorKind::Sql(error) = error.kind() else { panic!("{error:?}") };
    error.code
}

/// The name of a statement's variant, with `?` before what is unmodelled.
fn label(statement: &Statement) -> String {
    let debug = match &statement.kind {
        StatementKind::Unmodelled(what) => return format!("?{what}"),
        StatementKind::Ddl(ddl) => format!("{ddl:?}"),
        kind => format!("{kind:?}"),
    };
    debug.chars().take_while(char::is_ascii_alphabetic).collect()
}
