//! What users stored with a release must open in every later one, so the files here are never edited.
//!
//! `wrong.sql` goes wrong only on a row that no search finds, and that each file holds. No server made the recording.
//! Baselines and sign-offs are in `tests/converters/version-1/`.

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

use support::{Sandbox, json};

#[test]
fn stored_data_is_replayed() {
    assert_eq!(verdict_with(&[]), "pass");
    assert_eq!(verdict_with(&[("sqlparity-out/halves/data.json", include_str!("counterexample-2.json"))]), "fail");
    assert_eq!(verdict_with(&[("halves.recording.json", include_str!("recording-1.json"))]), "fail");
}

fn verdict_with(stored: &[(&str, &str)]) -> serde_json::Value {
    let scripts = [
        ("schema.sql", include_str!("schema.sql")),
        ("halves.sql", include_str!("halves.sql")),
        ("wrong.sql", include_str!("wrong.sql")),
    ];
    let sandbox = Sandbox::with(&[&scripts, stored].concat());
    let diff = "diff --from tsql --to fabric --schema schema.sql halves.sql wrong.sql --trials 100";
    json(sandbox.command(diff)).1["verdict"].take()
}
