//! What a node starts with. It is written on the pod template, so every pod carries its own for as long as it lives,
//! and comparing the two tells whether the pod must be replaced.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::api::cluster::settings::Values;
use crate::api::listener::Listener;
use crate::k8s::apply::digest;
use crate::model::NodeId;
use crate::pki::Validity;

const INPUTS: &str = "kafka.ottla.dev/inputs";
const CERTIFICATE: &str = "kafka.ottla.dev/certificate";
/// For the start script, which reads no JSON.
pub const CERTIFICATE_ISSUED: &str = "kafka.ottla.dev/certificate-issued";
/// See [`Inputs::variant`].
pub const VARIANT: &str = "kafka.ottla.dev/variant";
/// The settings that a group shares, as Kafka reads them.
pub const PROPERTIES: &str = "kafka.ottla.dev/server.properties";
/// On one pod, never on the template: it may start the quorum, at this metadata version or at the `latest`.
pub const PERMIT: &str = "kafka.ottla.dev/bootstrap-permit";
/// On a running pod. Any change to a pod makes the kubelet refresh its files at once instead of within a minute.
pub const REFRESH: &str = "kafka.ottla.dev/refresh";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Inputs {
    pub cluster_id: String,
    pub version: String,
    /// A digest of the pod and of the settings that the operator owns.
    pub pod: String,
    pub controllers: Vec<NodeId>,
    /// The clients' listeners. A dedicated controller has none.
    pub listeners: Vec<Listener>,
    pub super_users: Vec<String>,
    /// The defaults and the user's `config`.
    pub settings: Values,
    /// The value of the annotation that asks for a restart.
    pub restart: Option<String>,
}

impl Inputs {
    pub fn read(annotations: &BTreeMap<String, String>) -> Self {
        read(annotations, INPUTS)
    }

    pub fn annotations(&self) -> [(String, String); 2] {
        [(INPUTS.into(), serde_json::json!(self).to_string()), (VARIANT.into(), self.variant())]
    }

    /// Names all that a node's own file depends on. The ConfigMap keeps a file for each variant in use, so a pod gets
    /// neither a stale one nor one that is meant for its successor.
    pub fn variant(&self) -> String {
        digest(serde_json::json!([self.controllers, self.listeners]).to_string())
    }
}

/// The certificate of the internal ports, and the CAs that they trust. Kafka cannot reload these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credentials {
    pub validity: Validity,
    /// The key identifier of the CA that signed it.
    pub issuer: String,
    /// The key identifiers of the trusted CAs.
    pub trusted: Vec<String>,
    /// A digest of the trusted CAs' certificates and of its own DNS names.
    pub digest: String,
}

impl Credentials {
    pub fn read(annotations: &BTreeMap<String, String>) -> Self {
        read(annotations, CERTIFICATE)
    }

    pub fn annotations(&self) -> BTreeMap<String, String> {
        let issued = self.validity.issued.to_string();
        [(CERTIFICATE.into(), serde_json::json!(self).to_string()), (CERTIFICATE_ISSUED.into(), issued)].into()
    }

    /// Whether a node with these trusts, and is trusted, exactly as one with `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        self.issuer == other.issuer && self.digest == other.digest
    }
}

/// What cannot be read matches no template, so such a pod is replaced in its turn.
fn read<T: DeserializeOwned + Default>(annotations: &BTreeMap<String, String>, name: &str) -> T {
    annotations.get(name).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}
