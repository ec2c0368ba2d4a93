//! Folders of parts, of partitions and of tables.

use sqlparity_reconcile::extract::tables;

use crate::{Files, assert_refused};

fn table_names(files: &Files) -> Result<Vec<String>, String> {
    let tables = tables(&files.path("l"), &files.path("r")).map_err(|error| files.message(error))?;
    let sides = |left: bool, right: bool| ["", " right", " left", ""][usize::from(left) * 2 + usize::from(right)];
    Ok(tables.iter().map(|it| it.name.clone() + sides(it.left.is_some(), it.right.is_some())).collect())
}

#[test]
fn partitions_give_their_values_to_their_rows() {
    let files = Files::new();
    files.write("l/_SUCCESS", "").write("l/.part-0.crc", "x").write("l/_temporary/0/part-9.csv", "id\n9\n");
    files.write("l/k=__HIVE_DEFAULT_PARTITION__/part-0.csv", "id\n1\n").write("l/k=a%3Ab%/000000_0", "ID\n2\n");
    files.write("r/part-0.csv", "k,id\n,1\n").write("r/part-1.csv", "id,k\n2,a:b%\n").write("r/part-2.csv", "");
    assert_eq!(table_names(&files).unwrap(), ["l"]);
    assert_eq!(files.both("l", "r").unwrap(), [["1|~", "2|a:b%"]; 2]);
}

#[test]
fn files_that_count_from_zero_are_parts() {
    let files = Files::new();
    files.write("l/sale-00000.csv", "").write("r/sale-00000.csv", "");
    assert_eq!(table_names(&files).unwrap(), ["l"]);
}

#[test]
fn parts_must_have_the_same_columns() {
    let files = Files::new();
    files.write("l/part-0.csv", "a,b\n").write("l/part-1.csv", "a\n");
    assert_refused(files.open("l", "l"), "l/part-1.csv: column b", "not parts of one table");
}

#[test]
fn tables_pair_by_name() {
    let files = Files::new();
    for name in ["l/dbo.Order Lines.csv", "l/sale_2023.csv", "l/manifest.json", "l/load.teradata.tpt", "l/buyer.csv"] {
        files.write(name, "");
    }
    for name in ["r/order_lines/part-0.parquet", "r/BUYER.snappy.parquet", "r/sale_2024.csv"] {
        files.write(name, "");
    }
    assert_eq!(table_names(&files).unwrap(), ["buyer", "dbo.Order Lines", "sale_2023 left", "sale_2024 right"]);
    files.write("l/buyer.parquet", "");
    assert_refused(table_names(&files), "l", "two extracts of the table buyer");
}

#[test]
fn the_files_of_a_delta_or_iceberg_table_are_not_its_rows() {
    for (log, format) in [("l/_delta_log/0.json", "Delta"), ("l/metadata/v1.metadata.json", "Iceberg")] {
        let files = Files::new();
        files.write(log, "{}").write("l/part-0.parquet", "").write("r.csv", "");
        assert_refused(files.open("l", "r.csv"), "l", format);
    }
}

#[test]
fn a_file_that_databricks_has_not_committed_or_has_replaced_is_refused() {
    let files = Files::new();
    files.write("l/_started_1", "").write("l/part-0-tid-1-a.csv", "id\n1\n");
    assert_refused(files.open("l", "l"), "l/part-0-tid-1-a.csv", "never committed");
    files.write("l/_committed_1", r#"{"added":["part-0-tid-1-a.csv"],"removed":[]}"#);
    assert_eq!(files.both("l", "l").unwrap(), [["1"]; 2]);
    files.write("l/_started_2", "").write("l/part-0-tid-2-b.csv", "id\n2\n");
    files.write("l/_committed_2", r#"{"added":["part-0-tid-2-b.csv"],"removed":["part-0-tid-1-a.csv"]}"#);
    assert_refused(files.open("l", "l"), "l/part-0-tid-1-a.csv", "replaced");
}
