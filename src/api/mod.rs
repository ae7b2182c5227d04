//! The three kinds of `kafka.ottla.dev/v1`, and the names and labels that follow from them.

#![expect(clippy::duplicated_attributes, reason = "clippy takes the printer columns for repeats of each other")]

pub mod cluster;
pub mod config;
pub mod external;
pub mod labels;
pub mod listener;
pub mod names;
pub mod reason;
pub mod status;
pub mod tenant;
pub mod topic;
pub mod user;

use std::fmt;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{
    CustomResourceDefinition, JSON, JSONSchemaProps, JSONSchemaPropsOrArray,
};
use kube::{CustomResourceExt, KubeSchema, Resource, ResourceExt};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

pub use cluster::KafkaCluster;
pub use reason::Reason;
pub use status::Outcome;
pub use topic::KafkaTopic;
pub use user::KafkaUser;

/// Names a namespaced object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub namespace: String,
    pub name: String,
}

impl Key {
    pub fn new(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self { namespace: namespace.into(), name: name.into() }
    }

    pub fn of(object: &impl Resource) -> Self {
        Self::new(object.namespace().unwrap_or_default(), object.name_any())
    }

    /// Another object in the same namespace.
    pub fn sibling(&self, name: impl Into<String>) -> Self {
        Self::new(&self.namespace, name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

/// The KafkaCluster that this resource belongs to. It cannot be changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
#[x_kube(validation = Rule::new("self == oldSelf").message("clusterRef cannot be changed; create another resource \
    instead"))]
pub struct ClusterRef {
    /// The name of the KafkaCluster.
    #[schemars(length(min = 1, max = 63))]
    pub name: String,
    /// Its namespace, if that is not this resource's. The cluster must then list this one in `tenants`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 63))]
    pub namespace: Option<String>,
}

impl ClusterRef {
    pub fn resolve(&self, referrer: &impl Resource) -> Key {
        Key::new(self.namespace.clone().or(referrer.namespace()).unwrap_or_default(), &self.name)
    }
}

/// Reads a key that has no value, as in `config:`, as if it were left out.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// Lets every optional key have no value. Server-side apply, and so Helm and Flux, would refuse that.
fn allow_empty_keys(schema: &mut JSONSchemaProps) {
    let required = schema.required.clone().unwrap_or_default();
    for (name, field) in schema.properties.iter_mut().flatten() {
        if field.default.is_none() && !required.contains(name) {
            field.nullable = Some(true);
        }
        allow_empty_keys(field);
    }
    if let Some(JSONSchemaPropsOrArray::Schema(item)) = &mut schema.items {
        allow_empty_keys(item);
    }
}

/// The definitions in `crds/`.
pub fn crds() -> [CustomResourceDefinition; 3] {
    [KafkaCluster::crd(), KafkaTopic::crd(), KafkaUser::crd()].map(|mut crd| {
        // Deleting a definition deletes every resource of its kind, so `helm uninstall` must leave it.
        crd.annotations_mut().insert("helm.sh/resource-policy".into(), "keep".into());
        for version in &mut crd.spec.versions {
            let root = version.schema.as_mut().and_then(|schema| schema.open_api_v3_schema.as_mut());
            for (name, part) in root.and_then(|root| root.properties.as_mut()).into_iter().flatten() {
                match name.as_str() {
                    "spec" => allow_empty_keys(part),
                    // Helm and Flux take a resource with no status for ready.
                    "status" => part.default = Some(JSON(json!({ "observedGeneration": status::NEVER_OBSERVED }))),
                    _ => {}
                }
            }
        }
        crd
    })
}
