//! Tells a statement's error from the loss of the server.

use std::collections::HashMap;
use std::{fmt, iter};

use prost::Message;
use tonic::{Code, Status};

use super::Address;
use super::messages::{ErrorInfo, RpcStatus};

#[derive(Clone, Debug)]
pub enum Error {
    Spark(SparkError),
    /// The deadline passed, and the statement was interrupted.
    TimedOut,
    /// The statement ran, and its result is too large or cannot be decoded.
    Unreadable(String),
    /// The server cannot be reached, refuses us, or has lost the session.
    Connection(String),
}

#[derive(Clone, Debug, Default)]
pub struct SparkError {
    /// Such as `UNRESOLVED_COLUMN.WITH_SUGGESTION`. Empty for a plain Java exception, as is `state`.
    pub condition: String,
    /// The SQLSTATE.
    pub state: String,
    pub message: String,
    pub parameters: HashMap<String, String>,
}

impl Error {
    pub(super) fn new(address: &Address, status: &Status) -> Self {
        let message = address.redact(status.message());
        let details = RpcStatus::decode(status.details()).unwrap_or_default().details;
        let info = details.iter().find(|detail| detail.type_url.ends_with("google.rpc.ErrorInfo"));
        let Some(mut info) = info.and_then(|info| ErrorInfo::decode(info.value.as_slice()).ok()) else {
            return match status.code() {
                Code::OutOfRange => Self::Unreadable(message),
                Code::Unauthenticated | Code::PermissionDenied => {
                    Self::Connection(format!("Spark at {address} needs a valid token ({message})"))
                }
                _ => Self::Connection(format!("lost the connection to Spark at {address} ({message})")),
            };
        };
        let mut field = |name| info.metadata.remove(name).unwrap_or_default();
        let (mut condition, state) = (field("errorClass"), field("sqlState"));
        // The server leaves the condition out when the message's parameters are long.
        if condition.is_empty() && !state.is_empty() {
            condition = message.strip_prefix('[').and_then(|rest| rest.split(']').next()).unwrap_or_default().into();
        }
        if condition.starts_with("INVALID_HANDLE") {
            return Self::Connection(format!("Spark at {address} has lost the session ({message})"));
        }
        let parameters = serde_json::from_str(&field("messageParameters")).unwrap_or_default();
        Self::Spark(SparkError { condition, state, message, parameters })
    }

    pub(super) fn unreachable(address: &Address, error: &dyn std::error::Error) -> Self {
        let cause = iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self::Connection(address.redact(&format!("cannot connect to Spark at {address} ({cause})")))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spark(SparkError { message, .. }) | Self::Connection(message) => formatter.write_str(message),
            Self::TimedOut => formatter.write_str("Spark did not finish in time"),
            Self::Unreadable(reason) => write!(formatter, "cannot read Spark's result ({reason})"),
        }
    }
}

impl std::error::Error for Error {}
