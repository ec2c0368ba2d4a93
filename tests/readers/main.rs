//! Files as people save them, and files past a limit, through the binary.

#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "each test binary uses a part of it")]
mod support;

#[cfg(target_os = "linux")]
mod limits;
mod saved;
