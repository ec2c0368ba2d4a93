//! Any text as T-SQL or Fabric's SQL, with the commands of sqlcmd.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sqlparity_fuzz::{on_large_stack, run_text};

fuzz_target!(|text: &str| on_large_stack(|| run_text(&["tsql", "fabric"], text)));
