//! `sqlparity spark`: a server that outlives one run.

use std::convert::Infallible;
use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use sqlparity_engines::databricks::installation::Installation;
use sqlparity_engines::databricks::server::{STAND_IN, Server};
use sqlparity_reports::Answer;

/// A signal ends this process, and the server with it. So any answer is an error.
pub fn answer() -> Answer {
    let Err(message) = serve();
    Answer::Usage(message)
}

fn serve() -> Result<Infallible, String> {
    let installation = Installation::find()?;
    let server = Server::start(&installation, STAND_IN)?;
    let _token = server.share()?;
    writeln!(io::stdout(), "{}", server.address()).map_err(|error| format!("cannot print the address: {error}"))?;
    _ = writeln!(
        io::stderr(),
        "Spark {} is running. Give its address as SPARK_REMOTE, and stop it with Ctrl-C.",
        installation.version
    );
    while server.is_running() {
        thread::sleep(Duration::from_millis(200));
    }
    Err("Spark has stopped".into())
}
