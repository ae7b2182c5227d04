//! `pod`: the parts of a pod that are the user's to set.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    Affinity, Container, EnvVar, LocalObjectReference, PodSecurityContext, Toleration, TopologySpreadConstraint,
    Volume, VolumeMount,
};
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::api::or_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PodOptions {
    /// Labels for each pod.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// Annotations for each pod.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "BTreeMap::is_empty")]
    pub annotations: BTreeMap<String, String>,
    /// As in a Pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = borrowed)]
    pub affinity: Option<Affinity>,
    /// As in a Pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = borrowed)]
    pub tolerations: Option<Vec<Toleration>>,
    /// As in a Pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_selector: Option<BTreeMap<String, String>>,
    /// As in a Pod. It replaces the default, which spreads the group over nodes and zones where that is possible.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = borrowed)]
    pub topology_spread_constraints: Option<Vec<TopologySpreadConstraint>>,
    /// As in a Pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority_class_name: Option<String>,
    /// As in a Pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = borrowed)]
    pub image_pull_secrets: Option<Vec<LocalObjectReference>>,
    /// As in a Pod, over defaults that meet Pod Security restricted, with user and fsGroup 1000. An empty object
    /// leaves the ids to the platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = borrowed)]
    pub security_context: Option<PodSecurityContext>,
    /// How long Kafka may take to stop before it is killed. The default is 30. A broker that is killed recovers its
    /// logs at the next start, so give large ones more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 86_400))]
    pub termination_grace_period_seconds: Option<i64>,
    /// More environment variables for Kafka's container.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(transform = borrowed)]
    pub env: Vec<EnvVar>,
    /// More volumes.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(transform = borrowed)]
    pub volumes: Vec<Volume>,
    /// More mounts for Kafka's container.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(transform = borrowed)]
    pub volume_mounts: Vec<VolumeMount>,
    /// Containers that run before Kafka. One with no securityContext gets that of Kafka's container.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(transform = borrowed)]
    pub init_containers: Vec<Container>,
}

/// Fits the schema of one of Kubernetes' own types into the CRD.
///
/// Every field stays, so that a misspelt one is named. Their descriptions only point to the Pod's, since in full they
/// would make the CRD too large for `kubectl apply`.
pub(super) fn borrowed(schema: &mut Schema) {
    transform_subschemas(&mut nested, schema);
}

fn nested(schema: &mut Schema) {
    if let Some(description) = schema.get_mut("description") {
        *description = json!("As in a Pod.");
    }
    schema.remove("title");
    // What the schema admits must deserialize, or the operator could not read the resource at all.
    let is_int32 = schema.get("format").is_some_and(|format| format == "int32");
    if is_int32 {
        schema.insert("minimum".into(), json!(i32::MIN));
        schema.insert("maximum".into(), json!(i32::MAX));
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        if let Some(Value::Object(fields)) = properties.get_mut("metadata").and_then(|meta| meta.get_mut("properties"))
        {
            fields.retain(|name, _| name == "labels" || name == "annotations");
        }
        if let Some(Value::Object(port)) = properties.get_mut("port") {
            port.extend([("minimum".into(), json!(1)), ("maximum".into(), json!(65_535))]);
        }
    }
    transform_subschemas(&mut nested, schema);
}
