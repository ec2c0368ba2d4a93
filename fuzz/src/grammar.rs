//! Turns the fuzzer's bytes into text, by the rules in `grammar/`. `README.md` gives their notation.

use std::collections::HashMap;

use arbitrary::{Result, Unstructured};

/// Past this depth each rule takes its first alternative, as it does when the bytes run out.
const DEEPEST: usize = 40;
const MOST_REPEATS: u8 = 5;

pub struct Grammar {
    rules: HashMap<&'static str, Vec<&'static str>>,
}

impl Grammar {
    /// A rule that several files have gets the alternatives of all.
    pub fn read(files: &[&'static str]) -> Self {
        let (mut rules, mut name) = (HashMap::<_, Vec<_>>::new(), "");
        for mut line in files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
            if !line.starts_with(' ') && !line.is_empty() {
                (name, line) = line.split_once(':').expect("a rule starts with its name and a colon");
            }
            rules.entry(name).or_default().extend(line.split(" | ").map(str::trim).filter(|it| !it.is_empty()));
        }
        Self { rules }
    }

    pub fn generate(&self, rule: &str, bytes: &mut Unstructured) -> Result<String> {
        let mut writer = Writer { grammar: self, bytes, text: String::new() };
        writer.rule(rule, "", 0)?;
        Ok(writer.text)
    }
}

struct Writer<'a, 'b> {
    grammar: &'a Grammar,
    bytes: &'a mut Unstructured<'b>,
    text: String,
}

impl Writer<'_, '_> {
    fn rule(&mut self, name: &str, scope: &str, depth: usize) -> Result<()> {
        match name {
            "space" => self.text.push(' '),
            "open" => self.text.push('{'),
            "line" => self.text.push('\n'),
            "byte" => self.text += &self.bytes.arbitrary::<u8>()?.to_string(),
            "raw" => {
                let length = self.bytes.int_in_range(0..=self.bytes.len().min(24))?;
                self.text += &String::from_utf8_lossy(self.bytes.bytes(length)?).replace('\'', "''");
            }
            _ => {
                let rules = &self.grammar.rules;
                let alternatives = rules.get(&*format!("{scope}.{name}")).or_else(|| rules.get(name));
                let alternatives = alternatives.unwrap_or_else(|| panic!("no rule is called {name}"));
                let chosen = if depth < DEEPEST { self.bytes.choose(alternatives)? } else { alternatives[0] };
                self.alternative(chosen, scope, depth + 1)?;
            }
        }
        Ok(())
    }

    fn alternative(&mut self, mut rest: &str, scope: &str, depth: usize) -> Result<()> {
        while let Some((before, after)) = rest.split_once('{') {
            self.text += before;
            let reference;
            (reference, rest) = after.split_once('}').expect("each reference is closed");
            let name = reference.trim_end_matches(['?', '*']);
            let times = match &reference[name.len()..] {
                "?" => self.bytes.int_in_range(0..=1)?,
                "*" => self.bytes.int_in_range(0..=MOST_REPEATS)?,
                _ => 1,
            };
            let (name, scope) = name.split_once(" in ").unwrap_or((name, scope));
            (0..times).try_for_each(|_| self.rule(name, scope, depth))?;
        }
        self.text += rest;
        Ok(())
    }
}
