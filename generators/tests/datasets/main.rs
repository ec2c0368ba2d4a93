//! The generator through its public interface. Every test is seeded, so it gives the same answer each time.

mod constraints;
mod coverage;
mod facts;
mod parts;
mod search;
mod shrinking;

use sqlparity_emulation::value::Value;
use sqlparity_emulation::{Dataset, Dialect, Outcome, Runner, Schema, Script, Settings, Source};
use sqlparity_generators::{Generator, Hints};

fn schema(ddl: &str) -> Schema {
    Schema::load(Dialect::Tsql, Settings::default(), &[Source::new("schema.sql", ddl)]).unwrap()
}

fn script(schema: &Schema, sql: &str) -> Script {
    let script = Script::new(schema, Source::new("script.sql", sql));
    assert_eq!((script.refusals(), script.unsupported()), (&[][..], &[][..]), "{sql}");
    script
}

fn generator(schema: &Schema, sql: &str) -> Generator {
    Generator::new(schema, &Hints::for_script(&script(schema, sql))).unwrap()
}

fn datasets(generator: &Generator, seed: u64, count: u64) -> impl Iterator<Item = Dataset> + use<> {
    let mut sampler = generator.sampler();
    (0..count).map(move |number| sampler.dataset(seed, number))
}

fn runner(schema: &Schema, sql: &str) -> Runner {
    Runner::new(&script(schema, sql))
}

fn returns_rows(outcome: &Outcome) -> bool {
    outcome.results.iter().any(|result| !result.rows.is_empty())
}

/// Each table as its rows, sorted: `1,a; 2,NULL`.
fn shown(data: &Dataset) -> Vec<String> {
    let table = |rows: &sqlparity_emulation::value::Rows| {
        let mut rows: Vec<String> =
            rows.iter().map(|row| row.iter().map(Value::to_string).collect::<Vec<_>>().join(",")).collect();
        rows.sort();
        rows.join("; ")
    };
    data.tables.iter().map(table).collect()
}
