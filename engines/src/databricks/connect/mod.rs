//! A blocking client for Spark Connect, which sends SQL and receives Arrow. It knows nothing else of sqlparity.

mod address;
mod error;
mod execution;
mod messages;

use std::collections::BTreeSet;
use std::iter;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use arrow::array::RecordBatch;
use arrow::datatypes::{Schema, SchemaRef};
use arrow::ipc::reader::StreamReader;
use prost::Message;
use tokio::runtime::{Builder, Runtime};
use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::metadata::MetadataMap;
use tonic::transport::{Channel, ClientTlsConfig, Endpoint};
use tonic::{Request, Status};
use tonic_prost::ProstCodec;
use uuid::Uuid;

pub use self::address::Address;
pub use self::error::{Error, SparkError};
use self::execution::Execution;
use self::messages::*;
use super::locked;

/// For a request that runs no SQL.
const PATIENCE: Duration = Duration::from_secs(60);
/// For a request whose answer nothing depends on.
const COURTESY: Duration = Duration::from_secs(5);
const MAX_RESULT_BYTES: usize = 256 << 20;

/// A connection to a server. Its clones share it.
#[derive(Clone)]
pub struct Client {
    address: Address,
    headers: MetadataMap,
    channel: Channel,
    runtime: Arc<Runtime>,
    /// The ids of those that have not been released.
    sessions: Arc<Mutex<BTreeSet<String>>>,
}

/// Its own settings, variables and temporary views. Dropping it releases them.
pub struct Session {
    client: Client,
    id: String,
    /// Sent back with each statement, so that a server which has lost the session says so, and starts no empty one.
    server_side_id: OnceLock<String>,
}

/// A statement that returns nothing has no columns.
pub struct Table {
    pub schema: SchemaRef,
    pub batches: Vec<RecordBatch>,
}

impl Client {
    pub fn connect(address: &Address) -> Result<Self, Error> {
        let unreachable = |error: &dyn std::error::Error| Error::unreachable(address, error);
        let runtime =
            Builder::new_multi_thread().worker_threads(1).enable_all().build().map_err(|it| unreachable(&it))?;
        let connect = async {
            let endpoint = Endpoint::from_shared(address.uri())?.user_agent("sqlparity")?.connect_timeout(PATIENCE);
            // Errors travel in headers.
            let endpoint = endpoint.http2_max_header_list_size(1 << 20).tcp_keepalive(Some(PATIENCE));
            let tls = ClientTlsConfig::new().with_native_roots().timeout(PATIENCE);
            if address.uses_tls() { endpoint.tls_config(tls)? } else { endpoint }.connect().await
        };
        let channel = runtime.block_on(connect).map_err(|error| unreachable(&error))?;
        let headers = address.headers().map_err(Error::Connection)?;
        Ok(Self { address: address.clone(), headers, channel, runtime: Arc::new(runtime), sessions: Arc::default() })
    }

    /// The server makes the session when it is first used.
    pub fn session(&self) -> Session {
        let id = Uuid::new_v4().to_string();
        locked(&self.sessions).insert(id.clone());
        Session { client: self.clone(), id, server_side_id: OnceLock::new() }
    }

    /// Ends every session. What one is running would otherwise outlast this process.
    pub fn release_all(&self) {
        let open = locked(&self.sessions).clone();
        open.into_iter().for_each(|id| drop(Session { client: self.clone(), id, server_side_id: OnceLock::new() }));
    }

    fn call<Q, A>(&self, path: &'static str, message: Q, patience: Duration) -> Result<A, Error>
    where
        Q: Message + 'static,
        A: Message + Default + 'static,
    {
        self.wait(self.unary(path, message), Instant::now() + patience).map_err(|error| match error {
            Error::TimedOut => Error::Connection(format!("Spark at {} does not answer", self.address)),
            error => error,
        })
    }

    fn wait<T>(&self, call: impl Future<Output = Result<T, Status>>, deadline: Instant) -> Result<T, Error> {
        let answer = self.runtime.block_on(async { tokio::time::timeout_at(deadline.into(), call).await });
        answer.map_err(|_| Error::TimedOut)?.map_err(|status| Error::new(&self.address, &status))
    }

    fn unary<Q, A>(&self, path: &'static str, message: Q) -> impl Future<Output = Result<A, Status>> + use<Q, A>
    where
        Q: Message + 'static,
        A: Message + Default + 'static,
    {
        let (channel, request, path) = (self.channel.clone(), self.request(message), PathAndQuery::from_static(path));
        async { Ok(ready(channel).await?.unary(request, path, ProstCodec::default()).await?.into_inner()) }
    }

    fn request<Q>(&self, message: Q) -> Request<Q> {
        Request::from_parts(self.headers.clone(), Default::default(), message)
    }
}

impl Session {
    /// Runs any statement or script. A query takes two round trips this way.
    pub fn execute(&self, sql: &str, deadline: Instant) -> Result<Table, Error> {
        let command = Command { sql_command: Some(SqlCommand { input: Some(relation(sql)) }) };
        let responses = self.run(Plan { root: None, command: Some(command) }, deadline)?;
        let Some(result) = responses.into_iter().find_map(|response| response.sql_command_result?.relation) else {
            return Table::decode([]);
        };
        match Relation::decode(&result[..]).ok().and_then(|result| result.local_relation) {
            Some(rows) => Table::decode([rows.data]),
            // A query that the server has only analysed, or a result that it has kept.
            None => self.fetch(result, deadline),
        }
    }

    pub fn query(&self, sql: &str, deadline: Instant) -> Result<Table, Error> {
        self.fetch(relation(sql).encode_to_vec(), deadline)
    }

    /// A query's result of any size, a piece at a time. The server sends at least one, so the schema is always known.
    pub fn stream(&self, sql: &str, deadline: Instant) -> impl Iterator<Item = Result<Table, Error>> + use<'_> {
        let mut execution =
            Some(Execution::new(self, Plan { root: Some(relation(sql).encode_to_vec()), command: None }));
        let responses = iter::from_fn(move || {
            let response = self.client.wait(execution.as_mut()?.next(), deadline).transpose();
            execution.take_if(|_| !matches!(response, Some(Ok(_))));
            response
        });
        let pieces = responses.filter_map(|response| response.map(|response| response.arrow_batch).transpose());
        pieces.map(|piece| Table::decode([piece?.data]))
    }

    pub fn set(&self, settings: &[(&str, &str)]) -> Result<(), Error> {
        let pairs = settings.iter().map(|&(key, value)| KeyValue { key: key.into(), value: Some(value.into()) });
        self.config(Operation { set: Some(Set { pairs: pairs.collect() }), get_option: None }).map(drop)
    }

    pub fn get(&self, key: &str) -> Result<Option<String>, Error> {
        let operation = Operation { set: None, get_option: Some(GetOption { keys: vec![key.into()] }) };
        Ok(self.config(operation)?.pairs.pop().and_then(|pair| pair.value))
    }

    /// Asks the server to stop whatever the session is running.
    pub fn interrupt(&self) -> Result<(), Error> {
        let (session_id, user_context) = self.identity();
        let request = InterruptRequest { session_id, user_context, interrupt_type: INTERRUPT_TYPE_ALL };
        self.client.call("/spark.connect.SparkConnectService/Interrupt", request, COURTESY)
    }

    /// Ends the session, and whatever it is running.
    pub fn release(&self) {
        let (session_id, user_context) = self.identity();
        let request = ReleaseSessionRequest { session_id, user_context };
        // If this fails, the server releases the session once it has been idle for long enough.
        _ = self.client.call::<_, ()>("/spark.connect.SparkConnectService/ReleaseSession", request, COURTESY);
        locked(&self.client.sessions).remove(&self.id);
    }

    fn config(&self, operation: Operation) -> Result<ConfigResponse, Error> {
        let (session_id, user_context) = self.identity();
        let request = ConfigRequest { session_id, user_context, operation: Some(operation) };
        self.client.call("/spark.connect.SparkConnectService/Config", request, PATIENCE)
    }

    fn fetch(&self, relation: Vec<u8>, deadline: Instant) -> Result<Table, Error> {
        let responses = self.run(Plan { root: Some(relation), command: None }, deadline)?;
        Table::decode(responses.into_iter().filter_map(|response| Some(response.arrow_batch?.data)))
    }

    fn run(&self, plan: Plan, deadline: Instant) -> Result<Vec<ExecutePlanResponse>, Error> {
        let mut execution = Execution::new(self, plan);
        let receive = async {
            let (mut responses, mut bytes) = (Vec::new(), 0);
            while let Some(response) = execution.next().await? {
                bytes += response.encoded_len();
                if bytes > MAX_RESULT_BYTES {
                    return Err(Status::out_of_range("the result is too large"));
                }
                responses.push(response);
            }
            Ok(responses)
        };
        let responses = self.client.wait(receive, deadline);
        if matches!(responses, Err(Error::TimedOut | Error::Unreadable(_))) {
            self.interrupt()?;
        }
        responses
    }

    fn identity(&self) -> (String, Option<UserContext>) {
        let user_id = self.client.address.user.clone().unwrap_or_else(|| "sqlparity".to_owned());
        (self.id.clone(), Some(UserContext { user_id }))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.release();
    }
}

impl Table {
    /// Each piece is a whole Arrow stream.
    fn decode(pieces: impl IntoIterator<Item = Vec<u8>>) -> Result<Self, Error> {
        let mut table = Self { schema: Arc::new(Schema::empty()), batches: Vec::new() };
        let unreadable = |error: arrow::error::ArrowError| Error::Unreadable(error.to_string());
        for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
            let reader = StreamReader::try_new(piece.as_slice(), None).map_err(unreadable)?;
            table.schema = reader.schema();
            table.batches.extend(reader.collect::<Result<Vec<_>, _>>().map_err(unreadable)?);
        }
        Ok(table)
    }
}

async fn ready(channel: Channel) -> Result<Grpc<Channel>, Status> {
    let mut grpc = Grpc::new(channel).max_decoding_message_size(MAX_RESULT_BYTES);
    grpc.ready().await.map_err(|error| Status::from_error(error.into()))?;
    Ok(grpc)
}

fn relation(sql: &str) -> Relation {
    Relation { sql: Some(Sql { query: sql.to_owned() }), local_relation: None }
}
