//! Any text as a script for one of Teradata's load utilities, with the records that it reads.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sqlparity_fuzz::{on_large_stack, run_text};

fuzz_target!(|text: &str| on_large_stack(|| run_text(&["fastload", "multiload", "tpt"], text)));
