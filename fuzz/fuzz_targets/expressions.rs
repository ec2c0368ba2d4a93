//! Generated expressions: the functions and casts, and the parsers that they run on text.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sqlparity_fuzz::{Expression, on_large_stack};

fuzz_target!(|script: Expression| on_large_stack(|| script.0.run()));
