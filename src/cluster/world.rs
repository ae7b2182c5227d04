//! All that one pass knows, as plain values. What could not be read is absent, and absent means unknown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::ByteString;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, PodTemplateSpec, Secret};
use kube::ResourceExt;

use super::inputs::{Credentials, Inputs};
use super::layout::Group;
use super::pod::NodePod;
use crate::api::cluster::KafkaClusterStatus;
use crate::api::cluster::settings::Values;
use crate::api::{KafkaCluster, Key, labels};
use crate::model::acl::Acls;
use crate::model::config::Settings;
use crate::model::nodes::{Features, Quorum, Served};
use crate::model::{Metadata, NodeId};

pub struct World {
    pub now: Timestamp,
    pub cluster: KafkaCluster,
    pub key: Key,
    pub platform: Platform,
    /// The id to use if this turns out to be a new cluster.
    pub unused_id: String,
    pub children: Children,
    pub kafka: Kafka,
    /// The topics that a KafkaTopic names.
    pub managed_topics: BTreeSet<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Platform {
    pub cluster_domain: String,
    pub operator_namespace: String,
}

/// The objects that are labelled as this cluster's.
#[derive(Default)]
pub struct Children {
    pub secrets: BTreeMap<String, Arc<Secret>>,
    pub config_maps: BTreeMap<String, Arc<ConfigMap>>,
    pub stateful_sets: BTreeMap<Group, Arc<StatefulSet>>,
    pub pods: BTreeMap<NodeId, NodePod>,
    /// Without those that are being deleted.
    pub claims: BTreeMap<NodeId, Arc<PersistentVolumeClaim>>,
    /// The nodes whose pods the disruption budget has let go, and that may not have stopped yet.
    pub evicted: BTreeSet<NodeId>,
    /// What belongs to an earlier KafkaCluster of this name, and is about to be collected.
    pub leftovers: Vec<String>,
    /// Claims that a new node would mount, but that are not labelled as this cluster's.
    pub foreign_claims: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Kafka {
    pub quorum: Option<Quorum>,
    /// The brokers that answered.
    pub brokers: BTreeMap<NodeId, BrokerReport>,
    pub view: Option<View>,
    /// Read only when a restart is imminent.
    pub min_isr: Option<BTreeMap<String, usize>>,
    /// Kafka's objection to each new value of the spec that it would not take.
    pub rejected: BTreeMap<String, String>,
}

/// What a broker says of itself.
#[derive(Clone, Debug, Default)]
pub struct BrokerReport {
    pub settings: Settings,
    pub features: Features,
    pub disk_used_percent: Option<u32>,
    /// By listener.
    pub served: BTreeMap<String, Served>,
}

/// What one broker says of the cluster.
#[derive(Clone, Debug)]
pub struct View {
    pub from: NodeId,
    pub metadata: Metadata,
    /// The cluster-wide dynamic settings.
    pub overrides: Settings,
    /// For each key that a pod or the spec sets, its value if nothing did.
    pub fallbacks: Values,
    /// The ACLs that hold for every principal.
    pub everyone: Acls,
}

/// What a pod that was created now would start with.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub inputs: Inputs,
    pub credentials: Credentials,
}

impl World {
    pub fn status(&self) -> Option<&KafkaClusterStatus> {
        self.cluster.status.as_ref()
    }

    pub fn annotation(&self, name: &str) -> Option<&String> {
        self.cluster.annotations().get(name)
    }
}

impl Children {
    pub fn secret_entry(&self, secret: &str, key: &str) -> Option<&[u8]> {
        self.secret_data(secret)?.get(key).map(|bytes| bytes.0.as_slice())
    }

    pub fn secret_data(&self, secret: &str) -> Option<&BTreeMap<String, ByteString>> {
        self.secrets.get(secret)?.data.as_ref()
    }

    pub fn replicas(&self, group: Group) -> Option<u32> {
        self.stateful_sets.get(&group)?.spec.as_ref()?.replicas?.try_into().ok()
    }

    pub fn pod_template(&self, group: Group) -> Option<&PodTemplateSpec> {
        Some(&self.stateful_sets.get(&group)?.spec.as_ref()?.template)
    }

    pub fn template(&self, group: Group) -> Option<Template> {
        let annotations = self.pod_template(group)?.metadata.as_ref()?.annotations.as_ref()?;
        Some(Template { inputs: Inputs::read(annotations), credentials: Credentials::read(annotations) })
    }

    /// Like [`Self::template`], once Kubernetes has taken note of it. A pod deleted before that may return as it was.
    pub fn settled_template(&self, group: Group) -> Option<Template> {
        let set = self.stateful_sets.get(&group).filter(|set| !labels::is_deleting(&***set))?;
        self.template(group)
            .filter(|_| set.status.as_ref().and_then(|status| status.observed_generation) >= set.metadata.generation)
    }
}

impl Kafka {
    pub fn metadata(&self) -> Option<&Metadata> {
        self.view.as_ref().map(|view| &view.metadata)
    }

    /// The report of the broker that gave the view.
    pub fn report(&self) -> Option<&BrokerReport> {
        self.brokers.get(&self.view.as_ref()?.from)
    }
}
