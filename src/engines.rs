//! The engines of one run.

use std::sync::Arc;
use std::time::Duration;

use sqlparity_emulation::Language;
use sqlparity_harness::{Emulator, Engine, EngineError};
#[cfg(feature = "bulk")]
use sqlparity_reconcile::cluster::Cluster;

/// Every engine of this build. None connects or starts anything until a case needs it.
pub struct Engines {
    /// Each under the name by which [`dialects::engine`](crate::dialects::engine) knows it.
    targets: Vec<(&'static str, Box<dyn Engine + Send>)>,
    /// The server that can take the emulator's place.
    source: Option<Arc<dyn Engine + Send>>,
    /// For queries on a cluster's own data.
    #[cfg(feature = "databricks")]
    spark: Spark,
    /// `None` if each engine has its own.
    pub time_limit: Option<Duration>,
}

impl Engines {
    /// `time_limit` bounds one run of a script on a real engine. `spark` is the address of a running one, in place of
    /// that in `SPARK_REMOTE`. With neither, a Spark is started if a case needs it.
    #[cfg_attr(not(feature = "databricks"), expect(unused_variables))]
    pub fn new(time_limit: Option<Duration>, spark: Option<String>) -> Self {
        #[cfg(feature = "databricks")]
        let remote = spark.or_else(|| std::env::var("SPARK_REMOTE").ok()).filter(|address| !address.is_empty());
        let mut engines = Self {
            targets: Vec::new(),
            source: None,
            #[cfg(feature = "databricks")]
            spark: Spark(sqlparity_engines::databricks::Cluster::new(remote.clone(), time_limit)),
            time_limit,
        };
        for language in Language::ALL {
            engines.add(language.name(), Emulator::of(language));
        }
        #[cfg(feature = "databricks")]
        {
            use sqlparity_engines::databricks::Databricks;
            engines.add("databricks", Databricks::new(remote, time_limit.unwrap_or(Databricks::DEFAULT_TIME_LIMIT)));
        }
        #[cfg(feature = "datafusion")]
        {
            use sqlparity_engines::DataFusion;
            engines.add("datafusion", time_limit.map_or(DataFusion::DEFAULT, |time_limit| DataFusion { time_limit }));
        }
        #[cfg(feature = "duckdb")]
        {
            use sqlparity_engines::DuckDb;
            engines.add("duckdb", time_limit.map_or(DuckDb::DEFAULT, |time_limit| DuckDb { time_limit }));
        }
        #[cfg(feature = "odbc")]
        {
            use sqlparity_engines::Odbc;
            use sqlparity_harness::Side;
            engines.add("odbc", Odbc::new(Side::Target, time_limit));
            engines.source = Some(Arc::new(Odbc::new(Side::Source, time_limit)));
        }
        engines
    }

    fn add(&mut self, name: &'static str, engine: impl Engine + Send + 'static) {
        self.targets.push((name, Box::new(engine)));
    }

    /// # Panics
    ///
    /// If [`dialects::engine`](crate::dialects::engine) did not give the name.
    pub fn named(&self, name: &str) -> &dyn Engine {
        let found = self.targets.iter().find(|(known, _)| *known == name);
        &*found.expect("this build has the engine").1
    }

    /// The server in `SQLPARITY_ODBC_SOURCE`.
    pub fn source(&self) -> Result<Arc<dyn Engine + Send>, EngineError> {
        self.source
            .clone()
            .ok_or_else(|| EngineError { engine: "odbc", message: "this build lacks the feature".into() })
    }

    /// The Spark on which extracts are compared.
    #[cfg(feature = "bulk")]
    pub fn cluster(&self) -> Result<&dyn Cluster, EngineError> {
        #[cfg(feature = "databricks")]
        return Ok(&self.spark);
        #[cfg(not(feature = "databricks"))]
        Err(EngineError { engine: "databricks", message: "this build lacks the feature".into() })
    }

    /// Those that can be a target.
    pub fn all(&self) -> Vec<&dyn Engine> {
        self.targets.iter().map(|(_, engine)| &**engine as &dyn Engine).collect()
    }

    /// Drops what they made on servers, and ends the processes that they started.
    pub fn shut_down(&self) {
        self.targets.iter().for_each(|(_, engine)| engine.shut_down());
        self.source.iter().for_each(|engine| engine.shut_down());
        #[cfg(feature = "databricks")]
        self.spark.0.shut_down();
    }
}

#[cfg(feature = "databricks")]
struct Spark(sqlparity_engines::databricks::Cluster);

#[cfg(feature = "databricks")]
impl Cluster for Spark {
    fn query(&self, sql: &str) -> Result<sqlparity_reconcile::cluster::Batches<'_>, String> {
        Ok(Box::new(self.0.query(sql)?))
    }
}
