//! The parts of a Markdown page that can be checked: code blocks, links and headings.

use std::fs;
use std::path::Path;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Default)]
pub struct Page {
    /// The path from the repository's root.
    pub name: String,
    pub text: String,
    pub blocks: Vec<Block>,
    /// Each target with its line.
    links: Vec<(usize, String)>,
    anchors: Vec<String>,
}

pub struct Block {
    pub line: usize,
    pub language: String,
    pub text: String,
    /// Whether only blank lines part it from the block before.
    pub is_attached: bool,
}

impl Page {
    /// The README and everything under `docs/`.
    pub fn all() -> Vec<Self> {
        let (mut names, mut folders) = (vec!["README.md".to_string()], vec!["docs".to_string()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(Path::new(ROOT).join(&folder)).unwrap().map(Result::unwrap) {
                let name = format!("{folder}/{}", entry.file_name().display());
                if entry.path().is_dir() {
                    folders.push(name);
                } else if name.ends_with(".md") {
                    names.push(name);
                }
            }
        }
        names.sort();
        names.iter().map(|name| Self::read(name)).collect()
    }

    pub fn read(name: &str) -> Self {
        Self::parse(name, &fs::read_to_string(Path::new(ROOT).join(name)).unwrap())
    }

    pub fn parse(name: &str, text: &str) -> Self {
        let mut page = Self { name: name.into(), text: text.into(), ..Self::default() };
        let mut lines = (1..).zip(text.lines());
        let mut is_attached = false;
        while let Some((number, line)) = lines.next() {
            if let Some((indent, language)) = line.split_once("```").filter(|(indent, _)| indent.trim().is_empty()) {
                let body = lines.by_ref().map(|(_, line)| line.strip_prefix(indent).unwrap_or(line));
                let text = body.take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
                page.blocks.push(Block { line: number, language: language.into(), text, is_attached });
                is_attached = true;
            } else if !line.is_empty() {
                page.anchors.extend(line.starts_with('#').then(|| anchor(line)));
                page.links.extend(links(line).into_iter().map(|target| (number, target)));
                is_attached = false;
            }
        }
        page
    }

    pub fn broken_links(&self) -> impl Iterator<Item = (usize, String)> {
        let relative = self.links.iter().filter(|(_, target)| !target.contains("://"));
        relative.filter_map(|(line, target)| Some((*line, format!("{target}: {}", self.fault_of_link(target)?))))
    }

    fn fault_of_link(&self, target: &str) -> Option<&'static str> {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = Path::new(ROOT).join(&self.name).with_file_name(file);
        let has_anchor = |page: &Self| page.anchors.iter().any(|known| known == anchor);
        let is_found = match (file, anchor) {
            ("", _) => has_anchor(self),
            _ if !path.exists() => return Some("no such file"),
            (_, "") => true,
            _ => has_anchor(&Self::parse(file, &fs::read_to_string(path).unwrap())),
        };
        (!is_found).then_some("no such heading")
    }
}

/// The targets of a line's links, outside its code spans.
pub fn links(line: &str) -> Vec<String> {
    let prose = String::from_iter(line.split('`').step_by(2));
    prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.into())).collect()
}

/// The name that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    title.chars().filter(|&letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')).collect()
}
