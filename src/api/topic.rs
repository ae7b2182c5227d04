//! KafkaTopic.

use kube::{CustomResource, KubeSchema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::config::Config;
use super::or_default;
use super::status::Condition;
use super::tenant::Tenant;
use super::user::PatternType;
use super::{ClusterRef, KafkaCluster, Key};

/// The topic that should exist.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema, CustomResource)]
#[kube(group = "kafka.ottla.dev", version = "v1", kind = "KafkaTopic", namespaced, status = "KafkaTopicStatus")]
#[kube(shortname = "okt", category = "ottla", doc = "A topic in a KafkaCluster.", selectable = ".spec.clusterRef.name")]
#[kube(printcolumn(name = "Cluster", type_ = "string", json_path = ".spec.clusterRef.name"))]
#[kube(printcolumn(name = "Partitions", type_ = "integer", json_path = ".status.partitions"))]
#[kube(printcolumn(name = "Replicas", type_ = "integer", json_path = ".status.replicas"))]
#[kube(printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"))]
#[kube(printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"))]
#[kube(printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"))]
#[kube(printcolumn = r#"{"name": "Message", "type": "string", "priority": 1,
    "jsonPath": ".status.conditions[?(@.type=='Ready')].message"}"#)]
#[kube(validation = Rule::new("has(self.spec.topicName) || size(self.metadata.name) <= 249")
    .message("metadata.name is longer than the 249 characters that Kafka allows a topic; shorten it or set \
        spec.topicName"))]
#[kube(validation = Rule::new("(has(self.spec.topicName) ? self.spec.topicName : self.metadata.name) == \
    (has(oldSelf.spec.topicName) ? oldSelf.spec.topicName : self.metadata.name)")
    .message("spec.topicName cannot be changed, because Kafka cannot rename a topic; create another KafkaTopic"))]
#[serde(rename_all = "camelCase")]
pub struct KafkaTopicSpec {
    pub cluster_ref: ClusterRef,
    /// The topic's name in Kafka, if it differs from metadata.name: letters, digits, ".", "_" and "-". It cannot be
    /// changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 249), regex(pattern = r"^[a-zA-Z0-9._-]+$"))]
    pub topic_name: Option<String>,
    /// The number of partitions, which can only grow. Left out: the cluster's default for a new topic, and unchanged
    /// for one that exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 2_147_483_647), extend("format" = "int32"))]
    pub partitions: Option<u32>,
    /// The replication factor. Changing it moves replicas. Left out: the cluster's default for a new topic, and
    /// unchanged for one that exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 32_767), extend("format" = "int32"))]
    pub replicas: Option<u32>,
    /// Kafka's topic settings, as strings, numbers, booleans or lists. Any other override on the topic is removed.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Config::is_empty")]
    pub config: Config,
    /// Key refuses more partitions once the topic has had records, since keys would go to other partitions. None
    /// allows them. Default: Key for a compacted topic, else None.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordering: Option<Ordering>,
    /// What deleting this resource does to the topic and its records. Default: Retain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deletion_policy: Option<DeletionPolicy>,
    /// The KafkaUsers that may use the topic. Each entry becomes ACLs.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 500))]
    pub access: Vec<Access>,
    /// Stops the operator from changing or deleting the topic. `access` is still followed.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
    pub suspend: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Ordering {
    Key,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum DeletionPolicy {
    Retain,
    Delete,
}

/// A grant to one user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, KubeSchema)]
#[x_kube(validation = Rule::new("!(has(self.group) && has(self.groupPrefix))").message("set group or groupPrefix, not \
    both"))]
#[x_kube(validation = Rule::new("self.role == 'Consumer' || !(has(self.group) || has(self.groupPrefix))")
    .message("only a Consumer has a group or a groupPrefix"))]
#[serde(rename_all = "camelCase")]
pub struct Access {
    /// The name of a KafkaUser of the same cluster.
    #[schemars(length(min = 1, max = 253))]
    pub user: String,
    /// The user's namespace. Default: the topic's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 63))]
    pub namespace: Option<String>,
    /// A Producer may write and describe the topic. A Consumer may read and describe it, and read as its group.
    pub role: Role,
    /// The consumer group. Default: the user's name, which for a tenant's user comes after the tenant's first prefix.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 249))]
    pub group: Option<String>,
    /// Allows every consumer group whose name starts with this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 249))]
    pub group_prefix: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Role {
    Producer,
    Consumer,
}

/// What Kafka last confirmed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KafkaTopicStatus {
    /// The generation of the spec that this status is about.
    pub observed_generation: i64,
    /// Ready, and Reconciling or Stalled while they hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// Kafka's id for the topic that this resource owns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic_id: Option<String>,
    /// The number of partitions.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 2_147_483_647), extend("format" = "int32"))]
    pub partitions: Option<u32>,
    /// The replication factor; while it changes, that of the partition with the fewest replicas.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 2_147_483_647), extend("format" = "int32"))]
    pub replicas: Option<u32>,
    /// The progress of a change of replication factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Moves {
    /// The partitions that do not yet have the replication factor of the spec.
    #[schemars(range(max = 2_147_483_647), extend("format" = "int32"))]
    pub partitions_left: u32,
}

impl KafkaTopic {
    pub fn cluster(&self) -> Key {
        self.spec.cluster_ref.resolve(self)
    }

    pub fn topic_name(&self) -> &str {
        self.spec.topic_name.as_deref().or(self.metadata.name.as_deref()).unwrap_or_default()
    }

    /// The id of the topic that the status says this resource owns.
    pub fn recorded_id(&self) -> Option<&str> {
        self.status.as_ref()?.topic_id.as_deref()
    }

    pub fn deletes_topic(&self) -> bool {
        self.spec.deletion_policy == Some(DeletionPolicy::Delete)
    }

    /// The user that `access`, one of this topic's entries, is for.
    pub fn grantee(&self, access: &Access) -> Key {
        Key::new(access.namespace.as_deref().unwrap_or(self.namespace()), &access.user)
    }

    /// The tenant that this resource is within, if it is not in the cluster's own namespace. An error says why it may
    /// not name its topic.
    pub fn tenant<'a>(&self, cluster: &'a KafkaCluster) -> Result<Option<&'a Tenant>, String> {
        let tenant = cluster.tenant(self.namespace())?;
        tenant.map(|tenant| tenant.check(self.name_field(), self.topic_name())).transpose()?;
        Ok(tenant)
    }

    /// The field that the topic's name comes from.
    pub fn name_field(&self) -> &'static str {
        if self.spec.topic_name.is_some() { "spec.topicName" } else { "metadata.name" }
    }

    /// The groups that `access`, one of this topic's entries, lets a consumer be in. `None` if the user could not ask
    /// for them itself. A tenant cannot give the cluster's own users a group that it does not have either.
    pub fn groups(&self, access: &Access, cluster: &KafkaCluster) -> Option<(PatternType, String)> {
        let users = cluster.tenant(&self.grantee(access).namespace);
        let (pattern, name) = match (&access.group, &access.group_prefix) {
            (_, Some(prefix)) => (PatternType::Prefix, prefix),
            (Some(group), None) => (PatternType::Literal, group),
            (None, None) => {
                let prefix = users.ok().flatten().and_then(|tenant| tenant.prefixes.first());
                return Some((PatternType::Literal, format!("{}{}", prefix.map_or("", String::as_str), access.user)));
            }
        };
        let limit = users.ok()?.or(cluster.tenant(self.namespace()).ok()?);
        limit.is_none_or(|tenant| tenant.covers(name)).then(|| (pattern, name.clone()))
    }

    fn namespace(&self) -> &str {
        self.metadata.namespace.as_deref().unwrap_or_default()
    }
}
