//! Script text, and positions in it.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::language::Client;
use crate::workflow::Workflow;

/// A named piece of SQL. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    id: SourceId,
    name: Arc<str>,
    text: Arc<str>,
    /// Where it passes over lines of its file: a line of its own, and the number of that line in the file.
    jumps: Arc<[(u32, u32)]>,
    client: Client,
    /// Set if it stands for a job. Its text is then that of the file that lists the steps.
    workflow: Option<Arc<Workflow>>,
    /// The values of its sqlcmd variables and placeholders, by name in lower case.
    variables: Arc<BTreeMap<String, String>>,
    /// The files that it may run, each with the path by which it names that one, or else known by its base name.
    files: Arc<Vec<(Option<String>, Source)>>,
}

/// Derived from a source's name and text, so it is the same in every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceId(u32);

/// A range of bytes in a source, and the line (from 1) on which it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

impl Source {
    /// Any password in the text is masked.
    pub fn new(name: &str, text: &str) -> Self {
        let text = &*crate::secrets::masked(text);
        let hash = FxBuildHasher.hash_one((name, text));
        Self {
            id: SourceId((hash ^ (hash >> 32)) as u32),
            name: name.into(),
            text: text.into(),
            jumps: Arc::default(),
            client: Client::Plain,
            workflow: None,
            variables: Arc::default(),
            files: Arc::default(),
        }
    }

    /// Stretches of a file, in order, each with the line on which it starts there. Spans give the file's lines.
    pub fn excerpt(name: &str, stretches: impl IntoIterator<Item = (u32, impl AsRef<str>)>) -> Self {
        let (mut text, mut jumps) = (String::new(), Vec::new());
        let (mut own_line, mut file_line) = (1, 1);
        for (line, stretch) in stretches {
            if line > file_line && !text.is_empty() {
                text.push('\n');
                (own_line, file_line) = (own_line + 1, file_line + 1);
            }
            jumps.extend((line > file_line).then_some((own_line, line)));
            let breaks = stretch.as_ref().matches('\n').count() as u32;
            (own_line, file_line) = (own_line + breaks, file_line.max(line) + breaks);
            text.push_str(stretch.as_ref());
        }
        let source = Self::new(name, &text);
        let id = SourceId(FxBuildHasher.hash_one((source.id, &jumps)) as u32);
        Self { id, jumps: jumps.into(), ..source }
    }

    /// The number that a line of its text has in its file.
    pub fn line_in_file(&self, own_line: u32) -> u32 {
        let passed = &self.jumps[..self.jumps.partition_point(|&(from, _)| from <= own_line)];
        passed.last().map_or(own_line, |&(from, to)| to + (own_line - from))
    }

    /// The job that this file lists.
    pub fn of_job(file: Self, workflow: Workflow) -> Self {
        Self { workflow: Some(Arc::new(workflow)), ..file }
    }

    /// Another reading of the same file. `text` must keep each byte's place, so that spans hold for both.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: text.into(), ..self.clone() }
    }

    pub fn workflow(&self) -> Option<&Workflow> {
        self.workflow.as_deref()
    }

    pub fn read_by(self, client: Client) -> Self {
        Self { client, ..self }
    }

    pub fn client(&self) -> Client {
        self.client
    }

    /// Gives a value to `$(name)`, and to `@name` in a dotted name. With its `@`, the name stands for each `@name`.
    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        let bare = name.strip_prefix('@').unwrap_or(name);
        if bare.is_empty() || !bare.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-')) {
            return Err("a variable's name has only letters, digits, _ and -");
        }
        if value.contains(['\n', '\r']) {
            return Err("a variable's value must be one line");
        }
        Arc::make_mut(&mut self.variables).insert(name.to_lowercase(), value.into());
        let mut steps = self.workflow.iter_mut().flat_map(|job| &mut Arc::make_mut(job).steps);
        steps.try_for_each(|step| Arc::make_mut(step).script.set_variable(name, value))
    }

    /// Supplies a file for BTEQ's `.RUN`: that of this path, or else that of any path with its base name.
    pub fn add_file(&mut self, path: Option<&str>, file: Source) {
        let steps = self.workflow.iter_mut().flat_map(|job| &mut Arc::make_mut(job).steps);
        steps.for_each(|step| Arc::make_mut(step).script.add_file(path, file.clone()));
        Arc::make_mut(&mut self.files).push((path.map(String::from), file));
    }

    /// The one that it runs by this path.
    pub(crate) fn file(&self, path: &str) -> Option<&Source> {
        let base_name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let exact = self.files.iter().find(|(key, _)| key.as_deref() == Some(path));
        let listed = || self.files.iter().find(|(key, it)| key.is_none() && base_name(it.name()) == base_name(path));
        exact.or_else(listed).map(|(_, file)| file)
    }

    /// Itself, and the files that it may run.
    pub fn with_its_files(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(self).chain(self.files.iter().map(|(_, file)| file))
    }

    pub(crate) fn with_variables_of(self, other: &Source) -> Self {
        Self { variables: other.variables.clone(), ..self }
    }

    pub(crate) fn variables(&self) -> &BTreeMap<String, String> {
        &self.variables
    }

    pub fn id(&self) -> SourceId {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Span {
    pub fn encloses(self, inner: Span) -> bool {
        self.source == inner.source && self.start <= inner.start && inner.end <= self.end
    }

    /// Of code that is in no file.
    pub const GENERATED: Self = Self { source: SourceId(0), start: 0, end: 0, line: 1 };

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
