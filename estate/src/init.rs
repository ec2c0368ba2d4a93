//! Writes a first `sqlparity.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sqlparity_emulation::Language;
use sqlparity_harness::{Draft, InputError, Turn, check_replaceable, publish, unwritable};
use toml::Value;

use crate::config::{CONFIG_FILE, VERSION};
use crate::converter::{SQLGLOT_SCRIPT, sqlglot_table};
use crate::estate::{read_originals, slashed};
use crate::inventory::{Inventory, guess_dialect};

const SQLGLOT_FILE: &str = "convert_with_sqlglot.py";

const FURTHER_KEYS: &str = r#"# The objects that are used from outside. What they do not reach is dead code, and is left out of the rates.
# entry_points = ["dbo.nightly_load", "reports/*"]
# exclude = ["scratch/*"]

# [set]
# collation = "Latin1_General_CS_AS"

# [variables]
# database = "sales"

# The keys of a case.toml, for the objects that match a glob.
# [object."dbo.load_*"]
# ignore = ["loaded_at"]
"#;

/// What the user asked for. Paths are from the working folder, where the file goes.
pub struct Init {
    pub originals: PathBuf,
    /// `None` to tell from the files.
    pub from: Option<Language>,
    pub to: &'static str,
    pub conversions: Origin,
}

/// Where the conversions are to come from.
pub enum Origin {
    Sqlglot,
    Folder(PathBuf),
    /// A program and its arguments, for one file at a time.
    Command(Vec<String>),
}

impl Init {
    /// Says what it found and wrote. It replaces no file.
    pub fn write(&self) -> Result<String, InputError> {
        let path = Path::new(CONFIG_FILE);
        let _turn = Turn::beside(path);
        if path.symlink_metadata().is_ok() {
            return Err(InputError::in_file(path, "it exists already: edit it, or delete it to start again"));
        }
        let converted = if let Origin::Folder(folder) = &self.conversions { Some(folder.as_path()) } else { None };
        let files =
            read_originals(&self.originals, converted.into_iter().chain([sqlparity_harness::DEFAULT_OUT.as_ref()]))?;
        let from = self.from.unwrap_or_else(|| guess_dialect(&files).into());
        let draft = |path: &Path, text: &str| Draft::durable(path, text.as_bytes()).map_err(|it| unwritable(path, it));
        let mut drafts = vec![draft(path, &self.text(from)?)?];
        let mut written = CONFIG_FILE.to_owned();
        if matches!(self.conversions, Origin::Sqlglot) {
            check_replaceable(SQLGLOT_FILE.as_ref(), |present| present == SQLGLOT_SCRIPT)?;
            drafts.push(draft(SQLGLOT_FILE.as_ref(), SQLGLOT_SCRIPT)?);
            written += &format!(" and {SQLGLOT_FILE}, which needs `pip install sqlglot`");
        }
        publish(&drafts).map_err(|error| unwritable(path, error))?;
        Ok(format!(
            "found {} in {}\nwrote {written}\nto test the conversions to {}: sqlparity run",
            census(&Inventory::of(&files, from)),
            from.name(),
            self.to
        ))
    }

    fn text(&self, from: Language) -> Result<String, InputError> {
        let quoted = |path: &Path| Value::from(Some(slashed(path)).filter(|it| !it.is_empty()).unwrap_or(".".into()));
        let (key, table) = match &self.conversions {
            Origin::Sqlglot => (String::new(), format!("\n{}", sqlglot_table(SQLGLOT_FILE))),
            Origin::Folder(folder) if !folder.exists() => return Err(InputError::in_file(folder, "it does not exist")),
            Origin::Folder(folder) => (format!("converted = {}\n", quoted(folder)), String::new()),
            Origin::Command(words) => {
                (String::new(), format!("\n[converter]\ncommand = {}\n", Value::from(words.clone())))
            }
        };
        let (from, to, originals) = (from.name(), self.to, quoted(&self.originals));
        Ok(format!(
            "# `sqlparity run` tests each original against its conversion. Paths are relative to this file.\n\
             version = {VERSION}\nfrom = \"{from}\"\nto = \"{to}\"\noriginals = {originals}\n{key}\n{FURTHER_KEYS}{table}"
        ))
    }
}

/// As in "3 tables, 1 view".
fn census(inventory: &Inventory) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    inventory.objects.iter().for_each(|object| *counts.entry(object.kind).or_default() += 1);
    let counts = counts.iter().map(|(kind, &count)| {
        let ending = if kind.name().ends_with('x') { "es" } else { "s" };
        format!("{count} {}{}", kind.name(), if count == 1 { "" } else { ending })
    });
    Some(Vec::from_iter(counts).join(", ")).filter(|it| !it.is_empty()).unwrap_or("no object".into())
}
