//! One statement's responses, which outlast the stream and the connection that they started on.
//!
//! Gateways cut connections that are idle or old. So the server is asked to keep an execution until we release it. It
//! then ends a stream whenever it likes, and only its `result_complete` says that there is no more.

use std::time::Duration;

use prost::Message;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::{Code, Status, Streaming};
use tonic_prost::ProstCodec;
use uuid::Uuid;

use super::Session;
use super::messages::*;

/// Before each try at mending a broken stream.
const PAUSES: [Duration; 3] = [Duration::from_millis(50), Duration::from_millis(200), Duration::from_millis(800)];

/// Dropping it stops the statement, and frees what the server has kept.
pub struct Execution<'a> {
    session: &'a Session,
    request: ExecutePlanRequest,
    /// Whether the server may have the request. It must not run twice.
    is_sent: bool,
    stream: Option<Streaming<ExecutePlanResponse>>,
    last_response_id: Option<String>,
    is_complete: bool,
}

impl<'a> Execution<'a> {
    /// Nothing is sent until a response is wanted.
    pub fn new(session: &'a Session, plan: Plan) -> Self {
        let (session_id, user_context) = session.identity();
        let request = ExecutePlanRequest {
            session_id,
            user_context,
            plan: Some(plan),
            request_options: vec![RequestOption { reattach_options: Some(ReattachOptions { reattachable: true }) }],
            operation_id: Uuid::new_v4().to_string(),
            client_observed_server_side_session_id: session.server_side_id.get().cloned(),
        };
        Self { session, request, is_sent: false, stream: None, last_response_id: None, is_complete: false }
    }

    pub async fn next(&mut self) -> Result<Option<ExecutePlanResponse>, Status> {
        let mut pauses = PAUSES.into_iter();
        loop {
            match self.receive().await {
                Ok(Some(response)) => return Ok(Some(self.note(response))),
                _ if self.is_complete => return Ok(None),
                Ok(None) => {}
                Err(status) => {
                    let never_arrived = self.last_response_id.is_none() && is_unknown(&status);
                    let pause = pauses.next().filter(|_| never_arrived || is_of_the_network(&status));
                    tokio::time::sleep(pause.ok_or(status)?).await;
                    self.is_sent = !never_arrived;
                }
            }
        }
    }

    /// Keeps the stream only while it gives responses.
    async fn receive(&mut self) -> Result<Option<ExecutePlanResponse>, Status> {
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None if self.is_complete => return Ok(None),
            None => self.attach().await?,
        };
        let response = stream.message().await?;
        self.stream = response.is_some().then_some(stream);
        Ok(response)
    }

    async fn attach(&mut self) -> Result<Streaming<ExecutePlanResponse>, Status> {
        if !std::mem::replace(&mut self.is_sent, true) {
            return open(self.session, "/spark.connect.SparkConnectService/ExecutePlan", self.request.clone()).await;
        }
        let (session_id, user_context) = self.session.identity();
        let (operation_id, last_response_id) = (self.request.operation_id.clone(), self.last_response_id.clone());
        let request = ReattachExecuteRequest { session_id, user_context, operation_id, last_response_id };
        open(self.session, "/spark.connect.SparkConnectService/ReattachExecute", request).await
    }

    fn note(&mut self, response: ExecutePlanResponse) -> ExecutePlanResponse {
        if !response.server_side_session_id.is_empty() {
            self.session.server_side_id.get_or_init(|| response.server_side_session_id.clone());
        }
        self.last_response_id = Some(response.response_id.clone());
        self.is_complete = response.result_complete.is_some();
        response
    }
}

impl Drop for Execution<'_> {
    /// Nothing waits for the answer, since the server also releases an execution with its session.
    fn drop(&mut self) {
        let ((session_id, user_context), client) = (self.session.identity(), &self.session.client);
        let operation_id = self.request.operation_id.clone();
        let request = ReleaseExecuteRequest { session_id, user_context, operation_id, release_all: Some(()) };
        client.runtime.spawn(client.unary::<_, ()>("/spark.connect.SparkConnectService/ReleaseExecute", request));
    }
}

async fn open(
    Session { client, .. }: &Session,
    path: &'static str,
    message: impl Message + 'static,
) -> Result<Streaming<ExecutePlanResponse>, Status> {
    let (mut grpc, path) = (super::ready(client.channel.clone()).await?, PathAndQuery::from_static(path));
    Ok(grpc.server_streaming(client.request(message), path, ProstCodec::default()).await?.into_inner())
}

/// Spark's own errors come with details.
fn is_of_the_network(status: &Status) -> bool {
    let is_vague = matches!(status.code(), Code::Unknown | Code::Internal | Code::Cancelled);
    status.code() == Code::Unavailable || is_vague && status.details().is_empty()
}

fn is_unknown(status: &Status) -> bool {
    let conditions = ["[INVALID_HANDLE.OPERATION_NOT_FOUND]", "[INVALID_HANDLE.SESSION_NOT_FOUND]"];
    conditions.iter().any(|condition| status.message().starts_with(condition))
}
