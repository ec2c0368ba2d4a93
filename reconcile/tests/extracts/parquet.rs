//! Parquet's types, against each other and against text.

use std::fs::File;
use std::sync::Arc;

use arrow::array::*;
use arrow::datatypes::{Float64Type, Int32Type, Int64Type};
use parquet::arrow::ArrowWriter;
use parquet::data_type::{self, DataType, Int96};
use parquet::file::metadata::KeyValue;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use sqlparity_emulation::Dialect::{Teradata, Tsql};
use sqlparity_reconcile::extract::Mismatch;

use crate::{Files, assert_refused};

impl Files {
    fn write_array(&self, name: &str, array: impl Array + 'static) -> &Self {
        let batch = RecordBatch::try_from_iter_with_nullable([("v", Arc::new(array) as ArrayRef, true)]).unwrap();
        let mut writer = ArrowWriter::try_new(File::create(self.path(name)).unwrap(), batch.schema(), None).unwrap();
        writer.write(&batch).unwrap();
        writer.close().unwrap();
        self
    }

    /// For what Arrow does not write.
    fn write_stored<T: DataType>(&self, name: &str, column: &str, values: &[T::T]) -> &Self {
        self.write_as_spark::<T>(name, &[], column, values)
    }

    /// With these notes of Spark's in the footer.
    fn write_as_spark<T: DataType>(&self, name: &str, notes: &[(&str, &str)], column: &str, values: &[T::T]) -> &Self {
        let schema = Arc::new(parse_message_type(&format!("message m {{ required {column}; }}")).unwrap());
        let mut file =
            SerializedFileWriter::new(File::create(self.path(name)).unwrap(), schema, Arc::default()).unwrap();
        for (key, value) in notes {
            file.append_key_value_metadata(KeyValue::new(format!("org.apache.spark.{key}"), value.to_string()));
        }
        let mut group = file.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<T>().write_batch(values, None, None).unwrap();
        column.close().unwrap();
        group.close().unwrap();
        file.close().unwrap();
        self
    }
}

/// Each side's cells, in one line.
fn both(left: impl Array + 'static, right: impl Array + 'static) -> [String; 2] {
    let files = Files::new();
    files.write_array("l", left).write_array("r", right).both("l", "r").unwrap().map(|rows| rows.join(" "))
}

fn decimals(units: &[i128], precision: u8, scale: i8) -> Decimal128Array {
    Decimal128Array::from(units.to_vec()).with_precision_and_scale(precision, scale).unwrap()
}

#[test]
fn numbers_meet_in_a_type_that_holds_both() {
    let most = 10i128.pow(38) - 1;
    assert_eq!(both(Int8Array::from(vec![Some(-1), None]), decimals(&[-100], 5, 2)), ["-1.00 ~", "-1.00"]);
    assert_eq!(both(Int32Array::from(vec![i32::MAX]), decimals(&[1], 2, 1)), ["2147483647.0", "0.1"]);
    assert_eq!(both(UInt64Array::from(vec![u64::MAX]), Int64Array::from(vec![-1])), ["18446744073709551615", "-1"]);
    assert_eq!(both(UInt32Array::from(vec![u32::MAX]), UInt8Array::from(vec![255])), ["4294967295", "255"]);
    assert_eq!(both(BooleanArray::from(vec![true, false]), Int16Array::from(vec![1, 0])), ["1 0"; 2]);
    assert_eq!(both(decimals(&[most], 38, 0), decimals(&[150], 38, 2)), [&most.to_string(), "1.5"]);
    assert_eq!(both(decimals(&[-150], 12, 2), decimals(&[-150], 30, 2)), ["-1.50"; 2]);
}

#[test]
fn an_exact_number_never_passes_through_a_float() {
    let (exact, float) = (decimals(&[9_000_000_000_000_000_010, 1], 20, 1), Float64Array::from(vec![9e17, 0.1]));
    assert_eq!(both(exact, float.clone()), ["900000000000000001 0.1", "900000000000000000 0.1"]);
    let files = Files::new();
    files.write_array("r", float).write("l.csv", "v\n0.10000000000000001\n900000000000000001\n");
    assert_refused(files.both("l.csv", "r"), "l.csv:3: column v", "more digits");
}

#[test]
fn floats_have_one_nan_and_one_zero() {
    let files = Files::new();
    let pair = files.write_array("l", Float32Array::from(vec![-0.0, -f32::NAN])).open("l", "l").unwrap();
    let batch = pair.left.parts[0].batches().unwrap().next().unwrap().unwrap();
    let bits = batch.column(0).as_primitive::<Float64Type>().values().iter().map(|it| it.to_bits());
    assert!(bits.eq([0, f64::NAN.to_bits()]));
}

#[test]
fn times_of_any_unit_keep_every_digit() {
    let last = TimestampMillisecondArray::from(vec![253_402_300_799_999]);
    let shown = ["9999-12-31 23:59:59.999", "1969-12-31 23:59:59.999999999"];
    assert_eq!(both(last, TimestampNanosecondArray::from(vec![-1]).with_timezone_utc()), shown);
    let times = both(Time32MillisecondArray::from(vec![1_500]), Time64MicrosecondArray::from(vec![1_500_000]));
    assert_eq!(times, ["00:00:01.5"; 2]);
}

#[test]
fn int96_reaches_from_year_1_to_9999() {
    let int96 = |day, nanos: u64| Int96::from(vec![nanos as u32, (nanos >> 32) as u32, day]);
    let files = Files::declaring(Tsql, "v DATETIME2(7)");
    let ends = ["0001-01-01 00:00:00.0000001", "9999-12-31 23:59:59.9999999"];
    files.write_stored::<data_type::Int96Type>(
        "r",
        "int96 v",
        &[int96(1_721_426, 100), int96(5_373_484, 86_399_999_999_900)],
    );
    assert_eq!(files.write("l.csv", format!("v\n{}", ends.join("\n"))).both("l.csv", "r").unwrap(), [ends; 2]);
}

/// The stored numbers are those that Spark 4.3 writes for these dates.
#[test]
fn sparks_legacy_calendar_is_read_as_spark_reads_it() {
    let (files, days) = (Files::new(), [-719_164, -682_887, -354_279, -141_428, -141_427]);
    let dates = ["0001-01-01", "0100-04-28", "1000-01-02", "1582-10-04", "1582-10-15"];
    let legacy = |zone| [("version", "4.3.0"), ("legacyDateTime", ""), ("legacyINT96", ""), ("timeZone", zone)];
    let read = || files.both("l", "l").map(|[left, _]| left);
    for notes in [&legacy("Asia/Tokyo")[..], &[("version", "2.4.8")]] {
        files.write_as_spark::<data_type::Int32Type>("l", notes, "int32 v (DATE)", &days);
        assert_eq!(read().unwrap(), dates);
    }
    files.write_as_spark::<data_type::Int32Type>("l", &[("version", "4.3.0")], "int32 v (DATE)", &[-719_162]);
    assert_eq!(read().unwrap(), dates[..1]);

    let micros = days.map(|day| i64::from(day) * 86_400_000_000 + 1_000_000);
    let int96 = days.map(|day| Int96::from(vec![1_000_000_000, 0, (day + 2_440_588) as u32]));
    files.write_as_spark::<data_type::Int64Type>("l", &legacy("UTC"), "int64 v (TIMESTAMP_MICROS)", &micros);
    files.write_as_spark::<data_type::Int96Type>("r", &legacy("Etc/UTC"), "int96 v", &int96);
    assert_eq!(files.both("l", "r").unwrap(), [(); 2].map(|()| dates.map(|date| format!("{date} 00:00:01"))));
    files.write_as_spark::<data_type::Int96Type>("l", &legacy("Asia/Tokyo"), "int96 v", &int96);
    assert_refused(read(), "l: column v", "CORRECTED");
}

#[test]
fn a_footer_that_miscounts_its_rows_is_refused() {
    let files = Files::new();
    files.write_stored::<data_type::Int32Type>("l", "int32 v", &[7; 21]);
    // In the footer, the total comes just before the list of row groups.
    let (mut bytes, total) = (std::fs::read(files.path("l")).unwrap(), [0x16, 2 * 21, 0x19, 0x1C]);
    let at = bytes.windows(total.len()).position(|it| it == total).unwrap();
    bytes[at + 1] = 0;
    assert_refused(files.write("l", bytes).open("l", "l"), "l", "how many rows");
}

#[test]
fn an_offset_counts_unless_one_side_holds_instants() {
    let files = Files::declaring(Tsql, "v DATETIMEOFFSET");
    let eight = || TimestampMicrosecondArray::from(vec![8 * 3_600_000_000]);
    files.write("l.csv", "v\n1970-01-01 10:00:00 +02:00\n");
    files.write_array("instant", eight().with_timezone_utc()).write_array("local", eight());
    files.write_array("text", StringArray::from(vec!["1970-01-01T10:00:00+02:00"]));
    assert_eq!(files.both("l.csv", "instant").unwrap(), [["1970-01-01 08:00:00"]; 2]);
    assert!(files.open("l.csv", "instant").unwrap().notes[0].contains("only the instants"));
    assert_eq!(files.both("l.csv", "local").unwrap(), [["1970-01-01 10:00:00+02:00"], ["1970-01-01 08:00:00+00:00"]]);
    assert_eq!(files.both("l.csv", "text").unwrap(), [["1970-01-01 10:00:00+02:00"]; 2]);
}

#[test]
fn uuids_and_intervals_are_read_from_their_bytes() {
    type Fixed = data_type::FixedLenByteArrayType;
    let files = Files::new();
    files.write_stored::<Fixed>("l", "fixed_len_byte_array(16) v (UUID)", &[Vec::from_iter(0..16).into()]);
    files.write_array("r", StringArray::from(vec!["00010203-0405-0607-0809-0a0b0c0d0e0f"]));
    assert_eq!(files.both("l", "r").unwrap(), [["00010203-0405-0607-0809-0A0B0C0D0E0F"]; 2]);

    let files = Files::declaring(Teradata, "v INTERVAL YEAR TO MONTH");
    let months = [14u32, 0, 0].map(u32::to_le_bytes).concat();
    files.write_stored::<Fixed>("l", "fixed_len_byte_array(12) v (INTERVAL)", &[months.into()]);
    assert_eq!(files.write("r.csv", "v\n1-02\n").both("l", "r.csv").unwrap(), [["1-02"]; 2]);
}

#[test]
fn how_text_and_bytes_are_stored_does_not_matter() {
    let dictionary = DictionaryArray::<Int32Type>::from_iter([Some("a "), None]);
    assert_eq!(both(dictionary, LargeStringArray::from(vec![Some("a "), None])), ["a  ~"; 2]);
    let fixed = FixedSizeBinaryArray::try_from_iter([[0xAB, 1]].iter()).unwrap();
    assert_eq!(both(fixed, BinaryArray::from_vec(vec![&[0xAB, 1]])), ["0xAB01"; 2]);
    assert_eq!(both(NullArray::new(1), Date32Array::from(vec![0])), ["~", "1970-01-01"]);
}

#[test]
fn nested_values_are_compared_whole_or_refused() {
    let narrow = ListArray::from_iter_primitive::<Int32Type, _, _>([Some(vec![Some(1), None]), Some(vec![]), None]);
    let wide = ListArray::from_iter_primitive::<Int64Type, _, _>([Some(vec![None, Some(1)])]);
    assert_eq!(both(narrow, wide.clone()), ["[1, NULL] [] ~", "[NULL, 1]"]);
    let files = Files::new();
    files.write_array("l", wide).write("r.csv", "v\n[1]\n");
    assert_refused(files.open("l", "r.csv"), "r.csv: column v", "ignore the column");
}

#[test]
fn text_takes_the_types_of_the_other_side() {
    let files = Files::new();
    files.write_array("r", decimals(&[410], 5, 2));
    assert_eq!(files.write("l.csv", "V\n4.1\n").both("l.csv", "r").unwrap(), [["4.10"]; 2]);
    assert_refused(files.write("l.csv", "V\n4.101\n").both("l.csv", "r"), "l.csv:2: column V", "the other side's type");
}

#[test]
fn another_family_is_a_mismatch() {
    let files = Files::new();
    files.write_array("l", Int32Array::from(vec![1])).write_array("r", StringArray::from(vec!["1"]));
    let mismatch = Mismatch::Types { name: "v".into(), left: "int32".into(), right: "string".into() };
    assert_eq!(files.open("l", "r").unwrap().mismatches, [mismatch]);
    assert_refused(files.write("r.parquet", "PAR1").open("l", "r.parquet"), "r.parquet", "not a whole Parquet file");
}
