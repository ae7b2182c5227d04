//! The children of a cluster, built from a [`Desired`] that the planner has already checked.

mod files;
mod network;
mod pod;
mod stateful_set;

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta, OwnerReference};
use kube::Resource;

pub use files::{CLIENTS_CA_FILE, ISSUED_FILE, LISTENER_FILE, NODE_FILE, config_map, reload_settings};
pub use network::{bootstrap_service, disruption_budget, network_policy, nodes_service};
pub use pod::MOUNTS;
pub use stateful_set::stateful_set;

use super::inputs::Inputs;
use super::layout::{Group, Layout};
use super::record::Record;
use crate::api::cluster::settings::Values;
use crate::api::cluster::version::Version;
use crate::api::cluster::{Storage, Workload};
use crate::api::listener::Listener;
use crate::api::{KafkaCluster, labels};

/// The group of a pod or a claim.
const GROUP: &str = "kafka.ottla.dev/group";
/// On the pods that serve clients, whatever their group.
const BROKER: &str = "kafka.ottla.dev/broker";

/// The spec as it will be carried out: with defaults filled in, and what is refused held at its present value.
#[derive(Clone, Debug)]
pub struct Desired {
    pub record: Record,
    pub layout: Layout,
    pub version: Version,
    pub image: String,
    pub listeners: Vec<Listener>,
    pub super_users: Vec<String>,
    /// The defaults and `spec.config`.
    pub settings: Values,
    pub groups: BTreeMap<Group, DesiredGroup>,
    pub restart: Option<String>,
}

#[derive(Clone, Debug)]
pub struct DesiredGroup {
    pub storage: Storage,
    /// Absent if it is refused. The group's StatefulSet then stays as it is.
    pub workload: Option<Workload>,
    /// The group's own `config`.
    pub settings: Values,
}

impl Desired {
    /// What a node of `group` is to start with, but for the digest of its pod.
    pub fn inputs(&self, group: Group) -> Inputs {
        Inputs {
            cluster_id: self.record.cluster_id.clone(),
            version: self.version.to_string(),
            pod: String::new(),
            controllers: self.layout.controllers().collect(),
            listeners: if group == Group::Brokers { self.listeners.clone() } else { Vec::new() },
            super_users: self.super_users.clone(),
            settings: self.settings_of(group),
            restart: self.restart.clone(),
        }
    }

    /// All that a node of `group` is to run with.
    pub fn settings_of(&self, group: Group) -> Values {
        let own = self.groups.get(&group).map(|group| group.settings.clone());
        self.settings.clone().into_iter().chain(own.into_iter().flatten()).collect()
    }
}

/// The metadata of a child that goes with the KafkaCluster. Nothing is inherited: a copied tracking label would make
/// Argo CD prune the child.
pub fn owned(cluster: &KafkaCluster, name: String) -> ObjectMeta {
    let owner = owner(cluster).map(|owner| vec![OwnerReference { controller: Some(true), ..owner }]);
    ObjectMeta { owner_references: owner, annotations: None, ..retained(cluster, name) }
}

/// The metadata of a child that outlives the KafkaCluster.
pub fn retained(cluster: &KafkaCluster, name: String) -> ObjectMeta {
    let keep = [
        ("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"),
        ("argocd.argoproj.io/compare-options", "IgnoreExtraneous"),
    ];
    ObjectMeta {
        name: Some(name),
        namespace: cluster.metadata.namespace.clone(),
        labels: Some(common_labels(cluster)),
        annotations: Some(text_map(keep)),
        ..ObjectMeta::default()
    }
}

pub fn owner(cluster: &KafkaCluster) -> Option<OwnerReference> {
    cluster.owner_ref(&())
}

fn common_labels(cluster: &KafkaCluster) -> BTreeMap<String, String> {
    let name = cluster.metadata.name.as_deref().unwrap_or_default();
    text_map([(labels::MANAGED_BY, labels::OTTLA), (labels::CLUSTER, name)])
}

fn group_labels(cluster: &KafkaCluster, group: Group) -> BTreeMap<String, String> {
    common_labels(cluster).into_iter().chain(text_map([(GROUP, group.name())])).collect()
}

fn selector(labels: BTreeMap<String, String>) -> LabelSelector {
    LabelSelector { match_labels: Some(labels), match_expressions: None }
}

fn text_map<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> BTreeMap<String, String> {
    entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect()
}
