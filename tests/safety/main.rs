//! The promises of docs/safety.md, as a user meets them. Those that need a server are in `tests/servers`.

#![cfg(unix)]

#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "each test binary uses a part of it")]
mod support;

mod limits;
mod panics;
mod passwords;
mod reach;
mod signals;
mod streams;
mod writing;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value as Json;
use support::{Sandbox, json};

const SCHEMA: &str = "CREATE TABLE sales (id INT PRIMARY KEY, amount INT)\n";
const LARGE: &str = "SELECT id FROM sales WHERE amount > 10\n";
/// It fails.
const DIFF: &str = "diff --from tsql --to tsql --schema sql/sales.sql --trials 50 sql/large.sql wrong.sql";

/// An estate with a pass, a fail and a review, and the inputs of the commands that need no estate.
fn project() -> Sandbox {
    let config = "version = 1\nfrom = 'tsql'\nto = 'tsql'\noriginals = 'sql'\ntrials = 50\n\
                  [converter]\ncommand = ['sed', 's/>/>=/']";
    let extract = |name: &str| "id,name\n".to_owned() + &String::from_iter((0..100).map(|n| format!("{n},{name}\n")));
    let sandbox = Sandbox::with(&[
        ("sqlparity.toml", config),
        ("sql/sales.sql", SCHEMA),
        ("sql/large.sql", LARGE),
        ("sql/top.sql", "SELECT TOP 1 id FROM sales ORDER BY amount\n"),
        ("wrong.sql", &LARGE.replace('>', ">=")),
        ("left.csv", &extract("a")),
        ("right.csv", &extract("b")),
    ]);
    fs::create_dir(sandbox.path("tmp")).unwrap();
    sandbox
}

impl Sandbox {
    /// Its temporary files go to `tmp`, where a test can see them.
    fn watched(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("TMPDIR", self.path("tmp"));
        command
    }

    /// The same, as the last arguments of another program.
    fn under(&self, wrapper: &[&str], arguments: &str) -> Command {
        let (inner, mut outer) = (self.command(arguments), Command::new(wrapper[0]));
        outer.args(&wrapper[1..]).arg(inner.get_program()).args(inner.get_args());
        outer.current_dir(self.path("")).env("TMPDIR", self.path("tmp"));
        outer
    }

    fn status(&self, arguments: &str) -> i32 {
        self.watched(arguments).output().unwrap().status.code().expect("no signal")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of every file, hidden ones too.
    fn files(&self) -> BTreeMap<PathBuf, String> {
        let read = |path: PathBuf| {
            let text = String::from_utf8_lossy(&fs::read(self.path(&path)).ok()?).into_owned();
            Some((path, text))
        };
        self.paths().into_iter().filter_map(read).collect()
    }

    /// Temporary files and folders, wherever they are.
    fn litter(&self) -> Vec<PathBuf> {
        let is_temporary = |path: &PathBuf| {
            let name = path.file_name().unwrap().to_string_lossy();
            path.parent() == Some(Path::new("tmp")) || name.starts_with(".sqlparity-") && name != ".sqlparity-seals"
        };
        self.paths().into_iter().filter(is_temporary).collect()
    }

    /// A command may be changing them meanwhile.
    fn paths(&self) -> Vec<PathBuf> {
        let (mut waiting, mut paths) = (vec![PathBuf::new()], Vec::new());
        while let Some(folder) = waiting.pop() {
            for entry in fs::read_dir(self.path(&folder)).into_iter().flatten().flatten() {
                paths.push(folder.join(entry.file_name()));
                waiting.push(folder.join(entry.file_name()));
            }
        }
        paths
    }
}

fn exec(dialect: &str, script: &str) -> (i32, Json) {
    json(Sandbox::with(&[("script.sql", script)]).command(&format!("exec --dialect {dialect} script.sql")))
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}
