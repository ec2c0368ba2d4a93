//! Any text, given to each reader outside the emulator.
//!
//! Those that their crates keep private, or behind an engine's feature, are compiled here from their own files.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../../engines/src/databricks/script/mod.rs"]
mod bridge;
mod calibration;
mod odbc;
mod templates;

use std::hint::black_box;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use sqlparity_emulation::value::Type;
use sqlparity_emulation::{Dialect, Schema, Settings, Source};
// The borrowed files look for these modules, and for `saved`, at the crate's root.
use sqlparity_engines::{creation, driven, script};
use sqlparity_estate::inventory::{self, Inventory, TextFile};
use sqlparity_fuzz::on_large_stack;
use sqlparity_harness as saved;

fuzz_target!(|text: &str| on_large_stack(|| read_all(text)));

fn read_all(text: &str) {
    let source = Source::new("script", text);
    split(&source);
    take_inventory(text);
    bridge_to_spark(&source);
    odbc::guard(&source);
    calibration::read(text);
    let first_line = text.lines().next().unwrap_or_default();
    read_saved_cell(first_line);
    templates::fill(first_line);
}

fn split(source: &Source) {
    for statement in script::split(source) {
        black_box(creation::Creation::of(&statement).map(|made| made.drop_sql()));
        black_box((statement.fills("t"), statement.may_change("t"), statement.creates_table("t")));
        black_box((statement.with_constraint("CHECK (false)"), statement.defines_macro("m")));
        black_box((driven::Reach::of(&statement), statement.span_at(statement.text.len() / 2, 3)));
        if let script::Kind::Export(to) = statement.kind {
            black_box(statement.exported_query(to));
        }
    }
}

/// A form feed starts another file.
fn take_inventory(text: &str) {
    let file = |(number, text): (usize, &str)| TextFile { path: format!("{number}.sql"), text: Ok(text.into()) };
    let files = Vec::from_iter(text.splitn(4, '\x0c').enumerate().map(file));
    let inventory = Inventory::of(&files, inventory::guess_dialect(&files).into());
    for id in 0..inventory.objects.len() {
        black_box((inventory.source(id), inventory.text(id), inventory.ddl(id), inventory.upstream(id)));
    }
}

fn bridge_to_spark(source: &Source) {
    let (statements, mut bridge) = (bridge::split(source).unwrap_or_default(), bridge::Bridge::new(false));
    for statement in &statements {
        black_box((bridge::reach(statement), bridge.execute(statement, &mut |_| Ok(Vec::new())).is_ok()));
    }
    black_box(bridge.end_session());
}

fn read_saved_cell(text: &str) {
    static TYPES: LazyLock<Vec<Type>> = LazyLock::new(|| {
        let ddl = "CREATE TABLE t (a INT, b NUMBER, c FLOAT, d VARBYTE(9), e DATE, f TIME, g TIME WITH TIME ZONE,
            h TIMESTAMP(3), i TIMESTAMP WITH TIME ZONE, j INTERVAL YEAR(4) TO MONTH, k INTERVAL DAY(4) TO SECOND,
            l INTERVAL HOUR, m INTERVAL SECOND, n PERIOD(DATE), o PERIOD(TIMESTAMP WITH TIME ZONE))";
        let schema = Schema::load(Dialect::Teradata, Settings::default(), &[Source::new("schema", ddl)]);
        schema.expect("a valid schema").tables()[0].columns.iter().map(|column| column.ty).collect()
    });
    for &ty in TYPES.iter() {
        black_box(saved::parse_cell(ty, text).map(|(_, value)| value.to_string()));
    }
}
