//! `spec.external` of a KafkaCluster: a Kafka that the operator does not run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct External {
    /// The brokers, as host:port, separated by commas.
    #[schemars(length(min = 1, max = 4096))]
    pub bootstrap_servers: String,
    /// A Secret in this namespace with an administrator's credentials. It must carry the label
    /// kafka.ottla.dev/external: "true". Left out: plaintext, with no authentication.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 253))]
    pub secret_name: Option<String>,
    /// The address for KafkaUsers' Secrets, if SCRAM is served at another. Default: bootstrapServers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 4096))]
    pub user_bootstrap_servers: Option<String>,
}

/// What the brokers of an external cluster give a topic that asks for nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TopicDefaults {
    /// num.partitions.
    pub partitions: u32,
    /// default.replication.factor.
    pub replicas: u32,
    /// min.insync.replicas.
    pub min_isr: u32,
}
