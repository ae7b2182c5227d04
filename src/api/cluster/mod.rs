//! KafkaCluster.

pub mod annotations;
mod certificates;
mod nodes;
mod pod;
pub mod quantity;
pub mod settings;
mod status;
pub mod version;

use std::time::Duration;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use kube::{CustomResource, KubeSchema};
use serde::{Deserialize, Serialize};

pub use certificates::{Certificates, Lifetimes};
pub use nodes::{Brokers, ClaimPolicy, Controllers, Storage, Workload};
pub use pod::PodOptions;
pub use status::{KafkaClusterStatus, NodeState, NodeStatus, PartitionsStatus, RestartStatus};

use super::config::Config;
use super::external::{External, TopicDefaults};
use super::listener::{ClusterAuthorization, Listener, ListenerAuthentication, ListenerType};
use super::tenant::Tenant;
use crate::api::or_default;

const DEFAULT_THROTTLE: u64 = 50 << 20;

/// The cluster that is wanted. Only brokers.storage.size is required, or else external.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema, CustomResource)]
#[kube(group = "kafka.ottla.dev", version = "v1", kind = "KafkaCluster", namespaced, status = "KafkaClusterStatus")]
#[kube(shortname = "okc", category = "ottla")]
#[kube(doc = "A Kafka cluster: its brokers, controllers, certificates and limit on partitions.")]
#[kube(scale(spec_replicas_path = ".spec.brokers.replicas", status_replicas_path = ".status.brokers"))]
#[kube(printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"))]
#[kube(printcolumn(name = "Brokers", type_ = "integer", json_path = ".status.brokers"))]
#[kube(printcolumn(name = "Version", type_ = "string", json_path = ".status.version"))]
#[kube(printcolumn(name = "Partitions", type_ = "integer", json_path = ".status.partitions.used"))]
#[kube(printcolumn(name = "Limit", type_ = "integer", json_path = ".status.partitions.limit"))]
#[kube(printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"))]
#[kube(printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"))]
#[kube(printcolumn(
    name = "Message",
    type_ = "string",
    priority = 1,
    json_path = ".status.conditions[?(@.type=='Ready')].message"
))]
#[kube(validation = Rule::new("self.metadata.name.matches('^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$')").message(
    "metadata.name must start with a letter and have at most 40 lower-case letters, digits and hyphens, since Services and pods are named after it"
))]
#[x_kube(validation = Rule::new("has(self.controllers) == has(oldSelf.controllers)").message(
    "spec.controllers cannot be added or removed: combined or dedicated controllers is fixed at creation"
))]
#[x_kube(validation = Rule::new("has(self.brokers) != has(self.external)").message(
    "set spec.brokers for a cluster that the operator runs, or spec.external for one that it does not, but not both"
))]
#[x_kube(validation = Rule::new("has(self.external) == has(oldSelf.external)").message(
    "spec.external cannot be added or removed; create another KafkaCluster instead"
))]
#[x_kube(validation = Rule::new(
    "!has(self.external) || !(has(self.version) || has(self.image) || has(self.metadataVersion) || has(self.controllers) || has(self.listeners) || has(self.authorization) || has(self.certificates) || has(self.clusterId))"
).message(
    "beside spec.external, version, image, metadataVersion, controllers, listeners, authorization, certificates and clusterId would do nothing; remove them"
))]
#[x_kube(validation = Rule::new(
    "!has(self.tenants) || size(self.tenants) == 0 || !has(self.authorization) || !has(self.authorization.type) || self.authorization.type != 'none'"
).message("spec.tenants needs spec.authorization.type simple, since none lets every client reach every topic"))]
#[serde(rename_all = "camelCase")]
pub struct KafkaClusterSpec {
    /// The version of Kafka, 4.1.0 or later. Changing it restarts the nodes one at a time. Left out, it is the
    /// operator's default at creation and then stays: upgrading the operator never upgrades Kafka.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 16), regex(pattern = r"^[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}$"))]
    pub version: Option<String>,
    /// The image, in place of `apache/kafka:<version>`. It needs sh, java and /opt/kafka/libs. Set version to what it
    /// holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 512), regex(pattern = r"^[^\s]+$"))]
    pub image: Option<String>,
    /// The format of Kafka's metadata, such as "4.4" or 4.4-IV2. It is raised once every node can take it. Left out,
    /// it stays as it is, since raising it can end the way back to an older version.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 16), regex(pattern = r"^[0-9]{1,3}\.[0-9]{1,3}(-IV[0-9]{1,2})?$"))]
    pub metadata_version: Option<String>,
    /// The brokers.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Brokers::is_absent")]
    pub brokers: Brokers,
    /// A Kafka that runs elsewhere, in place of brokers. The operator then manages only its topics and users.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external: Option<External>,
    /// Dedicated controllers. Left out, the first three brokers (the first one, below three) are the controllers too.
    /// That choice is fixed at creation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controllers: Option<Controllers>,
    /// The ports for clients. The default is one named tls, on 9093, with TLS and client certificates. A change restarts
    /// the brokers one at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 10), transform = listener_rules)]
    pub listeners: Option<Vec<Listener>>,
    /// Who may do what.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authorization: Option<ClusterAuthorization>,
    /// Other namespaces that may use this cluster. By default none may.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 200), extend("x-kubernetes-list-type" = "map", "x-kubernetes-list-map-keys" = ["namespace"]))]
    pub tenants: Vec<Tenant>,
    /// Kafka's broker settings, for every node. What Kafka can change live is changed live, and the rest restarts the
    /// nodes one at a time. Ids, listeners, storage, security and config providers belong to the operator.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Config::is_empty")]
    pub config: Config,
    /// The limit of factor × brokers × replication factor partitions on a broker.
    #[serde(default)]
    pub partition_limit: PartitionLimit,
    /// How replicas move between brokers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rebalance: Option<Rebalance>,
    /// How long certificates are valid. Each is renewed when a third of its life is left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificates: Option<Certificates>,
    /// Only for recovering disks whose claims were lost: the cluster.id in their meta.properties. A cluster with this
    /// field never starts a new quorum.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 22), regex(pattern = "^[A-Za-z0-9_-]{22}$"))]
    pub cluster_id: Option<String>,
    /// Stops the operator from touching the nodes, and from renewing their certificates. Topics and users go on.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
    pub suspend: bool,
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
pub struct Rebalance {
    /// The bytes a second that a broker may send or receive for replica moves. The default is 50Mi.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = quantity::positive)]
    pub throttle: Option<Quantity>,
}

fn listener_rules(schema: &mut schemars::Schema) {
    let rules = [
        ("self.all(l, self.exists_one(other, other.name == l.name))", "two listeners have the same name"),
        ("self.all(l, self.exists_one(other, other.port == l.port))", "two listeners have the same port"),
        ("self.all(l, !(l.name in ['controller', 'internal']))", "the names controller and internal are reserved"),
        ("self.all(l, !(l.port in [9090, 9091]))", "the ports 9090 and 9091 are reserved"),
        (
            "self.all(l, !has(l.tls) || l.tls || has(l.authentication) && l.authentication.type != 'tls')",
            "with tls: false there are no client certificates; set authentication.type to scram-sha-512 or none",
        ),
    ];
    let rules = rules.map(|(rule, message)| serde_json::json!({ "rule": rule, "message": message }));
    schema.insert("x-kubernetes-validations".into(), rules.as_slice().into());
}

impl KafkaCluster {
    /// The listeners, with every default filled in. An external cluster's are not the operator's to know.
    pub fn listeners(&self) -> Vec<Listener> {
        let complete = |listener: Listener| Listener {
            type_: Some(listener.type_.unwrap_or(ListenerType::Internal)),
            tls: Some(listener.is_encrypted()),
            authentication: Some(ListenerAuthentication { type_: listener.proof() }),
            ..listener
        };
        let default = || Vec::from_iter(self.spec.external.is_none().then(Listener::default));
        self.spec.listeners.clone().unwrap_or_else(default).into_iter().map(complete).collect()
    }

    /// Whether `authorization.type` is none.
    pub fn is_open(&self) -> bool {
        self.spec.authorization.as_ref().is_some_and(ClusterAuthorization::is_open)
    }

    /// The b of the partition budget. A refused scale-down leaves it as it was.
    pub fn budget_brokers(&self) -> u32 {
        self.spec.brokers.replicas.max(self.status.as_ref().and_then(|status| status.brokers).unwrap_or(0))
    }

    /// Set once the quorum has formed; topics and ACLs wait for it.
    pub fn cluster_id(&self) -> Option<&str> {
        self.status.as_ref()?.cluster_id.as_deref()
    }

    /// What a topic gets that asks for nothing else: an external cluster's own word, or else `config` over the defaults.
    fn topic_defaults(&self) -> TopicDefaults {
        let setting = |key: &str| self.spec.config.get(key)?.trim().parse().ok();
        let brokers = self.budget_brokers();
        self.status.as_ref().and_then(|status| status.topic_defaults).unwrap_or_else(|| TopicDefaults {
            partitions: setting(settings::PARTITIONS).unwrap_or(1),
            replicas: setting(settings::REPLICATION_FACTOR).unwrap_or(settings::replication_factor(brokers)),
            min_isr: setting(settings::MIN_ISR).unwrap_or(settings::min_isr(brokers)),
        })
    }

    /// The partitions of a new topic that names no number.
    pub fn default_partitions(&self) -> u32 {
        self.topic_defaults().partitions
    }

    /// The replication factor of a new topic that names none.
    pub fn default_replicas(&self) -> u32 {
        self.topic_defaults().replicas
    }

    /// The min ISR of a topic that sets none.
    pub fn default_min_isr(&self) -> u32 {
        self.topic_defaults().min_isr
    }

    /// Bytes a second that a broker may send or receive for replica moves.
    pub fn throttle(&self) -> u64 {
        let throttle = self.spec.rebalance.as_ref().and_then(|rebalance| rebalance.throttle.as_ref());
        throttle.and_then(quantity::bytes).filter(|bytes| *bytes > 0).unwrap_or(DEFAULT_THROTTLE)
    }

    pub fn lifetimes(&self) -> Lifetimes {
        self.spec.certificates.clone().unwrap_or_default().lifetimes()
    }

    /// How long a user's certificate is valid.
    pub fn user_duration(&self) -> Duration {
        self.lifetimes().user
    }
}
