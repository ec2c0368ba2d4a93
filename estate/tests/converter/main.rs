//! Converters as commands. Those here are shell scripts, and one line of Python.

#![cfg(unix)]

mod determinism;
mod reuse;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use sqlparity_estate::converter::{Conversion, Converter, Original, Request};
use sqlparity_harness::InputError;
use tempfile::TempDir;

const PER_FILE: &str = r#"command = ["sh", "convert.sh", "{input}", "{output}"]"#;
const PER_FOLDER: &str = "command = ['sh', 'convert.sh', '{input}', '{output}', '{files}']\nper = 'folder'";
const TWO: &[(&str, &str)] = &[("a.sql", "a\n"), ("views/b.sql", "b\n")];

struct Project(TempDir);

impl Project {
    fn with_script(script: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("convert.sh", script);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn try_convert(&self, table: &str, files: &[(&str, &str)]) -> Result<Vec<Conversion>, InputError> {
        let originals = Vec::from_iter(files.iter().map(|&(path, text)| Original { path, text }));
        let (config, out) = (&self.path("sqlparity.toml"), &self.path("out"));
        let request =
            Request { config, out, from: "tsql", to: "duckdb", originals: &originals, times: None, fresh: false };
        toml::from_str::<Converter>(table).unwrap().convert(&request)
    }

    fn convert(&self, table: &str, files: &[(&str, &str)]) -> Vec<Conversion> {
        self.try_convert(table, files).unwrap()
    }

    /// Each conversion's text, or its failure in brackets.
    fn texts(&self, table: &str, files: &[(&str, &str)]) -> Vec<String> {
        self.convert(table, files).into_iter().map(|it| it.text.unwrap_or_else(|it| format!("[{it}]"))).collect()
    }

    fn refusal(&self, table: &str) -> String {
        self.try_convert(table, TWO).unwrap_err().cause
    }
}

#[test]
fn input_and_output_are_files_or_streams() {
    let project = Project::with_script(r#"tr a-z A-Z <"$1" >"$2""#);
    assert_eq!(project.texts(PER_FILE, TWO), ["A\n", "B\n"]);
    assert_eq!(project.read("out/converted/views/b.sql"), "B\n");
    assert_eq!(project.texts("command = ['tr', 'ab', 'cd']", TWO), ["c\n", "d\n"]);
    assert_eq!(project.texts("command = ['cat', '{input}']", TWO), ["a\n", "b\n"]);
    assert_eq!(project.texts("command = ['dd', 'of={output}']", TWO), ["a\n", "b\n"]);
    assert_eq!(project.texts("command = ['echo', '{from}:{to} {x} {']", &TWO[..1]), ["tsql:duckdb {x} {\n"]);
}

#[test]
fn a_file_name_stays_a_name() {
    let names =
        ["-rf.sql", "--help", "$(touch made).sql", "`touch made`;.sql", "a 'b\" c.sql", "{output}.sql", "é/表\n.sql"];
    let (project, files) = (Project::with_script(r#"cp -R "$1"/. "$2""#), names.map(|name| (name, name)));
    assert_eq!(project.texts("command = ['cp', '{input}', '{output}']", &files), names);
    assert_eq!(project.texts(PER_FOLDER, &files), names);
    assert!(!project.path("made").exists());
}

#[test]
fn a_path_that_leaves_the_folder_is_not_converted() {
    let project = Project::with_script("");
    let texts = project.texts("command = ['cat']", &[("../../up.sql", "up"), ("a.sql", "a")]);
    assert_eq!(texts, ["[it was not converted, because its path leads out of its folder]", "a"]);
    assert!(!project.path("up.sql").exists());
}

#[test]
fn a_failure_is_that_files_alone() {
    let project = Project::with_script(
        r#"case $(cat "$1") in
             refuse) echo half >"$2"; echo "$1: no rule" >&2; exit 4 ;;
             crash) kill -9 $$ ;;
             latin) printf '\357\273\277caf\351' >"$2" ;;
             pipe) mkfifo "$2" ;;
             flood) yes ;;
             good) cp "$1" "$2" ;;
           esac"#,
    );
    let texts = project.texts(PER_FILE, &["refuse", "crash", "latin", "pipe", "flood", "good"].map(|it| (it, it)));
    let expected = [
        "[the converter exited with status 4: refuse: no rule]",
        "[the converter was ended by signal: 9",
        "[the conversion cannot be used: this is not valid UTF-8",
        "[the converter wrote no conversion]",
        "[the converter was stopped for printing more than 32 MiB]",
        "good",
    ];
    texts.iter().zip(expected).for_each(|(text, start)| assert!(text.starts_with(start), "{text}"));
}

#[test]
fn a_converter_of_folders_answers_for_each_file() {
    let project =
        Project::with_script(r#"cd "$2"; echo A >a.sql; echo no >b.sql.error; echo D >d.sql; echo oh >&2; exit 1"#);
    let texts = project.texts(PER_FOLDER, &["a.sql", "a.bteq", "b.sql", "d.bteq"].map(|it| (it, "")));
    assert_eq!(texts, ["A\n", "[the converter exited with status 1: oh]", "[the converter says: no]", "D\n"]);
}

#[test]
fn a_converter_that_cannot_work_stops_the_run() {
    let project = Project::with_script("echo no licence >&2; exit 1");
    assert_eq!(project.refusal(PER_FOLDER), "the converter exited with status 1: no licence");
    assert!(project.refusal("command = ['./absent']").starts_with("cannot run the converter, ./absent"));
    assert!(project.refusal("command = []").contains("is empty"));
    assert!(project.refusal("command = ['cat']\nper = 'folder'").contains("needs {output}"));
    assert!(project.refusal("command = ['cat']\nwatch = ['rules/*']").contains("matches no file"));
    assert!(project.refusal("command = ['cat']\nversion = ['sh', 'convert.sh']").ends_with("no licence"));
}

#[test]
fn no_process_outlives_its_call() {
    let project = Project::with_script(r#"sleep 600 & echo $! >>pids; grep -q a "$1" && wait; cp "$1" "$2""#);
    let texts = project.texts(&format!("{PER_FILE}\ntimeout = 1"), TWO);
    assert_eq!(texts, ["[the converter was stopped at its timeout of 1 s]", "b\n"]);
    let (pids, start) = (project.read("pids"), Instant::now());
    assert_eq!(pids.lines().count(), 2);
    let is_running = |pid: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    while pids.lines().any(is_running) {
        assert!(start.elapsed() < Duration::from_secs(10), "still running: {pids}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_manual_edit_replaces_the_conversion() {
    let (project, table) = (Project::with_script(""), "command = ['cat']\nedits = 'edits'");
    assert!(project.convert(table, TWO).iter().all(|it| !it.edited));
    project.write("edits/a.sql", "mine\n");
    project.write("edits/views/b.sql", "b\r\n");
    project.write("edits/README.md", "");
    let [a, b] = &project.convert(table, TWO)[..] else { panic!() };
    assert_eq!((a.text.as_deref(), a.edited, &a.path), (Ok("mine\n"), true, &project.path("edits/a.sql")));
    assert!(!b.edited, "the converter has caught up with this edit");
    assert_eq!(project.read("out/converted/a.sql"), "a\n");
    project.write("edits/b.sql", "");
    assert!(project.refusal(table).starts_with("no original has this path"));
}

#[test]
fn an_edit_is_found_however_an_accent_is_written() {
    let project = Project::with_script("");
    project.write("edits/cafe\u{301}.sql", "mine");
    for original in ["caf\u{e9}.sql", "cafe\u{301}.sql"] {
        assert_eq!(project.texts("command = ['cat']\nedits = 'edits'", &[(original, "theirs")]), ["mine"]);
    }
}

#[test]
fn a_kept_conversion_goes_with_its_original_unless_someone_changed_it() {
    let (project, table) = (Project::with_script(""), "command = ['cat']");
    project.convert(table, TWO);
    project.convert(table, &TWO[..1]);
    assert!(!project.path("out/converted/views/b.sql").exists());
    project.write("out/converted/a.sql", "mine");
    assert!(project.refusal(table).starts_with("this is not what the converter wrote"));
    assert_eq!(project.read("out/converted/a.sql"), "mine");
}
