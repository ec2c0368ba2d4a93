//! Runs any text as a script, in an empty database.

use std::hint::black_box;

use sqlparity_emulation::{Inspector, Language, Schema, Script, Settings, Source, syntax};

use crate::exercise::exercise;

/// Reads the text in one of these languages: that which a line `-- language: NAME` names, or else the first.
///
/// As in a conformance script, a line `-- set: NAME=VALUE` gives a setting, and each line that starts with `--` and
/// three spaces is a record of the files that it loads.
pub fn run_text(languages: &[&str], text: &str) {
    let after = |prefix| text.lines().filter_map(move |line| line.strip_prefix(prefix));
    let name = after("-- language: ").find(|name| languages.contains(name)).unwrap_or(languages[0]);
    let Language { dialect, client } = Language::named(name).expect("a target lists only real languages");
    let mut settings = Settings::default();
    for (name, value) in after("-- set: ").filter_map(|setting| setting.split_once('=')) {
        drop(settings.set(name, value));
    }
    let records = String::from_iter(after("--   ").flat_map(|record| [record, "\n"]));

    let mut source = Source::new("script", text).read_by(client);
    source.set_variable("given", "dbo").expect("a plain name and value");
    source.add_file(None, Source::new("run", &records).read_by(client));
    let empty = Schema::load(dialect, settings, &[]).expect("no DDL cannot fail");
    let outcomes = exercise(&Script::new(&empty, source.clone()), &records);

    black_box((Script::definitions(&empty, &source), syntax::literals(text), syntax::counted_queries(&source)));
    black_box(Inspector::new(dialect, [].into_iter()).inspect(syntax::parse(dialect, &source).iter()));
    // DDL always has a whole tank of fuel, which would be slow to use up.
    if outcomes.first.halt.is_none() && outcomes.first.errors.is_empty() {
        black_box(Schema::load(dialect, settings, &[source]).is_ok());
    }
}
