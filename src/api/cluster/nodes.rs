//! `spec.brokers` and `spec.controllers`.

use k8s_openapi::api::core::v1::ResourceRequirements;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use kube::KubeSchema;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pod::{PodOptions, borrowed};
use super::quantity;
use crate::api::config::Config;
use crate::api::or_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Brokers {
    /// How many brokers to run. The number can grow, but not shrink.
    #[serde(default = "three")]
    #[schemars(range(min = 1, max = 100))]
    pub replicas: u32,
    /// Each broker's volume.
    pub storage: Storage,
    /// Kafka's settings for the brokers alone, over spec.config.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Config::is_empty")]
    pub config: Config,
    #[serde(flatten)]
    pub workload: Workload,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, KubeSchema)]
pub struct Controllers {
    /// How many controllers to run: 1, 3 or 5. The number can grow, but not shrink.
    #[serde(default = "three")]
    #[schemars(extend("enum" = [1, 3, 5]))]
    pub replicas: u32,
    /// Each controller's volume. The default size is 10Gi.
    #[serde(default)]
    pub storage: Storage,
    #[serde(flatten)]
    pub workload: Workload,
}

impl Brokers {
    /// The schema admits no group of none, so that stands for the brokers of an external cluster.
    pub(super) fn is_absent(&self) -> bool {
        self.replicas == 0
    }
}

fn three() -> u32 {
    3
}

// How the pods of any group of nodes run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Workload {
    /// The resources of Kafka's container. The default is a request for 1Gi of memory. The heap is half the memory
    /// limit, or else half the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = borrowed)]
    pub resources: Option<ResourceRequirements>,
    /// Arguments for Java, one to an item. They come after the operator's, so -Xmx here sets the heap.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100), inner(length(max = 4096), regex(pattern = "^-")))]
    pub jvm_options: Vec<String>,
    /// Additions to each pod. A change restarts the group's nodes one at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod: Option<PodOptions>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Storage {
    /// The size of each volume. It can grow if the storage class allows that, and cannot shrink.
    #[schemars(transform = quantity::positive)]
    pub size: Quantity,
    /// The storage class of new claims. Those that exist keep theirs. Left out, it is the default class.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 253), regex(pattern = r"^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$"))]
    pub storage_class_name: Option<String>,
    /// What becomes of the claims when the KafkaCluster is deleted. Retain, the default, keeps them. Delete deletes
    /// them, and the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deletion_policy: Option<ClaimPolicy>,
}

impl Default for Storage {
    fn default() -> Self {
        Self { size: Quantity("10Gi".into()), storage_class_name: None, deletion_policy: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum ClaimPolicy {
    Retain,
    Delete,
}
