//! What a real server's client printed for a calibration script.

#![allow(dead_code)]

#[path = "../../../harness/src/calibration/cell.rs"]
mod cell;
#[path = "../../../harness/src/calibration/transcript.rs"]
mod transcript;

use std::hint::black_box;

use cell::Kind;
use sqlparity_emulation::Dialect;
use transcript::Event;

pub fn read(text: &str) {
    for (_, event) in transcript::events(text).unwrap_or_default() {
        if let Event::Frame(_, row) = event {
            black_box(Dialect::ALL.map(|dialect| cell::decode(dialect, &row)));
        }
    }
    let cell = text.lines().next().unwrap_or_default();
    black_box([Kind::Number, Kind::Binary, Kind::ZonedTime, Kind::Zoned].map(|kind| kind.read(cell)));
}
