//! The names of the engines.

use sqlparity_emulation::Language;

/// Each is also a cargo feature, which this build may lack.
const REAL: [(&str, bool); 4] = [
    ("duckdb", cfg!(feature = "duckdb")),
    ("datafusion", cfg!(feature = "datafusion")),
    ("databricks", cfg!(feature = "databricks")),
    ("odbc", cfg!(feature = "odbc")),
];

/// The engines of this build, emulated and real. Any can run a conversion.
pub fn engines() -> impl Iterator<Item = &'static str> {
    sources().chain(REAL.into_iter().filter_map(|(name, built)| built.then_some(name)))
}

/// The emulated engines, which can run an original too.
pub fn sources() -> impl Iterator<Item = &'static str> {
    Language::ALL.into_iter().map(Language::name)
}

/// The one of [`engines`] that has this name, in any case, or else a message that lists them.
pub fn engine(name: &str) -> Result<&'static str, String> {
    engines().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| absent(name, engines()))
}

/// The same for [`sources`]. An original must be emulated, since only an emulator can tell what SQL leaves open.
pub fn source(name: &str) -> Result<Language, String> {
    Language::named(name).ok_or_else(|| absent(name, sources()))
}

fn absent(name: &str, available: impl IntoIterator<Item = &'static str>) -> String {
    let problem = match REAL.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, true)) => "this dialect can only be a target".into(),
        Some((feature, false)) => format!("this build lacks the {feature} feature"),
        None => "there is no such dialect".into(),
    };
    format!("{problem}. Available here: {}", Vec::from_iter(available).join(", "))
}
