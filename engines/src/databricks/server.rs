//! A Spark Connect server of our own, on loopback.
//!
//! It stops when its standard input closes. We hold the other end of that pipe, so it stops however we end.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir, TempPath};
use uuid::Uuid;

use super::connect::Address;
use super::installation::{self, Installation};

/// The settings for a server with our catalog and sandbox.
pub const STAND_IN: &str = include_str!("catalog/spark.properties");

pub const TOKEN_VARIABLE: &str = "SPARK_CONNECT_AUTHENTICATE_TOKEN";

/// Every port is on loopback, is chosen by the system, and needs a secret. Temporary files go to the current folder.
const PRIVATE: &str = "\
spark.connect.grpc.binding.address=127.0.0.1
spark.connect.grpc.binding.port=0
spark.driver.bindAddress=127.0.0.1
spark.driver.host=127.0.0.1
spark.driver.defaultJavaOptions=-Djava.io.tmpdir=. -XX:-UsePerfData
spark.authenticate=true
spark.ui.enabled=false
spark.log.level=OFF
";

const START_LIMIT: Duration = Duration::from_secs(180);

pub struct Server {
    process: Mutex<Child>,
    port: u16,
    token: String,
    scratch: TempDir,
}

impl Server {
    /// Returns once the server listens. `properties` are Spark's settings, a `name=value` on each line.
    pub fn start(installation: &Installation, properties: &str) -> Result<Self, String> {
        let classes = installation.classes()?;
        let launch = || {
            let (scratch, token) = (private_folder()?, Uuid::new_v4().simple().to_string());
            fs::write(scratch.path().join("spark-defaults.conf"), format!("{PRIVATE}{properties}"))?;
            let mut process = command(installation, &classes, scratch.path())?.env(TOKEN_VARIABLE, &token).spawn()?;
            let port = announced_port(&mut process);
            Ok((Self { process: Mutex::new(process), port: port.unwrap_or(0), token, scratch }, port.is_some()))
        };
        match launch()
            .map_err(|error: io::Error| format!("cannot start Spark in {} ({error})", installation.home.display()))?
        {
            (server, true) => Ok(server),
            (server, false) => {
                Err(format!("Spark ended, or took too long to start ({}). It needs Java 17 or 21", server.complaint()))
            }
        }
    }

    pub fn address(&self) -> Address {
        Address::loopback(self.port).or_token(Some(self.token.clone()))
    }

    pub fn process_id(&self) -> u32 {
        self.process().id()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.process().try_wait(), Ok(None))
    }

    /// Lets this user's other runs in, through a file that only this user can read, until the result is dropped.
    pub fn share(&self) -> Result<TempPath, String> {
        let path = token_file(self.port)?;
        let write = || {
            let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
            file.write_all(self.token.as_bytes())?;
            file.persist(&path)?;
            // The server removes it, if a signal gives us no time to.
            self.process().stdin.as_mut().map(|input| writeln!(input, "{}", path.display())).transpose()?;
            TempPath::try_from_path(&path)
        };
        write().map_err(|error| format!("cannot write {} ({error})", path.display()))
    }

    /// Returns once the process is gone.
    pub fn stop(&self) {
        let mut process = self.process();
        drop(process.stdin.take());
        // It stops its own children, if it gets the chance.
        for _ in 0..100 {
            if matches!(process.try_wait(), Ok(None)) {
                thread::sleep(Duration::from_millis(20));
            }
        }
        _ = process.kill();
        _ = process.wait();
        _ = fs::remove_dir_all(self.scratch.path());
    }

    fn process(&self) -> MutexGuard<'_, Child> {
        super::locked(&self.process)
    }

    fn complaint(&self) -> String {
        let log = fs::read_to_string(self.scratch.path().join("log")).unwrap_or_default();
        let mut lines = log.lines().filter(|line| !line.is_empty() && !line.starts_with(char::is_whitespace));
        lines.next_back().unwrap_or("it gave no reason").replace(&self.token, "***")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The token of a server that [`Server::share`] has opened to us.
pub fn shared_token(address: &Address) -> Option<String> {
    fs::read_to_string(token_file(address.local_port()?).ok()?).ok()
}

fn token_file(port: u16) -> Result<PathBuf, String> {
    Ok(installation::cache()?.join(format!("spark-{port}.token")))
}

fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("sqlparity-spark-").tempdir()
}

/// All that Spark writes goes to `scratch`, and it reads none of the user's own settings.
fn command(installation: &Installation, classes: &Path, scratch: &Path) -> io::Result<Command> {
    let submit = if cfg!(windows) { "spark-submit.cmd" } else { "spark-submit" };
    let mut command = Command::new(installation.home.join("bin").join(submit));
    command
        .args(["--class", "sqlparity.Server", "--driver-class-path"])
        .arg(classes)
        .arg("spark-internal")
        .arg(scratch);
    command.env("SPARK_HOME", &installation.home).env("SPARK_CONF_DIR", scratch).env("SPARK_LOCAL_DIRS", scratch);
    command.env("SPARK_LOCAL_IP", "127.0.0.1").env_remove("SPARK_REMOTE").env_remove("SPARK_CONNECT_MODE");
    command
        .current_dir(scratch)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(scratch.join("log"))?);
    // Ctrl-C must reach us first, or a case would report the server's death.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

fn announced_port(process: &mut Child) -> Option<u16> {
    let (output, (sender, receiver)) = (BufReader::new(process.stdout.take()?), mpsc::channel());
    // It reads to the end, so that the server never waits on a full pipe.
    thread::spawn(move || {
        let ports =
            output.lines().map_while(Result::ok).filter_map(|line| line.strip_prefix("listening on ")?.parse().ok());
        ports.for_each(|port| _ = sender.send(port));
    });
    receiver.recv_timeout(START_LIMIT).ok()
}
