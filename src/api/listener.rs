//! `spec.listeners` and `spec.authorization` of a KafkaCluster: how clients connect, and who may do what.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::names::TLS_PORT;
use super::or_default;

/// A port for clients.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Listener {
    /// Up to 11 lower-case letters and digits. "controller" and "internal" are reserved.
    #[schemars(length(max = 11), regex(pattern = "^[a-z][a-z0-9]*$"))]
    pub name: String,
    /// 9090 and 9091 are reserved.
    #[schemars(range(min = 1024, max = 65_535), extend("format" = "int32"))]
    pub port: u16,
    /// Internal, the default, is reached from within Kubernetes.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub type_: Option<ListenerType>,
    /// Whether traffic is encrypted. Default: true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tls: Option<bool>,
    /// How clients prove who they are. Default: by a certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authentication: Option<ListenerAuthentication>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ListenerType {
    Internal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ListenerAuthentication {
    /// tls: a client certificate. scram-sha-512: a password. none: every client is User:ANONYMOUS.
    #[serde(rename = "type")]
    pub type_: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Proof {
    #[serde(rename = "tls")]
    Certificate,
    #[serde(rename = "scram-sha-512")]
    Password,
    #[serde(rename = "none")]
    None,
}

impl Default for Listener {
    fn default() -> Self {
        Self { name: "tls".into(), port: TLS_PORT, type_: None, tls: None, authentication: None }
    }
}

impl Listener {
    pub fn is_encrypted(&self) -> bool {
        self.tls.unwrap_or(true)
    }

    pub fn proof(&self) -> Proof {
        self.authentication.map_or(Proof::Certificate, |authentication| authentication.type_)
    }

    /// Kafka's `security.protocol`.
    pub fn protocol(&self) -> &'static str {
        match (self.proof() == Proof::Password, self.is_encrypted()) {
            (true, true) => "SASL_SSL",
            (true, false) => "SASL_PLAINTEXT",
            (false, true) => "SSL",
            (false, false) => "PLAINTEXT",
        }
    }
}

/// A listener that the brokers serve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListenerStatus {
    /// Its name in the spec.
    pub name: String,
    /// Where clients connect.
    pub bootstrap_servers: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterAuthorization {
    /// simple, the default, allows only what ACLs allow. none lets every client do all but alter the cluster.
    /// Switching restarts nothing.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub type_: Option<AuthorizationType>,
    /// Principals that may do everything: "CN=admin" for the certificate of the KafkaUser admin, and "admin" for its
    /// password. A change restarts the nodes one at a time.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100), inner(length(min = 1, max = 300), regex(pattern = r"^[^;\s]([^;\n]*[^;\s])?$")))]
    pub super_users: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum AuthorizationType {
    Simple,
    None,
}

impl ClusterAuthorization {
    pub fn is_open(&self) -> bool {
        self.type_ == Some(AuthorizationType::None)
    }

    /// As Kafka names them, whether or not the spec wrote "User:".
    pub fn super_principals(&self) -> impl Iterator<Item = String> {
        self.super_users.iter().map(|name| format!("User:{}", name.strip_prefix("User:").unwrap_or(name)))
    }
}
