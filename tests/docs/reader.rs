//! A reader's terminal: a POSIX shell in a copy of the examples and cases, with the binary on its path.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use crate::page::ROOT;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sqlparity");

/// The reader's home, in which the copy lies.
pub struct Reader(TempDir);

impl Reader {
    pub fn new() -> Self {
        let reader = Self(TempDir::new().unwrap());
        fs::write(reader.0.path().join("state"), "").unwrap();
        let root = shell_words::quote(ROOT);
        let (status, output) = reader.run(&format!("mkdir copy && cd copy && cp -R {root}/cases {root}/examples ."));
        assert_eq!(status, 0, "{output}");
        reader
    }

    /// Gives the exit status, and both streams as one. The working folder and exported variables outlast the command.
    pub fn run(&self, command: &str) -> (i32, String) {
        // The README runs the binary through Cargo, which has built it already.
        let command = command.replace("cargo run --release --", "sqlparity");
        let keep = r#"status=$?; { export -p; echo "cd '$PWD'"; } >"$HOME/state"; exit $status"#;
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; . \"$HOME/state\"\n{command}\n{keep}")])
            // The developer's own variables could name a real server.
            .env_clear()
            .env("PATH", path)
            .envs(["HOME", "TMPDIR"].map(|name| (name, self.0.path())))
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        (output.status.code().expect("no signal"), String::from_utf8_lossy(&output.stdout).into())
    }

    /// `path` is relative to the working folder.
    pub fn save(&self, path: &str, text: &str) {
        let path = Path::new(self.run("pwd").1.trim_end()).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
