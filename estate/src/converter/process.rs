//! Child processes and scratch folders, none of which outlives its use.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use sqlparity_emulation::masked;
use sqlparity_harness::uninterrupted;

/// The most that a call may print to either stream, and the size of the largest conversion.
pub const MAX_BYTES: u64 = 32 << 20;
/// How much of a failure's message is kept. It is the end that names the error, after a log or a stack trace.
const MESSAGE_BYTES: u64 = 4 << 10;
const LONGEST_NAP: Duration = Duration::from_millis(20);

struct Live {
    groups: Vec<u32>,
    is_shut: bool,
}

static LIVE: Mutex<Live> = Mutex::new(Live { groups: Vec::new(), is_shut: false });

/// Ends every converter that is running, with its children, and lets no other start.
pub fn shut_down() {
    let mut live = live();
    live.is_shut = true;
    live.groups.drain(..).for_each(end_group);
}

fn live() -> MutexGuard<'static, Live> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unless_shut() -> io::Result<MutexGuard<'static, Live>> {
    Some(live()).filter(|live| !live.is_shut).ok_or_else(|| io::ErrorKind::Interrupted.into())
}

#[derive(Clone, Copy, Debug)]
pub enum End {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl End {
    /// `None` unless the process chose to end.
    pub fn code(self) -> Option<i32> {
        if let Self::Exited(status) = self { status.code() } else { None }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.code()) {
            (_, Some(code)) => write!(f, "exited with status {code}"),
            (Self::Exited(status), _) => write!(f, "was ended by {status}"),
            (Self::TimedOut(limit), _) => write!(f, "was stopped at its timeout of {} s", limit.as_secs()),
            (Self::Flooded, _) => write!(f, "was stopped for printing more than {} MiB", MAX_BYTES >> 20),
        }
    }
}

/// A private folder for one call.
pub struct Scratch(sqlparity_harness::Scratch);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        sqlparity_harness::Scratch::private_folder().map(Self)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn stdout(&self) -> PathBuf {
        self.path().join("stdout")
    }

    pub fn stderr(&self) -> PathBuf {
        self.path().join("stderr")
    }

    /// The streams go to files, because a pipe stays open for as long as any stray descendant holds it.
    pub fn run(&self, mut command: Command, limit: Duration) -> io::Result<End> {
        let streams = uninterrupted(|| Ok([File::create(self.stdout())?, File::create(self.stderr())?]))?;
        command.stdout(streams[0].try_clone()?).stderr(streams[1].try_clone()?);
        let (mut group, start) = (Group::start(command)?, Instant::now());
        let end = loop {
            let status = group.0.try_wait()?;
            if streams.iter().any(|stream| stream.metadata().is_ok_and(|it| it.len() > MAX_BYTES)) {
                break End::Flooded;
            }
            match status {
                Some(status) => break End::Exited(status),
                None if start.elapsed() >= limit => break End::TimedOut(limit),
                None => thread::sleep((start.elapsed() / 8).clamp(Duration::from_micros(200), LONGEST_NAP)),
            }
        };
        // What an interrupt did to the process is not its answer.
        unless_shut().map(|_| end)
    }
}

/// The end of a file of messages. Empty if there is no such file.
pub fn last_words(path: &Path) -> String {
    let read = |size: u64| {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(size.saturating_sub(MESSAGE_BYTES)))?;
        file.take(MESSAGE_BYTES).read_to_end(&mut bytes)?;
        let cut = if size > MESSAGE_BYTES { "..." } else { "" };
        io::Result::Ok(format!("{cut}{}", masked(String::from_utf8_lossy(&bytes).trim())))
    };
    size_of_file(path).and_then(|size| read(size).ok()).unwrap_or_default()
}

/// `None` for anything but a regular file: reading a named pipe would never end.
pub fn size_of_file(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
}

/// A process with all that it starts. Dropping it ends them.
struct Group(Child);

impl Group {
    fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut live = unless_shut()?;
        let child = command.spawn()?;
        live.groups.push(child.id());
        Ok(Self(child))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        end_group(self.0.id());
        live().groups.retain(|&group| group != self.0.id());
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn end_group(leader: u32) {
    _ = Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
}
