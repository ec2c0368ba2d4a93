//! Generated scripts: the binder and the executor.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sqlparity_fuzz::{Statements, on_large_stack};

fuzz_target!(|script: Statements| on_large_stack(|| script.0.run()));
