//! One run's use of a server: what kind it is, and what the run must remove from it.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use arrow::array::AsArray;

use super::connect::{Address, Client, Error, Session};
use super::installation::Installation;
use super::locked;
use super::server::{self, Server};

/// For our own statements, of which the first may have to wait for a cold server.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Link {
    pub client: Client,
    pub kind: ServerKind,
    /// As reports name the evidence.
    pub description: String,
    own_server: Option<Server>,
    /// The scratch schemas that exist. `None` once the link is closed.
    schemas: Mutex<Option<BTreeSet<String>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerKind {
    /// Spark with our catalog, on which each connection has a private database in a sandbox.
    StandIn,
    /// Spark without it, whose tables are Parquet files.
    Plain,
    Databricks,
}

impl Link {
    pub fn open(remote: Option<&str>) -> Result<Self, String> {
        let (address, own_server) = match remote {
            Some(remote) => (remote_address(remote)?, None),
            None => {
                let server = Server::start(&Installation::find()?, server::STAND_IN)?;
                (server.address(), Some(server))
            }
        };
        Self::connect(&address, own_server).map_err(|error| error.to_string())
    }

    fn connect(address: &Address, own_server: Option<Server>) -> Result<Self, Error> {
        let client = Client::connect(address)?;
        let session = client.session();
        let kind = if address.is_databricks() {
            ServerKind::Databricks
        } else if session.get("spark.sql.catalog.spark_catalog")?.as_deref() == Some("sqlparity.MemoryCatalog") {
            ServerKind::StandIn
        } else {
            ServerKind::Plain
        };
        let description = match kind {
            ServerKind::Databricks => format!("on a cluster with Spark {}", version(&session)?),
            _ => format!("on open-source Spark {}", version(&session)?),
        };
        Ok(Self { client, kind, description, own_server, schemas: Mutex::new(Some(BTreeSet::new())) })
    }

    pub fn create_schema(&self, session: &Session, name: &str) -> Result<(), Error> {
        // The lock is held throughout, so that closing cannot come between the two steps.
        let mut schemas = locked(&self.schemas);
        schemas.as_mut().ok_or_else(|| Error::Connection("the run is ending".into()))?.insert(name.to_owned());
        session.execute(&format!("CREATE SCHEMA {name}"), Instant::now() + PATIENCE).map(drop)
    }

    /// A schema that will not go is tried again when the link closes.
    pub fn drop_schema(&self, name: &str) {
        if self.send_drop(name).is_ok() {
            locked(&self.schemas).as_mut().map(|schemas| schemas.remove(name));
        }
    }

    pub fn close(&self) {
        let schemas = locked(&self.schemas).take();
        self.client.release_all();
        for name in schemas.into_iter().flatten() {
            if let Err(error) = self.send_drop(&name) {
                _ = writeln!(io::stderr(), "warning: the scratch schema {name} may be left on the server: {error}");
            }
        }
        self.own_server.iter().for_each(Server::stop);
    }

    fn send_drop(&self, name: &str) -> Result<(), Error> {
        let sql = format!("DROP SCHEMA IF EXISTS {name} CASCADE");
        self.client.session().execute(&sql, Instant::now() + PATIENCE).map(drop)
    }
}

/// With the token that the environment gives, or that a server of ours has shared.
pub fn remote_address(remote: &str) -> Result<Address, String> {
    let address: Address = remote.parse()?;
    let given = env::var(server::TOKEN_VARIABLE).ok().filter(|token| !token.is_empty());
    let token = given.or_else(|| server::shared_token(&address));
    Ok(address.or_token(token))
}

fn version(session: &Session) -> Result<String, Error> {
    let table = session.query("SELECT version()", Instant::now() + PATIENCE)?;
    let mut cells = table.batches.iter().filter_map(|batch| batch.columns().first()?.as_string_opt::<i32>()).flatten();
    // The commit follows the number.
    let number = cells.next().flatten().and_then(|text| text.split(' ').next());
    Ok(number.unwrap_or("of unknown version").to_owned())
}
