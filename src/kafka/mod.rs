//! The only code that speaks to Kafka. Its wire types stay inside this folder.
//!
//! A call on many items returns one result for each, since one bad item must not fail the rest.

mod acls;
mod admin;
mod configs;
mod connection;
mod link;
mod metadata;
mod moves;
mod nodes;
mod sasl;
mod target;
mod topics;
mod users;

use kafka_protocol::ResponseError;
use kafka_protocol::messages::{BrokerId, TopicName};
use kafka_protocol::protocol::StrBytes;

pub use admin::Admin;
pub use link::Link;
pub use target::{Target, tls_provider};
pub use topics::{NewPartitions, NewTopic};
pub use users::SaltedPassword;

use crate::model::{Address, NodeId};

/// The controller fails a whole request that would write more than 10,000 records.
const MAX_RECORDS: usize = 9_500;
/// How long the controller may take over a request, which is less than the client waits.
const TIMEOUT_MS: i32 = 20_000;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The items of a call that Kafka refused, by name.
pub type Refusals = std::collections::HashMap<String, Rejection>;

/// A call that failed as a whole. What it would have changed is unknown.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot reach Kafka at {0}: {1}")]
    Unreachable(Address, std::io::Error),
    #[error("Kafka at {0} did not answer in time")]
    Timeout(Address),
    #[error("cannot speak to Kafka: {0}")]
    Protocol(String),
    #[error("the brokers answer for cluster {found}, not {expected}; nothing is changed there")]
    OtherCluster { expected: String, found: String },
    #[error("Kafka answered: {0}")]
    Rejected(#[from] Rejection),
}

/// An error code from Kafka, with its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Rejection {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    AlreadyExists,
    NotFound,
    /// The same request may work later.
    Transient,
    /// The request itself is at fault.
    Invalid,
}

impl Rejection {
    pub fn transient(message: &str) -> Self {
        Self { cause: Cause::Transient, message: message.into() }
    }
}

fn check(code: i16, message: Option<&StrBytes>) -> Result<(), Rejection> {
    use ResponseError::*;
    let Some(error) = ResponseError::try_from_code(code) else { return Ok(()) };
    let cause = match error {
        TopicAlreadyExists => Cause::AlreadyExists,
        UnknownTopicOrPartition | UnknownTopicId | NoReassignmentInProgress | ResourceNotFound => Cause::NotFound,
        // The operator chooses assignments, so a refused one means that its view of the brokers was stale.
        InvalidReplicaAssignment | InvalidPartitions | ReassignmentInProgress | UnknownServerError => Cause::Transient,
        _ if error.is_retriable() => Cause::Transient,
        _ => Cause::Invalid,
    };
    let message = message.filter(|text| !text.is_empty()).map_or_else(|| error.to_string(), ToString::to_string);
    Err(Rejection { cause, message })
}

/// Splits `items` into requests that each stay under the controller's limit on records.
fn by_records<T>(items: &[T], records: impl Fn(&T) -> usize) -> impl Iterator<Item = &[T]> {
    let mut total = 0;
    items.chunk_by(move |item, next| {
        total += records(item);
        let fits = total + records(next) <= MAX_RECORDS;
        if !fits {
            total = 0;
        }
        fits
    })
}

fn text(text: &str) -> StrBytes {
    StrBytes::from_string(text.into())
}

fn topic_name(name: &str) -> TopicName {
    TopicName(text(name))
}

fn broker_ids(nodes: &[NodeId]) -> Vec<BrokerId> {
    nodes.iter().map(|node| BrokerId(node.0)).collect()
}

fn node_ids(brokers: &[BrokerId]) -> Vec<NodeId> {
    brokers.iter().map(|broker| NodeId(broker.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_sized_by_records() {
        let items = [4_000, 4_000, 1_500, 1, 9_400, 200, 200];
        let chunks: Vec<_> = by_records(&items, |records| *records).collect();
        assert_eq!(chunks, [&items[..3], &items[3..5], &items[5..]]);
    }
}
