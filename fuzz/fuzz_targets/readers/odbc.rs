//! The guard that decides what may be sent to a live server. It only reads text, and nothing connects.

#![allow(dead_code, unused_imports)]

#[path = "../../../engines/src/odbc/guard/mod.rs"]
mod guard;
#[path = "../../../engines/src/odbc/servers/mod.rs"]
mod servers;
mod scratch {
    pub const SCRATCH: &str = "scratch";
}

use std::hint::black_box;

use guard::{Guard, Owned};
use servers::{Postgres, Server, Snowflake, SqlServer, Teradata};
use sqlparity_emulation::{Settings, Source};
use sqlparity_harness::EngineError;

pub fn guard(script: &Source) {
    let ddl = Source::new("schema", "CREATE TABLE dbo.t (a int); CREATE TABLE stage.u (a int);");
    for server in [&Postgres as &dyn Server, &SqlServer::CLASSIC, &Snowflake, &Teradata] {
        let owned = Owned::of_scripts(server, [&ddl, script]);
        let guard = Guard { server, owned, namespaces: ["dbo".into()].into(), fallbacks: ["shared".into()].into() };
        black_box((guard.admit(script, &Settings::default()).is_ok(), guard.followed_batches(script)));
    }
}

fn engine_error(message: impl Into<String>) -> EngineError {
    EngineError { engine: "odbc", message: message.into() }
}
