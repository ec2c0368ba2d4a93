//! A session on a database of its own: a private one on our server, or a scratch schema on any other.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arrow::datatypes::FieldRef;
use chrono::{Days, Offset, TimeZone};
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::outcome::ResultSet;
use sqlparity_emulation::settings::Settings;
use sqlparity_harness::EngineError;
use uuid::Uuid;

use super::confinement::Confinement;
use super::connect::{Error, Session};
use super::flavour::SparkFlavour;
use super::link::{Link, ServerKind};
use super::results::result_set;
use super::script::{Bridge, may_miss};
use super::{dead, failure};
use crate::driven::{Column, Connection, Failure, Filling, Flavour};
use crate::script::{Kind, Statement};

const DEFAULT_SCHEMA: &str = "default";
/// The comment that our catalog gives a computed column.
const COMPUTED: &str = "sqlparity: computed";

pub struct SparkConnection {
    database: Database,
    session: Session,
    flavour: SparkFlavour,
    bridge: Bridge,
    /// On a server that is not ours.
    confinement: Option<Confinement>,
    settings: Settings,
    time_limit: Duration,
}

/// Its name is that of the scratch schema, if it is one.
struct Database {
    link: Arc<Link>,
    name: String,
}

impl SparkConnection {
    pub fn open(link: Arc<Link>, settings: &Settings, time_limit: Duration) -> Result<Self, EngineError> {
        let kind = link.kind;
        let database = Database { link, name: format!("sqlparity_{}", Uuid::new_v4().simple()) };
        let session = database.link.client.session();
        let connection = Self {
            database,
            session,
            flavour: SparkFlavour { kind },
            bridge: Bridge::new(kind == ServerKind::Databricks),
            confinement: (kind != ServerKind::StandIn).then(|| Confinement::new(kind)),
            settings: *settings,
            time_limit,
        };
        if kind != ServerKind::StandIn {
            let Database { link, name } = &connection.database;
            link.create_schema(&connection.session, name)
                .map_err(|error| dead(format!("cannot make a scratch schema: {error}")))?;
        }
        connection.enter(&connection.session).map_err(dead)?;
        Ok(connection)
    }

    /// Points a new session at our database.
    fn enter(&self, session: &Session) -> Result<(), Error> {
        let (name, zone) = (self.database.name.as_str(), self.settings.time_zone);
        session.set(&[("spark.sql.ansi.enabled", "true"), ("spark.sql.session.timeZone", zone.name())])?;
        match self.flavour.kind {
            ServerKind::StandIn => {
                session.set(&[("spark.sqlparity.database", name), ("spark.sqlparity.clock", &instant(&self.settings))])
            }
            _ => session.execute(&format!("USE SCHEMA {name}"), self.deadline()).map(drop),
        }
    }

    fn deadline(&self) -> Instant {
        Instant::now() + self.time_limit
    }

    /// The cells of each row that a command of our own returns, as text.
    fn listing(&self, sql: &str, deadline: Instant) -> Result<Vec<Vec<String>>, Failure> {
        let table = self.session.execute(sql, deadline).map_err(|error| failure::read(error, None))?;
        let listing = result_set(&table)?;
        Ok(listing.rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect())
    }

    /// The last part of each name that a SHOW lists.
    fn show(&self, what: &str, column: usize) -> Result<Vec<String>, Failure> {
        let rows = self.listing(&format!("SHOW {what}"), self.deadline())?;
        Ok(rows.into_iter().filter_map(|row| row.into_iter().nth(column)).collect())
    }

    fn mark_loading(&self, value: &str) -> Result<(), Failure> {
        if self.flavour.kind != ServerKind::StandIn {
            return Ok(());
        }
        self.session.set(&[("spark.sqlparity.loading", value)]).map_err(|error| failure::read(error, None))
    }
}

impl Connection for SparkConnection {
    fn flavour(&self) -> &dyn Flavour {
        &self.flavour
    }

    fn time_limit(&self) -> Duration {
        self.time_limit
    }

    fn execute(&mut self, statement: &Statement, deadline: Instant) -> Result<Vec<ResultSet>, Failure> {
        if let Some(confinement) = &mut self.confinement {
            confinement.admit(statement).map_err(Failure::halt)?;
        }
        let (session, is_bridged) = (&self.session, self.flavour.kind != ServerKind::Databricks);
        self.bridge.execute(statement, &mut |sent| {
            let run = if sent.kind == Kind::Query { Session::query } else { Session::execute };
            let table = run(session, &sent.text, deadline).map_err(|error| {
                let is_missed = is_bridged && matches!(&error, Error::Spark(it) if may_miss(sent, &it.state));
                match failure::read(error, Some(statement)) {
                    Failure::Sql { error, .. } if is_missed => {
                        Failure::halt(format!("an error that a handler may catch on Databricks ({})", error.message))
                    }
                    failure => failure,
                }
            })?;
            // SET echoes the setting, and a write may return its counts.
            let is_echo = |first: &FieldRef| {
                sent.kind != Kind::Query && (first.name() == "num_affected_rows" || sent.words[0].is("set"))
            };
            let is_result = table.schema.fields().first().is_some_and(|first| !is_echo(first));
            is_result.then(|| result_set(&table)).into_iter().collect()
        })
    }

    fn tables(&mut self) -> Result<Vec<ObjectName>, Failure> {
        let (home, schemas) = match self.flavour.kind {
            ServerKind::StandIn => (DEFAULT_SCHEMA, self.show("SCHEMAS", 0)?),
            _ => (self.database.name.as_str(), vec![self.database.name.clone()]),
        };
        let mut tables = Vec::new();
        for schema in schemas.iter().map(|schema| schema.trim_matches('`')) {
            let quoted = self.flavour.quote_name(schema);
            let mut names = self.show(&format!("TABLES IN {quoted}"), 1)?;
            if !names.is_empty() {
                // Both lists hold temporary views too.
                for view in self.show(&format!("VIEWS IN {quoted}"), 1)? {
                    names.iter().position(|name| *name == view).map(|at| names.remove(at));
                }
            }
            let schema = if schema == home { "" } else { schema };
            tables.extend(names.iter().map(|name| ObjectName {
                database: "".into(),
                schema: schema.into(),
                object: name.into(),
            }));
        }
        tables.retain(|table| !self.bridge.hides(table));
        Ok(tables)
    }

    fn reset(&mut self) -> Result<(), Failure> {
        *self = Self::open(self.database.link.clone(), &self.settings, self.time_limit).map_err(Failure::Dead)?;
        Ok(())
    }

    fn reconnect(&mut self) -> Result<(), Failure> {
        let session = self.database.link.client.session();
        let mut replace = || {
            for statement in self.bridge.end_session() {
                self.session.execute(&statement.text, self.deadline())?;
            }
            self.enter(&session)?;
            // A private database goes with its last session, and a session joins it with its first statement.
            session.execute(&format!("SET TIME ZONE '{}'", self.settings.time_zone.name()), self.deadline())
        };
        replace().map_err(|error| failure::read(error, None))?;
        self.session = session;
        Ok(())
    }

    fn columns(&mut self, table: &ObjectName, deadline: Instant) -> Result<Vec<Column>, Failure> {
        let table = self.flavour.table_sql(table);
        let created = self.listing(&format!("SHOW CREATE TABLE {table}"), deadline)?.concat().concat();
        let definitions = super::flavour::column_definitions(&created);
        let described = self.listing(&format!("DESCRIBE TABLE {table}"), deadline)?;
        // Partitions and the like follow a heading, which has no type.
        let declared = described.iter().map_while(|row| row.first_chunk().filter(|[_, ty, _]| !ty.is_empty()));
        let column = |(at, [name, type_name, comment]): (usize, &[String; 3])| {
            let says = |word: &str| definitions.get(at).is_some_and(|words| words.iter().any(|it| it == word));
            let is_generated = comment == COMPUTED || (says("generated") && !says("identity"));
            Column {
                name: name.clone(),
                type_name: type_name.clone(),
                is_generated,
                has_default: says("default") || says("identity"),
            }
        };
        Ok(declared.enumerate().map(column).collect())
    }

    fn fill(&mut self, fillings: &[Filling], deadline: Instant) -> Result<(), Failure> {
        self.mark_loading("true")?;
        let filled = self.execute_all(&self.flavour.generated(&self.flavour.fill(fillings)), deadline);
        filled.and(self.mark_loading("false"))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if self.link.kind != ServerKind::StandIn {
            self.link.drop_schema(&self.name);
        }
    }
}

/// The frozen clock, in RFC 3339. A local time that a change to summer time skips is read by the earlier offset.
fn instant(settings: &Settings) -> String {
    let (local, zone) = (settings.clock.naive(), settings.time_zone);
    let offset = zone.offset_from_local_datetime(&local).earliest();
    let offset = offset.unwrap_or_else(|| zone.offset_from_utc_datetime(&(local - Days::new(1))));
    format!("{}Z", (local - offset.fix()).format("%FT%T%.6f"))
}
