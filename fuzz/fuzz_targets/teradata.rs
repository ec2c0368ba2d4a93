//! Any text as Teradata's SQL or as a script for BTEQ, which may stand in a shell script.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sqlparity_fuzz::{on_large_stack, run_text};

fuzz_target!(|text: &str| on_large_stack(|| run_text(&["teradata", "bteq"], text)));
