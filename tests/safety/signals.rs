//! An interrupt leaves no process, no temporary file, and nothing half written.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use libc::{SIGHUP, SIGINT, SIGTERM};

use crate::writing::{FIXTURES, WRITERS, assert_same_results, used_project_for};
use crate::{Sandbox, project};

const INTERRUPTED: Option<i32> = Some(130);

/// The signal comes as soon as a temporary file is seen beside the output, or else too late to matter.
#[test]
fn each_file_is_the_old_one_or_the_new_and_the_next_run_mends_all() {
    for ((command, _), signal) in WRITERS.into_iter().zip([SIGINT, SIGTERM].into_iter().cycle()) {
        let [calm, sandbox] = [command; 2].map(used_project_for);
        let (expected, before) = (calm.status(command), sandbox.files());
        let mut child = start(sandbox.watched(command));
        let is_writing = || sandbox.litter().iter().any(|path| !path.starts_with("tmp"));
        wait_until(|| child.try_wait().unwrap().is_some() || is_writing());
        send(&mut child, signal);
        let status = child.wait().unwrap().code();
        assert!(status == INTERRUPTED || status == Some(expected), "{command}: {status:?}");
        assert!(sandbox.litter().is_empty(), "{command}: {:?}", sandbox.litter());
        let interrupted = sandbox.files();
        sandbox.status(command);
        assert_same_results(&sandbox, &calm, command);
        let after = sandbox.files();
        for path in before.keys().chain(interrupted.keys()) {
            assert!([before.get(path), after.get(path)].contains(&interrupted.get(path)), "{command}: {path:?}");
        }
    }
}

/// The test holds the folder's lock, so the command waits with its files complete and not yet in place.
#[test]
fn files_that_wait_to_be_moved_are_removed() {
    for signals in [&[SIGINT][..], &[SIGTERM], &[SIGTERM, SIGINT]] {
        let sandbox = used_project_for(FIXTURES);
        let (before, folder) = (sandbox.files(), File::open(sandbox.path("")).unwrap());
        folder.lock().unwrap();
        let mut child = start(sandbox.watched(FIXTURES));
        wait_until(|| !sandbox.litter().is_empty());
        signals.iter().for_each(|&signal| send(&mut child, signal));
        assert_eq!(child.wait().unwrap().code(), INTERRUPTED);
        assert!(sandbox.litter().is_empty() && sandbox.files() == before);
    }
}

#[test]
fn a_long_gen_leaves_the_earlier_data() {
    let (sandbox, command) = (project(), "gen --dialect tsql --schema sql/sales.sql --as csv --out gen --rows 20");
    assert_eq!(sandbox.status(command), 0);
    let (before, mut child) = (sandbox.files(), start(sandbox.watched(&format!("{command}0000000"))));
    wait_until(|| !sandbox.litter().is_empty());
    send(&mut child, SIGINT);
    assert_eq!(child.wait().unwrap().code(), INTERRUPTED);
    assert!(sandbox.litter().is_empty() && sandbox.files() == before);
}

#[test]
fn duckdbs_copies_of_input_files_are_removed() {
    let sandbox = project();
    sandbox.write("slow.sql", "FROM read_csv('left.csv'); SELECT sleep_ms(600000)");
    let mut child = start(sandbox.watched("exec --dialect duckdb --file left.csv --time-limit 600 slow.sql"));
    wait_until(|| sandbox.files().keys().any(|path| path.starts_with("tmp")));
    send(&mut child, SIGINT);
    assert_eq!(child.wait().unwrap().code(), INTERRUPTED);
    assert!(sandbox.litter().is_empty());
}

#[test]
fn a_converter_ends_with_its_children_and_the_baseline_stays() {
    let sandbox = project();
    sandbox.status("baseline");
    let before = sandbox.read("sqlparity-baseline.json");
    convert_by(&sandbox, "sleep 600 & echo $! >pid; wait");
    let mut child = start(sandbox.watched("baseline --jobs 1"));
    wait_until(|| fs::read_to_string(sandbox.path("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    send(&mut child, SIGINT);
    assert_eq!(child.wait().unwrap().code(), INTERRUPTED);
    wait_until(|| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", sandbox.read("pid").trim()]).output().unwrap().stdout;
        state.trim_ascii().first().is_none_or(|&state| state == b'Z')
    });
    assert!(sandbox.read("sqlparity-baseline.json") == before && sandbox.litter().is_empty());
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let sandbox = project();
    convert_by(&sandbox, "touch started; until [ -e hung-up ]; do sleep 0.05; done; cat");
    let mut child = start(sandbox.under(&["nohup"], "convert --jobs 1"));
    wait_until(|| sandbox.path("started").exists());
    send(&mut child, SIGHUP);
    sandbox.write("hung-up", "");
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

fn convert_by(sandbox: &Sandbox, script: &str) {
    sandbox.write("convert.sh", script);
    sandbox.write("sqlparity.toml", sandbox.read("sqlparity.toml").replace("'sed', 's/>/>=/'", "'sh', 'convert.sh'"));
}

fn start(mut command: Command) -> Child {
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// The `kill` program would take too long to start.
#[expect(unsafe_code)]
fn send(child: &mut Child, signal: i32) {
    if child.try_wait().unwrap().is_none() {
        // SAFETY: it touches no memory, and the id is the child's until that is waited for.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
    }
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !is_done() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_micros(100));
    }
}
