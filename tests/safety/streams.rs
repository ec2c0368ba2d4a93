//! Standard output and standard error may be closed or full.

use std::io::{self, PipeWriter};

use crate::{DIFF, project};

const COMMANDS: [(&str, i32); 7] = [
    (DIFF, 1),
    ("run --format json", 1),
    ("run --only top.sql", 3),
    ("baseline", 0),
    ("explain", 0),
    ("exec --dialect tsql missing.sql", 2),
    ("completions bash", 0),
];

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_leaves_the_status_and_the_files() {
    let sandbox = project();
    for (command, expected) in COMMANDS.into_iter().chain([("--help", 0), ("no-such-command", 2)]) {
        let status = sandbox.watched(command).stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert_eq!(status.code(), Some(expected), "{command}");
    }
    assert!(sandbox.read("sqlparity-out/report.html").trim_end().ends_with("</html>"));
    assert!(sandbox.watched(DIFF).stdout(closed_pipe()).output().unwrap().stderr.is_empty());
}

#[test]
fn streams_that_were_never_open_do_the_same() {
    let sandbox = project();
    for (command, expected) in COMMANDS {
        let status = sandbox.under(&["sh", "-c", "exec \"$@\" <&- >&- 2>&-", "sh"], command).status().unwrap();
        assert_eq!(status.code(), Some(expected), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_that_is_lost_on_a_full_disk_is_an_error() {
    let sandbox = project();
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    for (command, _) in COMMANDS {
        let output = sandbox.watched(command).stdout(full()).output().unwrap();
        assert!(output.status.code() == Some(2) && crate::printed(&output).contains("error"), "{command}: {output:?}");
        assert_eq!(sandbox.watched(command).stdout(full()).stderr(full()).status().unwrap().code(), Some(2));
    }
}
