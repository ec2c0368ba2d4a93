//! Tests every object of a folder of SQL against its conversion, and tells what a change to the converter did.
//!
//! [`Config`] is a `sqlparity.toml`. [`Estate::open`] takes the [`inventory`] of its originals, reads or makes their
//! conversions, and pairs the two. [`Estate::run`] gives the record from which every report is rendered.

pub mod baseline;
mod config;
pub mod converter;
mod estate;
mod init;
pub mod inventory;
mod pairing;
mod run;
mod scan;
pub mod sign_off;
mod stored;
mod variables;

pub use config::{CONFIG_FILE, Config, Conversions, Pattern};
pub use estate::{Converting, Estate, convert};
pub use init::{Init, Origin};
pub use run::{Options, Selection, Share};
pub use scan::scan;
pub use variables::Variables;
