//! The `case.toml` format.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use sqlparity_emulation::masked;
use sqlparity_emulation::source::{Source, Span};
use sqlparity_emulation::{Language, hazards};
use toml::Spanned;

use super::steps::WrittenStep;
use super::tuning::{Paths, Tuning};
use super::{Case, Entry, no_script};
use crate::authority::Authority;
use crate::diff::Loss;
use crate::error::InputError;
use crate::files::{self, Content};
use crate::mapping::Mapping;
use crate::verdict::{Location, Verdict};

const VERSION: u32 = 1;

/// The file as written. Paths are relative to its folder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    version: Option<Spanned<u32>>,
    from: Spanned<String>,
    to: Option<String>,
    schema: Option<Paths>,
    target_schema: Option<Paths>,
    original: Option<PathBuf>,
    converted: Option<Spanned<PathBuf>>,
    expect: Option<Verdict>,
    #[serde(default)]
    step: Vec<WrittenStep>,
    #[serde(default)]
    conversion: Vec<Spanned<Conversion>>,
    #[serde(skip)]
    tuning: Tuning,
}

/// What a `[[conversion]]` leaves out comes from the top of the file.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Conversion {
    file: Option<PathBuf>,
    name: Option<String>,
    #[serde(default)]
    step: Vec<WrittenStep>,
    to: Option<String>,
    target_schema: Option<Paths>,
    expect: Option<Verdict>,
    blames: Option<Vec<Spanned<String>>>,
    load: Option<Mapping>,
}

/// An entry for each conversion that a case file lists, or a single one that says what is wrong with the file.
pub(super) fn entries(name: &str, path: &Path) -> Vec<Entry> {
    let entries =
        files::read_text(path, Content::Configuration).and_then(|text| Reader { path, text: &text }.entries(name));
    entries.unwrap_or_else(|error| {
        let (name, path) = (name.into(), path.into());
        vec![Entry { name, path, to: String::new(), expect: Verdict::Pass, blames: None, case: Err(error) }]
    })
}

/// A TOML file that describes cases. Paths in it are relative to its folder.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Reader<'_> {
    fn entries(&self, folder: &str) -> Result<Vec<Entry>, InputError> {
        let file = self.parse()?;
        let conversions = self.conversions(&file)?;
        let mut entries = Vec::new();
        for conversion in &conversions {
            let to = conversion.to.as_ref().or(file.to.as_ref());
            let to = to.ok_or_else(|| InputError::in_file(self.path, "name the target, as in to = \"duckdb\""))?;
            let mut name = folder.to_owned();
            if let Some(label) = conversion.label().filter(|_| !file.conversion.is_empty()) {
                name += &format!("/{label}");
            }
            if conversions
                .iter()
                .filter(|other| (&other.file, &other.name) == (&conversion.file, &conversion.name))
                .count()
                > 1
            {
                name += &format!("-{to}");
            }
            let expect = conversion.expect.or(file.expect).unwrap_or(Verdict::Pass);
            let blames = conversion.blames.as_deref().map(|names| self.hazards(names)).transpose()?;
            let case = self.case(&name, &file, conversion, to);
            entries.push(Entry { name, path: self.path.into(), to: to.clone(), expect, blames, case });
        }
        // A conversion that cannot be read has its own error, and may hold any name.
        if let Ok(cases) = Result::<Vec<_>, _>::from_iter(entries.iter().map(|it| it.case.as_ref())) {
            self.check_spelling(&file.tuning, &cases)?;
        }
        Ok(entries)
    }

    fn parse(&self) -> Result<CaseFile, InputError> {
        let (file, tuning) = self.read_with_tuning()?;
        let file = CaseFile { tuning, ..file };
        match &file.version {
            Some(version) if *version.get_ref() != VERSION => {
                Err(self.error(version.span(), format!("this release reads only version {VERSION} of the case format")))
            }
            _ => Ok(file),
        }
    }

    fn conversions(&self, file: &CaseFile) -> Result<Vec<Conversion>, InputError> {
        let lone = |path| match file.step.is_empty() {
            true => Ok(vec![Conversion { file: Some(path), ..Conversion::default() }]),
            false => Err(InputError::in_file(self.path, "a job needs a [[conversion]] that lists its own steps")),
        };
        let listed = |written: &Spanned<Conversion>| {
            let conversion = written.get_ref();
            let cause = match (file.step.is_empty(), conversion.file.is_some(), conversion.step.is_empty()) {
                (true, true, true) | (false, false, false) => return Ok(conversion.clone()),
                (true, ..) => "this conversion needs a `file`, and takes steps only if the original lists [[step]]",
                (false, ..) => "the original is a job, so this conversion needs steps and takes no `file`",
            };
            Err(self.error(written.span(), cause))
        };
        match (&file.converted, file.conversion.is_empty()) {
            (None, true) => lone("converted.sql".into()),
            (Some(converted), true) => lone(converted.get_ref().clone()),
            (None, false) => file.conversion.iter().map(listed).collect(),
            (Some(converted), false) => {
                Err(self.error(converted.span(), "use either `converted` or [[conversion]], not both"))
            }
        }
    }

    fn case(&self, name: &str, file: &CaseFile, conversion: &Conversion, to: &str) -> Result<Case, InputError> {
        let schema = self.ddl(file.schema.as_ref(), "schema")?;
        let mut target_schema =
            self.ddl(conversion.target_schema.as_ref().or(file.target_schema.as_ref()), "target_schema")?;
        let original = self.beside(file.original.as_deref().unwrap_or(Path::new("original.sql")));
        let converted = self.beside(conversion.file.as_deref().unwrap_or(Path::new("")));
        // With no original, what was converted is the schema. A forgotten original must not be taken for that.
        let lists_ddl = !file.conversion.is_empty() && !schema.is_empty() && target_schema.is_empty();
        let has_only_ddl = !target_schema.is_empty() && file.conversion.is_empty() && !converted.exists();
        let (original, converted) = if !file.step.is_empty() {
            self.jobs(file, conversion, to)?
        } else if file.original.is_none() && !original.exists() && (lists_ddl || has_only_ddl) {
            target_schema.extend(lists_ddl.then(|| files::read_source(&converted)).transpose()?);
            (no_script(&schema), no_script(&target_schema))
        } else {
            (files::read_source(&original)?, files::read_source(&converted)?)
        };
        let mut case = Case::new(self.language(&file.from)?, schema, original, converted);
        (case.name, case.target_schema, case.authority) =
            (name.into(), target_schema, Authority::beside(&case.original));
        self.tune(&mut case, &file.tuning)?;
        if let Some(load) = &conversion.load {
            case.rules.load = load.clone();
        }
        Ok(case)
    }

    /// The original and the conversion, when they are lists of steps.
    fn jobs(&self, file: &CaseFile, conversion: &Conversion, to: &str) -> Result<(Source, Source), InputError> {
        if file.original.is_some() || file.tuning.makes_calls() {
            return Err(InputError::in_file(
                self.path,
                "a case with [[step]] takes no `original`, `rerun` or [[call]]",
            ));
        }
        let original = self.job(&file.step, Some(self.language(&file.from)?), None)?;
        let converted = self.job(&conversion.step, Language::named(to), original.workflow())?;
        Ok((original, converted))
    }

    pub fn language(&self, name: &Spanned<String>) -> Result<Language, InputError> {
        Language::named(name.get_ref()).ok_or_else(|| {
            let known = Language::ALL.map(Language::name).join(", ");
            self.error(name.span(), format!("unknown source \"{name}\": the sources are {known}"))
        })
    }

    fn hazards(&self, names: &[Spanned<String>]) -> Result<BTreeSet<&'static str>, InputError> {
        let known = |name: &Spanned<String>| {
            let found = hazards::all()
                .iter()
                .map(|hazard| hazard.name)
                .chain(Loss::names())
                .find(|known| known == name.get_ref());
            let cause = || format!("unknown hazard \"{name}\": `sqlparity explain` lists them");
            found.ok_or_else(|| self.error(name.span(), cause()))
        };
        names.iter().map(known).collect()
    }

    /// The files named, or else the file `DEFAULT.sql` and the folder `DEFAULT`, where they exist.
    fn ddl(&self, named: Option<&Paths>, default: &str) -> Result<Vec<Source>, InputError> {
        if named.is_some() {
            return self.sources(named);
        }
        let folder = self.beside(Path::new(default));
        let paths: Vec<_> = [folder.with_extension("sql"), folder].into_iter().filter(|path| path.exists()).collect();
        files::read_sources(&paths)
    }

    pub fn beside(&self, path: &Path) -> PathBuf {
        self.path.with_file_name(files::portable(path))
    }

    pub fn error(&self, span: Range<usize>, cause: impl Display) -> InputError {
        InputError::at(self.locate(span), cause)
    }

    pub(super) fn locate(&self, span: Range<usize>) -> Location {
        let source = self.source();
        let line = files::line_at(self.text, span.start);
        // The source's text has masks, which are not as long as their passwords.
        let [start, end] =
            [span.start, span.end].map(|at| masked(&self.text[..self.text.floor_char_boundary(at)]).len());
        let span = Span { source: source.id(), start: start as u32, end: end as u32, line };
        Location { source, span }
    }

    pub(super) fn source(&self) -> Source {
        Source::new(&self.path.display().to_string(), self.text)
    }
}

impl Conversion {
    /// What tells it from the others in its folder.
    fn label(&self) -> Option<String> {
        self.name.clone().or_else(|| Some(self.file.as_ref()?.with_extension("").display().to_string()))
    }
}
