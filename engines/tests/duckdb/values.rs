//! Result types, and the clock.

use sqlparity_emulation::value::{Family, Value};

use super::*;

#[test]
fn each_type_has_its_name_family_and_value() {
    use Family::*;
    let cases = [
        ("true", "boolean", Number, "1"),
        ("(-128)::TINYINT", "tinyint", Number, "-128"),
        ("255::UTINYINT", "utinyint", Number, "255"),
        ("18446744073709551615::UBIGINT", "ubigint", Number, "18446744073709551615"),
        ("sum(7)", "hugeint", Number, "7"),
        ("'-123456789012345678901234567890'::BIGNUM", "bignum", Number, "-123456789012345678901234567890"),
        ("-0.50::DECIMAL(4,2)", "decimal(4,2)", Number, "-0.50"),
        ("0.1::FLOAT", "float", Number, "0.10000000149011612"),
        ("-1 / 0", "double", Number, "-inf"),
        ("'nan'::DOUBLE", "double", Number, "NaN"),
        ("NULL::INTEGER", "integer", Number, "NULL"),
        ("'é😀 '", "varchar", Text, "é😀 "),
        ("'b'::ENUM('a', 'b')", "enum", Text, "b"),
        ("'[1]'::JSON", "json", Text, "[1]"),
        ("'00112233-4455-6677-8899-aabbccddeeff'::UUID", "uuid", Text, "00112233-4455-6677-8899-AABBCCDDEEFF"),
        (r"'\xAB\x00'::BLOB", "blob", Binary, "0xAB00"),
        ("DATE '0001-01-01'", "date", Date, "0001-01-01"),
        ("TIME '24:00:00'", "time", Time, "24:00:00"),
        ("'01:02:03.1234567'::TIME_NS", "time_ns", Time, "01:02:03.1234567"),
        ("TIMETZ '01:02:03.5-05:30'", "time with time zone", Time, "01:02:03.5-05:30"),
        ("TIMESTAMP '9999-12-31 23:59:59.999999'", "timestamp", Timestamp, "9999-12-31 23:59:59.999999"),
        ("'1969-12-31 23:59:59'::TIMESTAMP_S", "timestamp_s", Timestamp, "1969-12-31 23:59:59"),
        ("'1969-12-31 23:59:59.5'::TIMESTAMP_MS", "timestamp_ms", Timestamp, "1969-12-31 23:59:59.5"),
        ("'2024-01-01 00:00:00.1234567'::TIMESTAMP_NS", "timestamp_ns", Timestamp, "2024-01-01 00:00:00.1234567"),
        ("TIMESTAMPTZ '2024-01-01 05:30:00+05:30'", "timestamp with time zone", Timestamp, "2024-01-01 00:00:00+00:00"),
        (
            "'2024-01-01 01:00:00.1234567+01'::TIMESTAMPTZ_NS",
            "timestamptz_ns",
            Timestamp,
            "2024-01-01 00:00:00.1234567+00:00",
        ),
        ("INTERVAL 1 DAY", "interval", Interval, "1 00:00:00"),
        ("[1, NULL]", "integer[]", Other, "[1, NULL]"),
        ("{'a': [true]}", "struct(a boolean[])", Other, "{'a': [1]}"),
    ];
    let outcome = exec(&cases.map(|(expression, ..)| format!("SELECT {expression};")).concat());
    assert_eq!((outcome.results.len(), outcome.errors, outcome.halt), (cases.len(), vec![], None));
    for ((expression, type_name, family, cell), result) in cases.into_iter().zip(outcome.results) {
        let found = (result.columns[0].type_name.as_str(), result.columns[0].family, shown(&result.rows));
        assert_eq!(found, (type_name, family, cell.to_owned()), "{expression}");
    }
}

#[test]
fn what_no_source_can_hold_is_the_text_that_duckdb_prints() {
    let expressions = [
        "'-170141183460469231731687303715884105728'::HUGEINT",
        "'340282366920938463463374607431768211455'::UHUGEINT",
        "DATE '10000-01-01'",
        "DATE '5881580-07-10'",
        "DATE '0001-01-01' - 1",
        "DATE '-infinity'",
        "TIMESTAMP 'infinity'",
        "TIMESTAMP '0044-03-15 (BC) 12:00:00.25'",
        "'2024-01-01 00:00:00.123456789'::TIMESTAMP_NS",
        "INTERVAL '14 months -2 days -25 hours 0.5 seconds'",
        "'01011'::BIT",
        "[[1.50], [], NULL]",
        "[1, 2]::INTEGER[2]",
        "MAP {1: 'a', 2: NULL}",
        "{'a': 1, 'b': {'c': DATE '2024-02-29'}}",
        "union_value(n := 2)::UNION(t VARCHAR, n INTEGER)",
    ];
    let outcome = exec(&expressions.map(|it| format!("SELECT x, x::VARCHAR FROM (SELECT {it} AS x);")).concat());
    assert_eq!((outcome.results.len(), outcome.errors, outcome.halt), (expressions.len(), vec![], None));
    for result in outcome.results {
        assert_eq!(result.rows.row(0)[0], result.rows.row(0)[1]);
    }
}

#[test]
fn every_type_that_duckdb_tests_itself_with_is_read_or_halts() {
    let columns = exec("SELECT column_name FROM (DESCRIBE FROM test_all_types())").results.remove(0).rows;
    let job = |column: &Value| job("", "", &format!("SELECT \"{column}\" FROM test_all_types()"));
    let unread = columns.iter().filter(|row| run(&job(&row[0])).unwrap().halt.is_some());
    assert_eq!(Vec::from_iter(unread.map(|row| row[0].to_string())), [""; 0]);
}

#[test]
fn a_column_without_a_name_keeps_the_one_that_duckdb_invents() {
    assert_eq!(exec("SELECT count(*)").results[0].columns[0].name, "count_star()");
}

#[test]
fn the_clock_is_frozen_in_the_time_zone_of_the_settings() {
    let mut settings = Settings::default();
    settings.set("clock", "2021-07-01 00:30:00").unwrap();
    settings.set("time_zone", "Asia/Kolkata").unwrap();
    let instant = "2021-07-01 00:30:00+05:30";
    for (expression, expected) in [
        ("now()", instant),
        ("current_timestamp", instant),
        ("get_current_timestamp()", instant),
        ("transaction_timestamp()", instant),
        ("ago(INTERVAL 1 HOUR)", "2021-06-30 23:30:00+05:30"),
        ("current_date, current_date(), today()", "2021-07-01|2021-07-01|2021-07-01"),
        ("localtimestamp, current_localtimestamp()", "2021-07-01 00:30:00|2021-07-01 00:30:00"),
        ("localtime, current_time", "00:30:00|00:30:00+05:30"),
        ("age(TIMESTAMP '2020-06-01'), age(DATE '2020-01-03', DATE '2020-01-01')", "1-01|2 00:00:00"),
    ] {
        let outcome = DUCKDB.exec(&Source::new("", &format!("SELECT {expression}")), &settings).unwrap();
        assert_eq!(answer(&outcome), expected, "{expression}");
    }
}

#[test]
fn defaults_and_views_see_the_frozen_clock() {
    let ddl = "CREATE TABLE t (made TIMESTAMP DEFAULT current_timestamp); CREATE VIEW v AS SELECT today()";
    let outcome = run(&job("", ddl, "INSERT INTO t DEFAULT VALUES; FROM t, v")).unwrap();
    assert_eq!(answer(&outcome), "2024-02-29 13:15:30|2024-02-29");
}

#[test]
fn a_type_that_the_client_cannot_read_is_no_fault_of_the_scripts() {
    for script in ["SELECT 1::VARIANT", "SELECT get_type(1)"] {
        let outcome = exec(script);
        assert!(outcome.halt.is_some() && outcome.errors.is_empty(), "{outcome:?}");
    }
}
