//! The harness of the end-to-end tests.
//!
//! It knows Ottla as a user does: through kubectl, helm, librdkafka and Kafka's Java tools. Every wait has a deadline,
//! and every failure is a panic that says what was seen. The tests share one operator, so they run one at a time:
//!
//! ```text
//! dev/sandbox install
//! dev/sandbox run cargo test --offline -p ottla-e2e --test quick -- --test-threads 1
//! ```

mod admin;
mod authority;
pub mod chart;
pub mod check;
mod client;
mod cluster;
pub mod command;
pub mod elsewhere;
mod java;
pub mod ledger;
pub mod manifest;
mod namespace;
mod object;
mod operator;
mod requests;
mod sample;
pub mod sandbox;
mod scratch;
mod volume;
pub mod wait;

pub use admin::{Admin, Partition};
pub use authority::{Authority, Identity};
pub use client::Client;
pub use cluster::Cluster;
pub use java::JavaTools;
pub use namespace::Namespace;
pub use object::Object;
pub use operator::{Operator, process_id};
pub use requests::Requests;
pub use sample::Sample;
pub use scratch::Scratch;
pub use volume::Volume;

/// What nearly every test needs.
pub mod prelude {
    pub use rdkafka::error::RDKafkaErrorCode::{GroupAuthorizationFailed, TopicAuthorizationFailed};
    pub use serde_json::{Value, json};

    pub use crate::check::{assert_mentions, ensure, same};
    pub use crate::command::{helm, kubectl};
    pub use crate::ledger::Ledger;
    pub use crate::wait::{PROMPTLY, STARTUP, SWEEP, eventually, seconds, throughout};
    pub use crate::{Admin, Client, Cluster, Namespace, Object, Operator, Sample, manifest};
}
