//! KafkaUser.

use kube::{CustomResource, KubeSchema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::or_default;
use super::status::Condition;
use super::topic::DeletionPolicy;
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
    /// Limits on the user's clients together, on each broker. Any other quota of the user is removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quotas: Option<UserQuotas>,
    /// The listener that the Secret points to. Default: the first with this kind of authentication.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 63))]
    pub listener: Option<String>,
    /// The name of the Secret to write. Default: the user's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(
        length(max = 253),
        regex(pattern = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$")
    )]
    pub secret_name: Option<String>,
    /// What deleting this resource does. Delete, the default, ends the access and deletes the Secret. Retain keeps the
    /// ACLs, quotas, password and Secret, and is not open to tenants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deletion_policy: Option<DeletionPolicy>,
    /// Stops the operator from changing the user's Secret, password, quotas and ACLs. Deleting the user still ends
    /// its access, and a tenant's user still loses what it is no longer granted.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
    pub suspend: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
#[x_kube(validation = Rule::new("self.type == oldSelf.type").message("type cannot be changed, since Kafka would know \
    the user by another name; create a second KafkaUser and move clients to it"))]
#[x_kube(validation = Rule::new("self.type != 'tls' || !has(self.password)").message("only scram-sha-512 takes a \
    password"))]
pub struct Authentication {
    /// tls: a client certificate, signed by the cluster's clients CA. scram-sha-512: a password. It cannot be changed.
    #[serde(rename = "type", default)]
    pub type_: AuthenticationType,
    /// A password of your own. Left out, one is generated once and then kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<Password>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum AuthenticationType {
    #[default]
    #[serde(rename = "tls")]
    Tls,
    #[serde(rename = "scram-sha-512")]
    Scram,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Password {
    /// Where it is.
    pub value_from: PasswordSource,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PasswordSource {
    /// An entry of a Secret in the user's namespace. A change to it takes effect.
    pub secret_key_ref: SecretKey,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SecretKey {
    /// The Secret's name.
    #[schemars(length(min = 1, max = 253))]
    pub name: String,
    /// The entry's key.
    #[schemars(length(min = 1, max = 253))]
    pub key: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct UserQuotas {
    /// Bytes a second that it may send.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub producer_byte_rate: Option<i64>,
    /// Bytes a second that it may fetch.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub consumer_byte_rate: Option<i64>,
    /// Its share of the broker's request threads' time, where 100 is one thread.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0), extend("exclusiveMinimum" = true))]
    pub request_percentage: Option<f64>,
    /// Partitions a second that it may create or delete.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0), extend("exclusiveMinimum" = true))]
    pub controller_mutation_rate: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Authorization {
    /// The user's ACLs. Any other ACL of its principal is removed.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 500))]
    pub acls: Vec<AclRule>,
    /// Kafka Streams applications. Each gets its consumer group, transactions and internal topics.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100))]
    pub streams: Vec<StreamsApplication>,
}

/// A Kafka Streams application.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StreamsApplication {
    /// Its application.id. It may create and use every topic whose name starts with this and a hyphen.
    #[schemars(length(max = 200), regex(pattern = r"^[a-zA-Z0-9._-]+$"))]
    pub application_id: String,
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
    /// The resourceVersion of that Secret when Kafka was given its password. Kafka cannot be asked which it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password_version: Option<String>,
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

    /// The certificate's common name, or the name that goes with the password. No Kubernetes name holds a "_", so no
    /// two users share one, and none is the operator's or a node's.
    pub fn login(&self) -> String {
        let Key { namespace, name } = Key::of(self);
        if namespace == self.cluster().namespace { name } else { format!("{namespace}_{name}") }
    }

    /// The principal without "User:", as quotas and passwords name it.
    pub fn kafka_name(&self) -> String {
        if self.has_password() { self.login() } else { format!("CN={}", self.login()) }
    }

    pub fn principal(&self) -> String {
        format!("User:{}", self.kafka_name())
    }

    pub fn has_password(&self) -> bool {
        self.spec.authentication.type_ == AuthenticationType::Scram
    }

    /// The entry that its password comes from, unless that is generated.
    pub fn password_source(&self) -> Option<&SecretKey> {
        Some(&self.spec.authentication.password.as_ref()?.value_from.secret_key_ref)
    }

    pub fn secret(&self) -> Key {
        let key = Key::of(self);
        self.spec.secret_name.as_ref().map_or(key.clone(), |name| key.sibling(name))
    }

    pub fn acls(&self) -> &[AclRule] {
        self.spec.authorization.as_ref().map_or(&[], |authorization| &authorization.acls)
    }

    pub fn streams(&self) -> &[StreamsApplication] {
        self.spec.authorization.as_ref().map_or(&[], |authorization| &authorization.streams)
    }
}
