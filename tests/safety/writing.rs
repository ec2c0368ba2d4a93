//! Output is written whole or not at all, and never over a file that we did not make.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Child, Stdio};

use crate::{DIFF, SCHEMA, Sandbox, printed, project};

pub const FIXTURES: &str = "gen --dialect tsql --schema sql/sales.sql --for sql/large.sql --as sql --out gen";

/// Each command that writes, and a file that it makes.
pub const WRITERS: [(&str, &str); 10] = [
    ("init sql", "convert_with_sqlglot.py"),
    ("convert", "sqlparity-out/converted/large.sql"),
    ("run --report report.xml", "report.xml"),
    ("baseline", "sqlparity-baseline.json"),
    ("sign-off top.sql --by me --why fine", "sqlparity-sign-offs.json"),
    (DIFF, "sqlparity-out/large/original.sql"),
    ("calibrate case --write calibration.sql", "calibration.sql"),
    (FIXTURES, "gen/fixtures.json"),
    ("gen --dialect tsql --schema sql/sales.sql --rows 5000 --as csv --out gen", "gen/manifest.json"),
    ("reconcile left.csv right.csv --differences differences.csv --jobs 1", "differences.csv"),
];

pub fn project_for(command: &str) -> Sandbox {
    let sandbox = project();
    let case = "from = 'tsql'\nto = 'tsql'\nschema = '../sql/sales.sql'\n\
                original = '../sql/large.sql'\nconverted = '../wrong.sql'";
    sandbox.write("case/case.toml", case);
    if command.starts_with("init") {
        fs::remove_file(sandbox.path("sqlparity.toml")).unwrap();
    }
    sandbox
}

/// As [`project_for`], once the command has run and its inputs have changed, so that it has files to replace.
pub fn used_project_for(command: &str) -> Sandbox {
    let sandbox = project_for(command);
    if !command.starts_with("init") {
        sandbox.status(command);
    }
    sandbox.write("sql/sales.sql", SCHEMA.replace(')', ", added INT)"));
    for file in ["sql/large.sql", "sql/top.sql", "wrong.sql"] {
        sandbox.write(file, sandbox.read(file).replace("id", "id, added"));
    }
    sandbox.write("right.csv", sandbox.read("right.csv") + "100,c\n");
    // Or else the converter's files would always be the first to be written.
    if ["run", "baseline", "sign-off"].iter().any(|it| command.starts_with(it)) {
        sandbox.status("convert");
    }
    sandbox
}

/// A limit on the size of files, in blocks of 512 bytes, stands in for the disk.
#[test]
fn a_full_disk_leaves_the_old_files_and_the_next_run_mends_all() {
    for (command, _) in WRITERS {
        let spacious = used_project_for(command);
        let expected = spacious.status(command);
        for blocks in [0, 1] {
            let sandbox = used_project_for(command);
            let before = results(&sandbox);
            let limit = format!("ulimit -f {blocks}; exec \"$@\"");
            let output = sandbox.under(&["sh", "-c", &limit, "sh"], command).output().unwrap();
            let (said, status) = (printed(&output), output.status.code());
            assert!(sandbox.litter().is_empty(), "{command}: {:?}", sandbox.litter());
            if blocks == 0 || status != Some(expected) || command == DIFF {
                // A verdict stands, though its data cannot be saved.
                assert_eq!(status, Some(if command == DIFF { 1 } else { 2 }), "{command}: {said}");
                assert!(said.contains("cannot") && results(&sandbox) == before, "{command}: {said}");
                assert_eq!(sandbox.status(command), expected, "{command}");
            }
            assert_same_results(&sandbox, &spacious, command);
        }
    }
}

#[track_caller]
pub fn assert_same_results(one: &Sandbox, other: &Sandbox, command: &str) {
    let [one, other] = [one, other].map(results);
    let differing = Vec::from_iter(one.keys().chain(other.keys()).filter(|path| one.get(*path) != other.get(*path)));
    assert!(differing.is_empty(), "{command}: {differing:?}");
}

/// The files, without the keys of caches and the day of a sign-off.
fn results(sandbox: &Sandbox) -> BTreeMap<PathBuf, String> {
    let mut files = sandbox.files();
    files.retain(|path, _| !path.starts_with("sqlparity-out/.cache") && !path.ends_with(".sqlparity.json"));
    files.values_mut().for_each(|text| *text = text.lines().filter(|line| !line.contains("\"date\"")).collect());
    files
}

#[test]
fn a_read_only_folder_is_reported_and_left_alone() {
    for (command, _) in WRITERS {
        let sandbox = project_for(command);
        let before = sandbox.files();
        fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o555)).unwrap();
        // Root may write anywhere, until it gives that right up.
        let is_root = fs::create_dir(sandbox.path("probe")).is_ok();
        let wrapper = if is_root { &["setpriv", "--bounding-set=-dac_override"][..] } else { &["env"] };
        let output = sandbox.under(wrapper, command).output().unwrap();
        fs::set_permissions(sandbox.path(""), Permissions::from_mode(0o755)).unwrap();
        assert_eq!(output.status.code(), Some(if command == DIFF { 1 } else { 2 }), "{command}: {output:?}");
        assert!(printed(&output).contains("denied"), "{command}: {output:?}");
        assert!(sandbox.files() == before && sandbox.litter().is_empty(), "{command}");
    }
}

#[test]
fn a_file_of_someone_elses_is_never_replaced() {
    for (command, file) in WRITERS {
        let sandbox = project_for(command);
        sandbox.write(file, "mine");
        // A failure is saved under another name.
        assert_eq!(sandbox.status(command), if command == DIFF { 1 } else { 2 }, "{command}");
        assert!(sandbox.read(file) == "mine" && sandbox.litter().is_empty(), "{command}");
    }
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let are_single = |(command, _): &(&str, &str)| !["init", "diff", "gen"].iter().any(|it| command.starts_with(it));
    for (command, file) in WRITERS.into_iter().filter(are_single) {
        let sandbox = used_project_for(command);
        let (link, real, before) = (sandbox.path(file), sandbox.path("elsewhere"), sandbox.read(file));
        fs::rename(&link, &real).unwrap();
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        sandbox.status(command);
        assert!(link.is_symlink() && sandbox.read("elsewhere") != before, "{command}");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640, "{command}");
    }
}

#[test]
fn runs_at_once_leave_what_one_would() {
    for (command, _) in WRITERS {
        let [alone, together] = [command; 2].map(used_project_for);
        let expected = alone.status(command);
        let statuses = at_once(&together, [command; 3].map(String::from));
        // One `init` finds the other's file, and one `gen` may clear away the other's unfinished data.
        let may_yield = command.starts_with("init") || command.contains("--rows");
        assert!(statuses.iter().all(|&it| it == expected || may_yield && it == 2), "{command}: {statuses:?}");
        assert_same_results(&together, &alone, command);
    }
}

#[test]
fn sign_offs_and_baselines_at_once_lose_nothing() {
    let (sandbox, names) = (project(), ["t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8"]);
    names.iter().for_each(|name| sandbox.write(&format!("sql/{name}.sql"), sandbox.read("sql/top.sql")));
    sandbox.status("run");
    let count =
        |file: &str| names.iter().filter(|name| sandbox.read(file).contains(&format!("\"{name}.sql\""))).count();
    for (command, file, expected) in [
        ("sign-off NAME.sql --by me --why fine", "sqlparity-sign-offs.json", 8),
        ("baseline --only NAME.sql", "sqlparity-baseline.json", 8),
        ("sign-off NAME.sql --withdraw", "sqlparity-sign-offs.json", 0),
    ] {
        let statuses = at_once(&sandbox, names.map(|name| command.replace("NAME", name)));
        assert_eq!((statuses, count(file)), ([0; 8], expected), "{command}");
    }
}

fn at_once<const N: usize>(sandbox: &Sandbox, commands: [String; N]) -> [i32; N] {
    let start = |command: String| sandbox.watched(&command).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    commands.map(start).map(|child| Child::wait(&mut child.unwrap()).unwrap().code().unwrap())
}
