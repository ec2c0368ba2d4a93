//! A DataFusion whose tables are in memory, and which reaches nothing outside itself.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arrow::array::{ArrayRef, BinaryArray, RecordBatch, StringArray};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType, Field, Schema, SchemaRef};
use chrono::{TimeZone, Utc};
use datafusion::catalog::{CatalogProvider, CatalogProviderList, MemTable, TableProvider};
use datafusion::catalog::{MemoryCatalogProvider, MemoryCatalogProviderList, MemorySchemaProvider};
use datafusion::common::TableReference;
use datafusion::error::DataFusionError;
use datafusion::execution::disk_manager::{DiskManagerBuilder, DiskManagerMode};
use datafusion::execution::object_store::ObjectStoreUrl;
use datafusion::execution::runtime_env::RuntimeEnvBuilder;
use datafusion::execution::{SessionState, SessionStateBuilder};
use datafusion::logical_expr::{self as logical, DdlStatement, LogicalPlan};
use datafusion::physical_plan::execute_stream;
use datafusion::prelude::{SessionConfig, SessionContext};
use futures::TryStreamExt;
use sqlparity_emulation::catalog::ObjectName;
use sqlparity_emulation::outcome::{ResultColumn, ResultSet};
use sqlparity_emulation::settings::Settings;
use sqlparity_emulation::value::{Rows, Value};
use sqlparity_harness::{EngineError, Panic, contained};
use tokio::runtime::Runtime;

use super::bounded::bound_builders;
use super::dead;
use super::failure::outside;
use super::flavour::{DataFusionSql, cell_text};
use super::yielding::YieldingJoins;
use crate::cells;
use crate::driven::{Column, Connection, Failure, Filling, Flavour};
use crate::script::Statement;

const CATALOG: &str = "datafusion";
const SCHEMA: &str = "public";
const MEMORY_LIMIT: usize = 1 << 30;
const MAX_CELLS: usize = 10_000_000;
const MAX_PLANS: usize = 1024;

/// The settings that only change what SQL means or how it is planned, which a conversion may rightly need.
const OPEN_SETTINGS: [&str; 5] = [
    "datafusion.sql_parser.",
    "datafusion.optimizer.",
    "datafusion.catalog.default_",
    "datafusion.execution.time_zone",
    "datafusion.execution.enable_ansi_mode",
];

pub struct Sandbox {
    runtime: Arc<Runtime>,
    time_limit: Duration,
    /// As every session starts.
    fresh: SessionState,
    /// Runs DDL. It reads the real clock, so it is given only plans in which the frozen one is already a constant.
    context: SessionContext,
    /// The context's, with the clock frozen.
    state: SessionState,
    /// Optimised plans by their SQL. Tables are filled in place, so these hold until the next DDL or setting.
    plans: HashMap<String, LogicalPlan>,
}

impl Sandbox {
    pub fn open(settings: &Settings, time_limit: Duration) -> Result<Self, EngineError> {
        let no_disk = DiskManagerBuilder::default().with_mode(DiskManagerMode::Disabled);
        let environment =
            RuntimeEnvBuilder::new().with_memory_limit(MEMORY_LIMIT, 1.0).with_disk_manager_builder(no_disk);
        let environment = environment.build_arc().map_err(dead)?;
        environment.deregister_object_store(ObjectStoreUrl::local_filesystem().as_ref()).map_err(dead)?;
        let config = SessionConfig::new().with_target_partitions(1).with_information_schema(true);
        let builder = SessionStateBuilder::new().with_config(config).with_runtime_env(environment);
        let mut fresh = builder.with_default_features().with_physical_optimizer_rule(Arc::new(YieldingJoins)).build();
        fresh.table_factories_mut().clear();
        bound_builders(&mut fresh).map_err(dead)?;

        let local = settings.clock.naive();
        let now = settings.time_zone.from_local_datetime(&local).earliest();
        let now = now.map_or_else(|| local.and_utc(), |now| now.with_timezone(&Utc));
        fresh.execution_props_mut().query_execution_start_time = Some(now);
        let runtime = Arc::new(tokio::runtime::Builder::new_current_thread().enable_time().build().map_err(dead)?);
        let (context, state) = (SessionContext::new_with_state(fresh.clone()), fresh.clone());
        Ok(Self { runtime, time_limit, fresh, context, state, plans: HashMap::new() })
    }

    fn start_session(&mut self, catalogs: Arc<dyn CatalogProviderList>) {
        self.state = self.fresh.clone();
        self.state.register_catalog_list(catalogs);
        self.context = SessionContext::new_with_state(self.state.clone());
        self.plans.clear();
    }

    /// Does the work within the deadline. A panic is a dead engine.
    fn guarded<T>(
        &mut self,
        deadline: Instant,
        work: impl AsyncFnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let runtime = self.runtime.clone();
        let timed = async { tokio::time::timeout_at(deadline.into(), Box::pin(work(self))).await };
        match contained(|| runtime.block_on(timed)) {
            Ok(finished) => finished.unwrap_or_else(|_| Err(out_of_time())),
            Err(Panic(message)) => Err(Failure::Dead(dead(format!("it panicked: {message}")))),
        }
    }

    /// Carries out DDL or a setting at once. Anything else comes back as a plan to run.
    async fn plan(&mut self, statement: &Statement) -> Result<Option<LogicalPlan>, Failure> {
        if let Some(plan) = self.plans.get(&statement.text) {
            return Ok(Some(plan.clone()));
        }
        super::chains::check(statement)?;
        let mut plan = self.state.create_logical_plan(&statement.text).await?;
        permit(&plan)?;
        if !matches!(plan, LogicalPlan::Ddl(_) | LogicalPlan::Statement(_)) {
            if self.plans.len() == MAX_PLANS {
                self.plans.clear();
            }
            let plan = self.state.optimize(&plan)?;
            self.plans.insert(statement.text.clone(), plan.clone());
            return Ok(Some(plan));
        }
        if let LogicalPlan::Ddl(DdlStatement::CreateMemoryTable(table)) = &mut plan {
            table.input = Arc::new(self.state.optimize(&table.input)?);
        }
        self.plans.clear();
        let changes_state = matches!(plan, LogicalPlan::Statement(_));
        let (mut state, rest) = self.context.execute_logical_plan(plan).await?.into_parts();
        if changes_state {
            state.execution_props_mut().query_execution_start_time =
                self.fresh.execution_props().query_execution_start_time;
            self.state = state;
        }
        let is_done = matches!(rest, LogicalPlan::EmptyRelation(_)) && rest.schema().fields().is_empty();
        Ok((!is_done).then(|| self.state.optimize(&rest)).transpose()?)
    }

    /// Streams the rows, so that an endless result stops at the cap.
    async fn fetch(&self, plan: &LogicalPlan, deadline: Instant) -> Result<ResultSet, Failure> {
        let physical = self.state.query_planner().create_physical_plan(plan, &self.state).await?;
        let mut result = heading(&physical.schema());
        let mut batches = execute_stream(physical, self.state.task_ctx())?;
        while let Some(batch) = batches.try_next().await? {
            if Instant::now() > deadline {
                return Err(out_of_time());
            }
            append(&mut result, &batch)?;
        }
        Ok(result)
    }

    async fn provider(&self, table: &ObjectName) -> Result<Arc<dyn TableProvider>, Failure> {
        let catalog = if table.database.is_empty() { CATALOG } else { &table.database };
        let schema = if table.schema.is_empty() { SCHEMA } else { &table.schema };
        Ok(self.context.table_provider(TableReference::full(catalog, schema, &*table.object)).await?)
    }

    /// Puts the rows in as one batch, unless a column has to take its default. Returns whether it did.
    async fn replace_rows(&self, filling: &Filling<'_>) -> Result<bool, Failure> {
        let provider = self.provider(filling.table).await?;
        let (table, schema) = (in_memory(&*provider)?, provider.schema());
        for partition in &table.batches {
            partition.write().await.clear();
        }
        let place = |field: &Arc<Field>| filling.columns.iter().position(|column| column.name == *field.name());
        let Some(places) = schema.fields().iter().map(place).collect::<Option<Vec<_>>>() else { return Ok(false) };
        if let Some(partition) = table.batches.first().filter(|_| !filling.rows.is_empty()) {
            partition.write().await.push(batch(&filling.rows, &places, schema)?);
        }
        Ok(true)
    }

    async fn stored_rows(&self, table: &ObjectName) -> Result<ResultSet, Failure> {
        let provider = self.provider(table).await?;
        let mut result = heading(&provider.schema());
        for partition in &in_memory(&*provider)?.batches {
            partition.read().await.iter().try_for_each(|batch| append(&mut result, batch))?;
        }
        Ok(result)
    }
}

impl Connection for Sandbox {
    fn flavour(&self) -> &dyn Flavour {
        &DataFusionSql
    }

    fn time_limit(&self) -> Duration {
        self.time_limit
    }

    fn execute(&mut self, statement: &Statement, deadline: Instant) -> Result<Vec<ResultSet>, Failure> {
        // Even planning these looks at files.
        if statement.words.iter().take(5).any(|word| word.is("external")) && statement.words[0].is("create") {
            return Err(outside("an external table"));
        }
        if statement.words.first().is_some_and(|word| word.is("copy")) {
            return Err(outside("COPY"));
        }
        self.guarded(deadline, async |sandbox| {
            let Some(plan) = sandbox.plan(statement).await? else { return Ok(Vec::new()) };
            let result = sandbox.fetch(&plan, deadline).await?;
            Ok(if matches!(plan, LogicalPlan::Dml(_)) { Vec::new() } else { vec![result] })
        })
    }

    fn tables(&mut self) -> Result<Vec<ObjectName>, Failure> {
        self.guarded(Instant::now() + Duration::from_secs(60), async |sandbox| {
            let (catalogs, mut tables) = (sandbox.state.catalog_list(), Vec::new());
            let unless = |name: &str, default: &str| if name == default { "" } else { name }.into();
            for (database, catalog) in
                catalogs.catalog_names().iter().filter_map(|it| Some((it, catalogs.catalog(it)?)))
            {
                for (name, schema) in catalog.schema_names().iter().filter_map(|it| Some((it, catalog.schema(it)?))) {
                    for table in schema.table_names() {
                        if schema.table(&table).await?.is_some_and(|provider| provider.is::<MemTable>()) {
                            let (database, schema) = (unless(database, CATALOG), unless(name, SCHEMA));
                            tables.push(ObjectName { database, schema, object: table.into() });
                        }
                    }
                }
            }
            tables.sort_by_key(ToString::to_string);
            Ok(tables)
        })
    }

    fn reset(&mut self) -> Result<(), Failure> {
        let (catalogs, catalog) = (MemoryCatalogProviderList::new(), MemoryCatalogProvider::new());
        catalog.register_schema(SCHEMA, Arc::new(MemorySchemaProvider::new()))?;
        catalogs.register_catalog(CATALOG.into(), Arc::new(catalog));
        self.start_session(Arc::new(catalogs));
        Ok(())
    }

    fn reconnect(&mut self) -> Result<(), Failure> {
        self.start_session(self.state.catalog_list().clone());
        Ok(())
    }

    fn columns(&mut self, table: &ObjectName, deadline: Instant) -> Result<Vec<Column>, Failure> {
        let provider = self.guarded(deadline, async |sandbox| sandbox.provider(table).await)?;
        let column = |field: &Arc<Field>| Column {
            name: field.name().clone(),
            type_name: type_name(field.data_type()),
            has_default: provider.get_column_default(field.name()).is_some(),
            ..Column::default()
        };
        Ok(provider.schema().fields().iter().map(column).collect())
    }

    fn fill(&mut self, fillings: &[Filling], deadline: Instant) -> Result<(), Failure> {
        for filling in fillings {
            if !self.guarded(deadline, async |sandbox| sandbox.replace_rows(filling).await)? {
                self.execute_all(&DataFusionSql.generated(&DataFusionSql.insert(filling)), deadline)?;
            }
        }
        Ok(())
    }

    fn read(&mut self, tables: &[&ObjectName], deadline: Instant) -> Result<Vec<ResultSet>, Failure> {
        tables.iter().map(|table| self.guarded(deadline, async |sandbox| sandbox.stored_rows(table).await)).collect()
    }
}

fn permit(plan: &LogicalPlan) -> Result<(), Failure> {
    let setting = match plan {
        LogicalPlan::Copy(_) => return Err(outside("COPY")),
        LogicalPlan::Ddl(DdlStatement::CreateExternalTable(_) | DdlStatement::CreateExternalCatalog(_)) => {
            return Err(outside("an external table"));
        }
        LogicalPlan::Explain(explain) => return permit(&explain.plan),
        LogicalPlan::Statement(logical::Statement::SetVariable(set)) => &set.variable,
        LogicalPlan::Statement(logical::Statement::ResetVariable(reset)) => &reset.variable,
        _ => return plan.inputs().into_iter().try_for_each(permit),
    };
    match OPEN_SETTINGS.iter().any(|open| setting.starts_with(open)) {
        true => Ok(()),
        false => Err(Failure::halt(format!("a setting that DataFusion's sandbox locks ({setting})"))),
    }
}

/// `places` has, for each field, its column of `rows`. Cells are cast from text, as those of an INSERT would be.
fn batch(rows: &Rows, places: &[usize], schema: SchemaRef) -> Result<RecordBatch, DataFusionError> {
    let column = |(field, &place): (&Arc<Field>, &usize)| {
        let cells = rows.iter().map(|row| &row[place]);
        let bytes = |value: &Value| if let Value::Binary(bytes) = value { Some(bytes.to_vec()) } else { None };
        let array: ArrayRef = match cells.clone().any(|value| matches!(value, Value::Binary(_))) {
            true => Arc::new(BinaryArray::from_iter(cells.map(bytes))),
            false => Arc::new(StringArray::from_iter(cells.map(cell_text))),
        };
        cast_with_options(&array, field.data_type(), &CastOptions { safe: false, ..CastOptions::default() })
    };
    let columns = schema.fields().iter().zip(places).map(column).collect::<Result<_, _>>()?;
    Ok(RecordBatch::try_new(schema, columns)?)
}

fn in_memory(provider: &dyn TableProvider) -> Result<&MemTable, Failure> {
    provider.downcast_ref().ok_or_else(|| Failure::halt("a DataFusion table that is not in memory"))
}

fn heading(schema: &Schema) -> ResultSet {
    let column = |field: &Arc<Field>| ResultColumn {
        name: field.name().into(),
        type_name: type_name(field.data_type()).into(),
        family: cells::family(field.data_type()),
        ty: None,
    };
    let columns = schema.fields().iter().map(column).collect();
    ResultSet { columns, rows: Rows::new(schema.fields().len()), tie_ends: None, span: None }
}

fn append(result: &mut ResultSet, batch: &RecordBatch) -> Result<(), Failure> {
    if (result.rows.len() + batch.num_rows()).saturating_mul(batch.num_columns()) > MAX_CELLS {
        return Err(Failure::halt(format!("a DataFusion result of more than {MAX_CELLS} cells")));
    }
    cells::append(&mut result.rows, batch.columns())
        .map_err(|ty| Failure::halt(format!("a DataFusion result of type {ty}")))
}

/// In SQL's words where it has them.
fn type_name(ty: &DataType) -> String {
    let name = match ty {
        DataType::Int8 => "tinyint",
        DataType::Int16 => "smallint",
        DataType::Int32 => "integer",
        DataType::Int64 => "bigint",
        DataType::Float32 => "real",
        DataType::Float64 => "double",
        DataType::Decimal128(precision, scale) => return format!("decimal({precision},{scale})"),
        DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View => "varchar",
        DataType::Date32 => "date",
        DataType::Time64(_) => "time",
        DataType::Timestamp(_, None) => "timestamp",
        DataType::Timestamp(..) => "timestamp with time zone",
        _ => return ty.to_string().to_lowercase(),
    };
    name.to_owned()
}

fn out_of_time() -> Failure {
    Failure::halt("a script that runs past DataFusion's time limit")
}
