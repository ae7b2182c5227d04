//! KafkaCluster.

use kube::{CustomResource, KubeSchema};
use serde::{Deserialize, Serialize};

use super::config::Config;
use super::status::Condition;

/// A Kafka cluster: its brokers, controllers, certificates and limit on partitions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema, CustomResource)]
#[kube(group = "kafka.ottla.dev", version = "v1", kind = "KafkaCluster", namespaced, status = "KafkaClusterStatus")]
#[kube(shortname = "okc", category = "ottla", doc = "A Kafka cluster.")]
#[kube(scale(spec_replicas_path = ".spec.brokers.replicas", status_replicas_path = ".status.brokers"))]
#[serde(rename_all = "camelCase")]
pub struct KafkaClusterSpec {
    /// The brokers.
    pub brokers: Brokers,
    /// Kafka's broker settings, for every node.
    #[serde(default, skip_serializing_if = "Config::is_empty")]
    pub config: Config,
    /// The limit of factor × brokers × replication factor partitions on a broker.
    #[serde(default)]
    pub partition_limit: PartitionLimit,
    /// How replicas move between brokers.
    #[serde(default)]
    pub rebalance: Rebalance,
    /// Stops the operator from touching the nodes. Topics and users go on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suspend: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Brokers {
    /// How many brokers to run.
    #[schemars(range(min = 1, max = 100))]
    pub replicas: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct PartitionLimit {
    /// The 100 in the rule. A cluster of b brokers takes factor × b² partitions.
    #[schemars(range(min = 1, max = 100_000))]
    pub factor: u32,
    /// Enforce refuses what is over the limit. Warn admits it, and says so.
    pub mode: LimitMode,
}

impl Default for PartitionLimit {
    fn default() -> Self {
        Self { factor: 100, mode: LimitMode::Enforce }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub enum LimitMode {
    Enforce,
    Warn,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Rebalance {}

/// What the operator last saw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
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
    /// Where clients connect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bootstrap_servers: Option<String>,
    /// How many brokers the cluster has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brokers: Option<u32>,
}

impl KafkaCluster {
    /// The b of the partition budget. A refused scale-down leaves it as it was.
    pub fn budget_brokers(&self) -> u32 {
        self.spec.brokers.replicas.max(self.status.as_ref().and_then(|status| status.brokers).unwrap_or(0))
    }

    /// Set once the quorum has formed; topics and ACLs wait for it.
    pub fn cluster_id(&self) -> Option<&str> {
        self.status.as_ref()?.cluster_id.as_deref()
    }

    /// The value that brokers get for a numeric setting from `config`, if any.
    fn setting(&self, key: &str) -> Option<u32> {
        self.spec.config.get(key)?.trim().parse().ok()
    }

    /// The partitions of a new topic that names no number.
    pub fn default_partitions(&self) -> u32 {
        self.setting("num.partitions").unwrap_or(1)
    }

    /// The replication factor of a new topic that names none.
    pub fn default_replicas(&self) -> u32 {
        self.setting("default.replication.factor").unwrap_or(self.budget_brokers().min(3))
    }

    /// The min ISR of a topic that sets none.
    pub fn default_min_isr(&self) -> u32 {
        self.setting("min.insync.replicas").unwrap_or(self.budget_brokers().clamp(2, 3) - 1)
    }

    /// Bytes a second that a broker may send or receive for replica moves.
    pub fn throttle(&self) -> u64 {
        50 << 20
    }

    /// How long a user's certificate is valid.
    pub fn user_duration(&self) -> std::time::Duration {
        std::time::Duration::from_hours(8760)
    }
}
