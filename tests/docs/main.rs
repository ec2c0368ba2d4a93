//! Keeps the manual true: one trial for each page, and one for each command's help.
//!
//! `docs/extending.md` gives the conventions for code blocks that these trials enforce.

mod help;
mod page;
mod reader;

use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};

use page::{Block, Page};
use reader::Reader;

/// How the first line of a shell block starts if the block cannot run in a test.
const NEEDS: &str = "# Needs ";

/// Languages whose blocks hold no commands.
const SHOWN: [&str; 6] = ["json", "python", "rust", "sql", "text", "yaml"];

fn main() {
    let pages = Page::all().into_iter().map(|page| Trial::test(page.name.clone(), move || check(&page)));
    let commands = help::commands()
        .into_iter()
        .map(|command| Trial::test(format!("{command} --help"), move || Ok(help::check(&command)?)));
    let faults = Trial::test("a faulty page is refused", faulty_pages_are_refused);
    libtest_mimic::run(&Arguments::from_args(), pages.chain(commands).chain([faults]).collect()).exit();
}

/// Reports every broken link, and the first block that goes wrong, since later blocks build on it.
fn check(page: &Page) -> Result<(), Failed> {
    let faults = page.broken_links().chain(follow(page).err());
    let faults = Vec::from_iter(faults.map(|(line, fault)| format!("{}:{line}: {fault}", page.name)));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// Does what the page tells its reader to do, in order.
fn follow(page: &Page) -> Result<(), (usize, String)> {
    let reader = Reader::new();
    for (index, block) in page.blocks.iter().enumerate() {
        let later = &page.blocks[index + 1..];
        let is_command = |line: &str| line.starts_with("$ ") || line.starts_with("sqlparity ");
        let result = match block.language.as_str() {
            "sh" if block.text.starts_with(NEEDS) => help::parse_commands(&block.text).map(drop),
            "sh" => run(&reader, block, later.first().filter(|next| next.language == "text" && next.is_attached)),
            "toml" => load(&reader, block, later),
            language if SHOWN.contains(&language) && !block.text.lines().any(is_command) => Ok(()),
            _ => Err(format!("commands go in an `sh` block, and any other is `toml` or one of {SHOWN:?}")),
        };
        result.map_err(|fault| (block.line, fault))?;
    }
    Ok(())
}

fn run(reader: &Reader, block: &Block, shown: Option<&Block>) -> Result<(), String> {
    let mut printed = String::new();
    for command in help::logical_lines(&block.text) {
        let expected = command.split_once("# exit ").map_or("0", |(_, rest)| rest.get(..1).unwrap_or(rest));
        let (status, output) = reader.run(&command);
        if status.to_string() != expected {
            return Err(format!("`{command}` exits with {status}, not {expected}:\n{output}"));
        }
        printed += &output;
    }
    match shown {
        Some(shown) if !matches(&Vec::from_iter(shown.text.lines()), &Vec::from_iter(printed.lines())) => {
            Err(format!("the output is not the one shown, but:\n{printed}"))
        }
        _ => Ok(()),
    }
}

/// A line of three dots stands for any number of lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line.trim() == "..." => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// The block is part of the file that its first line names or, if there is none yet, the whole of it.
fn load(reader: &Reader, block: &Block, later: &[Block]) -> Result<(), String> {
    let (first, rest) = block.text.split_once('\n').unwrap_or_default();
    let path = first.strip_prefix("# ").filter(|path| path.ends_with(".toml"));
    let path = path.ok_or("a TOML block starts with a comment that names its file")?;
    match reader.run(&format!("cat {path}")) {
        (0, file) if file.contains(rest) => {}
        (0, file) => return Err(format!("this is not part of {path}:\n{file}")),
        _ => reader.save(path, &block.text),
    }
    let is_run = |block: &&Block| block.language == "sh" && !block.text.starts_with(NEEDS);
    match Path::new(path).file_name().and_then(|name| name.to_str()) {
        Some("case.toml" | "sqlparity.toml") => {
            match reader.run(&format!("sqlparity run \"$(dirname {path})\" --trials 1 --out \"$(mktemp -d)\"")) {
                (0 | 1 | 3, _) => Ok(()),
                (_, output) => Err(format!("{path} does not load:\n{output}")),
            }
        }
        // A reader's own manifest, which is not in a format of ours.
        Some("Cargo.toml") => Ok(()),
        _ if later.iter().filter(is_run).any(|block| block.text.contains(path)) => Ok(()),
        _ => Err(format!("no later command reads {path}")),
    }
}

fn faulty_pages_are_refused() -> Result<(), Failed> {
    let pages = [
        ("```sh\nsqlparity explain no-such-hazard\n```", "exits with 2, not 0"),
        ("```sh\ntrue    # exit 1\n```", "exits with 0, not 1"),
        ("```sh\necho a\necho b\n```\n\n```text\n...\na\n```", "not the one shown"),
        ("```sh\n# Needs Spark.\necho 1 | sqlparity exec --dialect databricks >out\n```", "<SCRIPT>"),
        ("```\ncargo build\n```", "commands go in"),
        ("- In a list:\n\n  ```text\n  $ sqlparity explain\n  ```", "commands go in"),
        ("```toml\nfrom = 'tsql'\n```", "names its file"),
        ("```toml\n# new/case.toml\nform = 'tsql'\n```", "does not load"),
        ("```toml\n# cases/identity/case.toml\nseed = 7\n```", "not part of"),
        ("```toml\n# sizes.toml\nrows = 1\n```", "no later command"),
        ("[a](docs/absent.md)", "no such file"),
        ("[a](docs/usage.md#absent)", "no such heading"),
    ];
    for (text, fault) in pages {
        let message =
            check(&Page::parse("faulty.md", text)).err().and_then(|failed| failed.message().map(String::from));
        assert!(message.as_ref().is_some_and(|message| message.contains(fault)), "{text}\n{message:?}");
    }
    Ok(())
}
