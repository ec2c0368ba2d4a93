//! Leaves no scratch schema, child process or temporary file behind, however the run ends.

use std::sync::{Mutex, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use sqlparity::Engines;
use sqlparity_estate::converter;

const INTERRUPTED: u8 = 130;
/// `timeout` and other wrappers pass one interrupt on as two signals.
const ECHO: Duration = Duration::from_secs(1);

/// An interrupt holds this until the process ends, so that the failures which it causes are never reported.
static ENDING: Mutex<()> = Mutex::new(());

/// Shuts the engines down after `work`, when it panics, and on SIGINT, SIGTERM or SIGHUP.
pub fn after<T>(engines: &'static Engines, work: impl FnOnce() -> T) -> Result<T, ctrlc::Error> {
    let mut first: Option<Instant> = None;
    listen(move || match first {
        Some(first) if first.elapsed() < ECHO => {}
        // A server may not answer, so a second interrupt does not wait for it.
        Some(_) => {
            tidy_this_machine();
            exit(INTERRUPTED)
        }
        None => {
            first = Some(Instant::now());
            thread::spawn(|| {
                without_interruption(|| {
                    tidy_this_machine();
                    engines.shut_down();
                    exit(INTERRUPTED)
                })
            });
        }
    })?;
    let _guard = Guard(engines);
    Ok(work())
}

/// An interrupt ends the process before the work starts, or waits for it.
pub fn without_interruption<T>(work: impl FnOnce() -> T) -> T {
    let _ending = ENDING.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Ends the process without the exit handlers of C and C++. Those of DuckDB and of a driver's libraries free what
/// other threads may still be using, and a crash would take the place of the status.
#[expect(unsafe_code)]
pub fn exit(status: u8) -> ! {
    // SAFETY: it runs no code in this process. All output is flushed as it is written.
    unsafe { libc::_exit(status.into()) }
}

fn tidy_this_machine() {
    static TIDIED: Once = Once::new();
    TIDIED.call_once(|| {
        #[cfg(feature = "bulk")]
        sqlparity_bulk::write::shut_down();
        converter::shut_down();
        sqlparity_harness::stop_writing();
    });
}

/// Under `nohup`, SIGHUP stays ignored. A limit on the size of files gives an error, as a full disk does.
#[cfg(unix)]
#[expect(unsafe_code)]
fn listen(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore = |signal| unsafe { libc::signal(signal, libc::SIG_IGN) };
    ignore(libc::SIGXFSZ);
    let is_detached = ignore(libc::SIGHUP) == libc::SIG_IGN;
    ctrlc::set_handler(handler)?;
    if is_detached {
        ignore(libc::SIGHUP);
    }
    Ok(())
}

#[cfg(not(unix))]
use ctrlc::set_handler as listen;

struct Guard(&'static Engines);

impl Drop for Guard {
    fn drop(&mut self) {
        without_interruption(|| self.0.shut_down());
    }
}
