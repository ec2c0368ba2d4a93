//! The `sqlparity.toml` format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use schemars::JsonSchema;
use serde::Deserialize;
use sqlparity_emulation::Language;
use sqlparity_emulation::source::Source;
use sqlparity_harness::{Case, Content, InputError, Reader, Tuning, line_at, read_text};
use toml::Spanned;

use crate::converter::Converter;
use crate::variables::Variables;

pub const CONFIG_FILE: &str = "sqlparity.toml";
pub(crate) const VERSION: u32 = 1;

/// What an estate is made of, and how it is tested.
pub struct Config {
    /// The file itself. The other paths were written relative to its folder, and are joined to it here.
    pub path: PathBuf,
    pub from: Language,
    /// The target engine's name.
    pub to: String,
    /// A folder or a zip.
    pub originals: PathBuf,
    pub conversions: Conversions,
    /// The objects that are used from outside. If there are any, what they do not reach is dead code.
    pub entry_points: Vec<Pattern>,
    /// Objects that are not tested, though others may use them.
    pub exclude: Vec<Pattern>,
    /// Those at the top of the file, by which objects are paired.
    pub variables: Variables,
    text: String,
    tuning: Tuning,
    /// In the order in which they are written.
    overrides: Vec<(Pattern, Tuning)>,
}

/// Where the conversions come from.
pub enum Conversions {
    /// A folder or a zip.
    Folder(PathBuf),
    Converter(Converter),
}

/// A glob for objects' names or files. It ignores case.
#[derive(Clone, Debug)]
pub struct Pattern {
    matcher: GlobMatcher,
    /// Its line, if it is from the file.
    line: Option<u32>,
}

/// An estate: a folder of SQL, and its conversions. Paths are relative to this file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "sqlparity.toml")]
struct ConfigFile {
    /// The version of this format.
    #[schemars(with = "u32", range(min = VERSION, max = VERSION))]
    version: Spanned<u32>,
    /// The originals' dialect, such as `tsql` or `teradata`.
    #[schemars(with = "String")]
    from: Spanned<String>,
    /// The conversions' dialect, such as `duckdb`, `fabric` or `databricks`.
    to: String,
    /// A folder or zip of the originals.
    originals: PathBuf,
    /// A folder or zip of the conversions. Give this or `converter`.
    #[schemars(with = "Option<PathBuf>")]
    converted: Option<Spanned<PathBuf>>,
    converter: Option<Converter>,
    /// Globs for the objects that are used from outside. What they do not reach is dead code.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    entry_points: Vec<Spanned<String>>,
    /// Globs for the objects that are not tested.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    exclude: Vec<Spanned<String>>,
    /// How the objects that match a glob are tested.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Tuning>")]
    object: BTreeMap<Spanned<String>, Tuning>,
}

impl Config {
    /// The file that `path` is, or that it holds if it is a folder.
    pub fn find(path: &Path) -> Option<PathBuf> {
        let file = if path.ends_with(CONFIG_FILE) || path.is_file() { path.into() } else { path.join(CONFIG_FILE) };
        let is_config =
            file.is_file() && file.extension().is_some_and(|it| it == "toml") && !file.ends_with("case.toml");
        is_config.then(|| file.strip_prefix(".").map_or(file.clone(), PathBuf::from))
    }

    /// Reads the file, or the one in a folder.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let absent = || InputError::in_file(path, format!("found no {CONFIG_FILE}: `sqlparity init` writes one"));
        let path = Self::find(path).ok_or_else(absent)?;
        let text = read_text(&path, Content::Configuration)?;
        let reader = Reader { path: &path, text: &text };
        let (file, tuning): (ConfigFile, _) = reader.read_with_tuning()?;
        if *file.version.get_ref() != VERSION {
            return Err(reader.error(file.version.span(), format!("this release reads only version {VERSION}")));
        }
        let conversions = match (file.converted, file.converter) {
            (Some(folder), None) => Conversions::Folder(reader.beside(folder.get_ref())),
            (None, Some(converter)) => Conversions::Converter(converter),
            (Some(folder), Some(_)) => {
                return Err(reader.error(folder.span(), "use either `converted` or [converter], not both"));
            }
            (None, None) => return Err(InputError::in_file(&path, "name a `converted` folder, or a [converter]")),
        };
        let pattern = |glob: &Spanned<String>| match glob.get_ref().parse::<Pattern>() {
            Ok(pattern) => Ok(Pattern { line: Some(line_at(&text, glob.span().start)), ..pattern }),
            Err(cause) => Err(reader.error(glob.span(), cause)),
        };
        let mut overrides = Vec::new();
        for (glob, tuning) in file.object {
            overrides.push((pattern(&glob)?, tuning));
        }
        overrides.sort_by_key(|(pattern, _)| pattern.line);
        let config = Self {
            from: reader.language(&file.from)?,
            to: file.to.to_lowercase(),
            originals: reader.beside(&file.originals),
            conversions,
            entry_points: file.entry_points.iter().map(pattern).collect::<Result<_, _>>()?,
            exclude: file.exclude.iter().map(pattern).collect::<Result<_, _>>()?,
            variables: Variables(tuning.variables().map(|(name, value)| (name.into(), value)).collect()),
            tuning,
            overrides,
            path,
            text,
        };
        // A bad setting is the file's fault, and not that of each object.
        for tuning in config.overrides.iter().map(|(_, tuning)| tuning).chain([&config.tuning]) {
            let mut blank = Case::new(config.from, Vec::new(), Source::new("", ""), Source::new("", ""));
            config.reader().tune(&mut blank, tuning)?;
        }
        Ok(config)
    }

    /// The file's folder. It is empty for the working folder.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The JSON schema of the file, for editors.
    pub fn json_schema() -> String {
        let mut schema = schemars::schema_for!(ConfigFile).to_value();
        if let Some(shared) = schema["$defs"]["Tuning"]["properties"].as_object().cloned() {
            shared.into_iter().for_each(|(key, value)| schema["properties"][key] = value);
        }
        format!("{schema:#}\n")
    }

    /// What the top of the file says, for every object.
    pub(crate) fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub(crate) fn overrides(&self) -> &[(Pattern, Tuning)] {
        &self.overrides
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { path: &self.path, text: &self.text }
    }

    /// Refuses a pattern that `is_used` does not accept, since it would be passed over in silence.
    pub(crate) fn check_patterns(&self, is_used: impl Fn(&Pattern) -> bool) -> Result<(), InputError> {
        let mut patterns = self.entry_points.iter().chain(&self.exclude).chain(self.overrides.iter().map(|it| &it.0));
        patterns.find(|pattern| !is_used(pattern)).map_or(Ok(()), |pattern| {
            let has_backslash = pattern.to_string().contains(|it: char| it == '\\' || it.is_control());
            let fix = if has_backslash { "in a glob, write / between folders" } else { "`sqlparity scan` lists them" };
            let cause = format!("no object's name or file matches \"{pattern}\": {fix}");
            Err(InputError { line: pattern.line, ..InputError::in_file(&self.path, cause) })
        })
    }
}

impl Pattern {
    /// One in which no character is a wildcard.
    pub fn literal(name: &str) -> Self {
        let escaped = String::from_iter(name.chars().flat_map(|it| ['\\', it]));
        let glob = GlobBuilder::new(&escaped).case_insensitive(true).backslash_escape(true).build();
        Self { matcher: glob.expect("every character is escaped").compile_matcher(), line: None }
    }

    pub fn matches(&self, name: &str) -> bool {
        self.matcher.is_match(name) || self.matcher.glob().glob().eq_ignore_ascii_case(name)
    }
}

impl std::str::FromStr for Pattern {
    type Err = String;

    fn from_str(glob: &str) -> Result<Self, String> {
        let glob = GlobBuilder::new(glob).case_insensitive(true).build().map_err(|error| error.to_string())?;
        Ok(Self { matcher: glob.compile_matcher(), line: None })
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.matcher.glob().fmt(f)
    }
}
