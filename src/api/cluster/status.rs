//! A KafkaCluster's status.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::external::TopicDefaults;
use crate::api::listener::ListenerStatus;
use crate::api::status::Condition;
use crate::api::tenant::TenantStatus;

/// What the operator last saw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KafkaClusterStatus {
    /// The generation of the spec that this status is about.
    pub observed_generation: i64,
    /// Ready and Available, and Reconciling or Stalled while they hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// Kafka's id for the cluster, once its quorum has formed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_id: Option<String>,
    /// Where clients connect to the first listener.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bootstrap_servers: Option<String>,
    /// The listeners that every broker serves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listeners: Vec<ListenerStatus>,
    /// How many brokers the cluster has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brokers: Option<u32>,
    /// The version of Kafka that all nodes ran when they last agreed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The format of Kafka's metadata.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata_version: Option<String>,
    /// A newer format that every node can take. Setting spec.metadataVersion to it raises the format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub available_metadata_version: Option<String>,
    /// The budget of partitions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partitions: Option<PartitionsStatus>,
    /// What each tenant uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tenants: Vec<TenantStatus>,
    /// What the brokers of an external cluster give a topic that asks for nothing else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic_defaults: Option<TopicDefaults>,
    /// The id of the node that leads the quorum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active_controller: Option<i32>,
    /// Every node.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<NodeStatus>,
    /// The one restart that is under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restart: Option<RestartStatus>,
    /// What deserves attention but does not keep the cluster from being ready.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PartitionsStatus {
    /// The partitions of every topic but Kafka's own.
    pub used: u64,
    /// How many the cluster takes.
    pub limit: u64,
    /// How many of those used belong to topics without a KafkaTopic.
    pub unmanaged: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeStatus {
    /// Kafka's node id.
    pub id: i32,
    /// The name of its pod.
    pub pod: String,
    /// Ready: Kafka reports it in every one of its roles. Starting: it runs, but is not there yet. Unresponsive: it
    /// had started, but does not answer or keep up. Down: it does not run.
    pub state: NodeState,
    /// Whether it votes in the quorum.
    pub voter: bool,
    /// How full a broker's disk is. It moves in steps of at least 3, so that a busy cluster's status is quiet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disk_used_percent: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum NodeState {
    Ready,
    Starting,
    Unresponsive,
    Down,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RestartStatus {
    /// The node's id.
    pub node: i32,
    /// The pod that is being replaced.
    pub pod_uid: String,
    /// Why it restarts.
    pub reason: String,
    /// What must happen before it goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_for: Option<String>,
}
