//! What the real argument parser says of the manual, and of its own examples.

use std::process::Command;

use crate::page::{self, Page};
use crate::reader::BINARY;

/// The page whose table of commands links each to its reference.
const USAGE: &str = "docs/usage.md";

pub fn commands() -> Vec<String> {
    let help = output(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let names = Vec::from_iter(names.map(String::from));
    assert!(names.contains(&"diff".into()), "{help}");
    names
}

/// The command's help has an example that parses, and its page in the manual has every option.
pub fn check(command: &str) -> Result<(), String> {
    let help = output(&[command, "--help"]);
    let (options, examples) = help.split_once("\nExample").ok_or("it has no example")?;
    let examples = Vec::from_iter(examples.lines().filter(|line| line.starts_with("  "))).join("\n");
    if !parse_commands(&examples)?.iter().any(|example| example == command) {
        return Err("no example uses this command".into());
    }

    let usage = Page::read(USAGE).text;
    let row = usage.lines().find(|line| line.starts_with(&format!("| [`{command}`]")));
    let target = page::links(row.ok_or(format!("{USAGE} does not list it"))?).remove(0);
    let file = target.split('#').next().filter(|file| !file.is_empty());
    let name = file.map_or(USAGE.into(), |file| format!("docs/{file}"));
    let manual = Page::read(&name).text + &usage;
    let documented = Vec::from_iter(option_names(&manual));
    let listed = options.lines().filter(|line| line.trim_start().starts_with('-'));
    let missing = listed.filter_map(|line| option_names(line).next()).filter(|option| !documented.contains(option));
    match Vec::from_iter(missing).join(", ") {
        missing if missing.is_empty() => Ok(()),
        missing => Err(format!("neither {name} nor {USAGE} has {missing}")),
    }
}

/// Parses each call of `sqlparity` in a script without running it, and gives the commands that are called.
pub fn parse_commands(script: &str) -> Result<Vec<String>, String> {
    let mut commands = Vec::new();
    for line in logical_lines(script) {
        let words = shell_words::split(&line).map_err(|error| format!("`{line}`: {error}"))?;
        for call in words.split(|word| ["|", "||", "&&"].contains(&word.as_str())) {
            let mut words = call.iter().map(String::as_str).skip_while(|word| word.contains('=') || *word == "time");
            if words.next().is_some_and(|program| program.rsplit('/').next() == Some("sqlparity")) {
                let arguments = Vec::from_iter(words.take_while(|word| !word.starts_with(['<', '>'])));
                parse(&arguments).map_err(|error| format!("`{line}`: {error}"))?;
                commands.extend(arguments.first().map(|command| command.to_string()));
            }
        }
    }
    Ok(commands)
}

/// A script's lines, with those that end in a backslash joined to the next.
pub fn logical_lines(script: &str) -> Vec<String> {
    script.replace("\\\n", "").lines().map(String::from).collect()
}

/// Every command refuses one report named twice, after its arguments are parsed and before it does any work.
fn parse(arguments: &[&str]) -> Result<(), String> {
    let said = output(&[arguments, &["--report", "twice.json", "--report", "twice.json"]].concat());
    let is_parsed = ["twice.json is named twice", "no --report"].iter().any(|refusal| said.contains(refusal));
    let only_asks = arguments.iter().any(|word| ["--help", "--version"].contains(word)) && !said.starts_with("error");
    if is_parsed || only_asks { Ok(()) } else { Err(said) }
}

fn option_names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-').filter(|word| word.starts_with("--"))
}

fn output(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(BINARY).args(arguments).env_clear().current_dir(&folder).output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
}
