//! KafkaUser.

use kube::{CustomResource, KubeSchema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Condition;
use super::{ClusterRef, Key};

/// The client that should be able to connect, and what it may do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema, CustomResource)]
#[kube(group = "kafka.ottla.dev", version = "v1", kind = "KafkaUser", namespaced, status = "KafkaUserStatus")]
#[kube(shortname = "oku", category = "ottla", selectable = ".spec.clusterRef.name")]
#[kube(doc = "A client of a KafkaCluster: its credentials, in a Secret, and its ACLs.")]
#[kube(printcolumn(name = "Cluster", type_ = "string", json_path = ".spec.clusterRef.name"))]
#[kube(printcolumn(name = "Auth", type_ = "string", json_path = ".spec.authentication.type"))]
#[kube(printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"))]
#[kube(printcolumn(name = "Reason", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].reason"))]
#[kube(printcolumn(name = "Secret", type_ = "string", json_path = ".status.binding.name"))]
#[kube(printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"))]
#[kube(printcolumn = r#"{"name": "Message", "type": "string", "priority": 1,
    "jsonPath": ".status.conditions[?(@.type=='Ready')].message"}"#)]
#[kube(validation = Rule::new("self.spec.authentication.type != 'tls' || size(self.metadata.name) <= 64")
    .message("metadata.name is longer than the 64 characters that a certificate's common name holds; shorten it"))]
#[serde(rename_all = "camelCase")]
pub struct KafkaUserSpec {
    pub cluster_ref: ClusterRef,
    /// How the client proves who it is.
    #[serde(default)]
    pub authentication: Authentication,
    /// What the client may do, besides what KafkaTopics grant it in `access`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authorization: Option<Authorization>,
    /// Stops the operator from changing the user's Secret and ACLs. Deleting the user still ends its access.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suspend: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Authentication {
    /// tls: a client certificate, signed by the cluster's clients CA.
    #[serde(rename = "type", default)]
    pub type_: AuthenticationType,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum AuthenticationType {
    #[default]
    #[serde(rename = "tls")]
    Tls,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Authorization {
    /// The user's ACLs. Any other ACL of its principal is removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 500))]
    pub acls: Vec<AclRule>,
}

/// Allows or denies operations on a resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct AclRule {
    pub resource: AclResource,
    /// The operations, in Kafka's words.
    #[schemars(length(min = 1, max = 16))]
    pub operations: Vec<Operation>,
    /// Default: allow. A deny outranks every allow.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub type_: Option<Permission>,
    /// The client's IP address. Default: "*", any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 64))]
    pub host: Option<String>,
}

/// What the rule is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, KubeSchema)]
#[x_kube(validation = Rule::new("self.type == 'cluster' ? !has(self.name) && !has(self.patternType) : has(self.name)")
    .message("a topic, group or transactionalId needs a name; the cluster takes no name and no patternType"))]
#[serde(rename_all = "camelCase")]
pub struct AclResource {
    /// The kind of resource.
    #[serde(rename = "type")]
    pub type_: ResourceType,
    /// Its name, the start of its name, or "*" for all.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 249))]
    pub name: Option<String>,
    /// Whether `name` is the whole name or its start. Default: literal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern_type: Option<PatternType>,
}

// The numbers of these four are those of Kafka's protocol.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ResourceType {
    Topic = 2,
    Group = 3,
    Cluster = 4,
    TransactionalId = 5,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum PatternType {
    Literal = 3,
    Prefix = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Permission {
    Deny = 2,
    Allow = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Operation {
    All = 2,
    Read = 3,
    Write = 4,
    Create = 5,
    Delete = 6,
    Alter = 7,
    Describe = 8,
    ClusterAction = 9,
    DescribeConfigs = 10,
    AlterConfigs = 11,
    IdempotentWrite = 12,
}

/// What Kafka last confirmed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct KafkaUserStatus {
    /// The generation of the spec that this status is about.
    pub observed_generation: i64,
    /// Ready, and Reconciling or Stalled while they hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The Kafka principal that this resource owns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub principal: Option<String>,
    /// The Secret that holds all that a client needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<Binding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Binding {
    /// The Secret's name, in the user's namespace.
    pub name: String,
}

impl KafkaUser {
    pub fn cluster(&self) -> Key {
        self.spec.cluster_ref.resolve(self)
    }

    /// The name that Kafka knows the user by.
    pub fn kafka_name(&self) -> &str {
        self.metadata.name.as_deref().unwrap_or_default()
    }

    pub fn principal(&self) -> String {
        format!("User:CN={}", self.kafka_name())
    }

    pub fn secret(&self) -> Key {
        Key::of(self)
    }

    pub fn acls(&self) -> &[AclRule] {
        self.spec.authorization.as_ref().map_or(&[], |authorization| &authorization.acls)
    }
}
