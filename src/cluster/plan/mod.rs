//! From what was observed to what is to be done, and what is to be said. No I/O, and no memory of earlier passes.
//!
//! Each file decides one matter and adds to the [`Plan`]. A matter that is refused or must wait says so and leaves the
//! others alone.

mod access;
mod certificates;
mod health;
mod identity;
mod quorum;
mod roll;
mod settings;
mod spec;
mod status;
mod storage;
#[cfg(test)]
mod tests;
mod upgrade;

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Pod, Secret, Service};
use k8s_openapi::api::networking::v1::NetworkPolicy;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use serde_json::{Value, json};

pub use certificates::wanted_on_listeners;
pub use settings::unapplied_settings;
pub use spec::{admit, faults, parts};

use super::inputs::Credentials;
use super::layout::{self, Group};
use super::render::{self, Desired};
use super::world::World;
use crate::api::cluster::KafkaClusterStatus;
use crate::api::cluster::settings::Values;
use crate::api::status::listed;
use crate::api::{Outcome, Reason};
use crate::model::NodeId;
use crate::model::config::{Changes, ConfigResource};
use crate::model::nodes::Replica;

/// How soon to look again. Kafka announces nothing, so what happens inside it is found by asking.
pub const BUSY: Duration = Duration::from_millis(200);
pub const WAITING: Duration = Duration::from_secs(1);
pub const SETTLED: Duration = Duration::from_secs(10);

pub struct Plan {
    /// Made first. If any of them changes something, the rest of the plan is dropped and made anew.
    pub writes: Vec<Write>,
    pub steps: Vec<Step>,
    /// All that keeps the cluster from being ready, the most telling first.
    pub findings: Vec<Outcome>,
    /// Whether clients are served, or else why not.
    pub available: Result<(), (Reason, String)>,
    /// Complete but for its conditions, which also depend on how the writes and steps go.
    pub status: KafkaClusterStatus,
    pub next_pass: Duration,
}

/// A write to Kubernetes. Applying what is there already costs no request. There is no `Debug`, as Secrets are here.
pub enum Write {
    Secret(Box<Secret>),
    ConfigMap(Box<ConfigMap>),
    Service(Box<Service>),
    NetworkPolicy(Box<NetworkPolicy>),
    DisruptionBudget(Box<PodDisruptionBudget>),
    StatefulSet(Box<StatefulSet>),
    /// Applies the second. Once the first equals it, deletes that and leaves its pods, so that a later pass creates it
    /// with another claim template.
    ReplaceStatefulSet(Arc<StatefulSet>, Box<StatefulSet>),
    PatchStatefulSet(Arc<StatefulSet>, Value),
    PatchPod(Arc<Pod>, Value),
    PatchClaim(Arc<PersistentVolumeClaim>, Value),
    GrowClaim {
        claim: Arc<PersistentVolumeClaim>,
        patch: Value,
        path: String,
    },
}

/// Something done to Kafka, or to a running node.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    AddVoter(Replica),
    RemoveVoter(Replica),
    Configure(ConfigResource, Changes),
    /// Sets these on a broker, which makes it look at its listeners' files.
    ReloadListeners(NodeId, Values),
    ChangeMetadataVersion {
        from: i16,
        to: i16,
    },
    /// Each is a topic and an index.
    RestoreLeaders(Vec<(String, i32)>),
    Restart {
        node: NodeId,
        reason: String,
        warning: Option<String>,
    },
}

pub fn plan(world: &World) -> Plan {
    let mut plan = Plan::new(world);
    let leftovers = &world.children.leftovers;
    if !leftovers.is_empty() {
        plan.wait(
            Reason::Forming,
            format!("waiting for what a deleted cluster of this name left to go: {}", listed(leftovers)),
        );
        return plan;
    }
    let Some(record) = identity::resolve(world, &mut plan) else { return plan };
    let Some(desired) = spec::resolve(world, record, &mut plan) else { return plan };
    let nodes = health::assess(world, &desired);

    identity::plan(world, &desired, &mut plan);
    plan.writes.extend([
        Write::ConfigMap(
            render::config_map(&world.cluster, &desired, &world.children, identity::founder(world, &desired)).into(),
        ),
        Write::Service(render::nodes_service(&world.cluster).into()),
        Write::Service(render::bootstrap_service(&world.cluster).into()),
        Write::NetworkPolicy(render::network_policy(&world.cluster, &world.platform.operator_namespace).into()),
    ]);
    let credentials = certificates::plan(world, &nodes, &mut plan);
    workloads(world, &desired, credentials.as_ref(), &mut plan);

    roll::plan(world, &desired, &nodes, &mut plan);
    quorum::plan(world, &desired, &nodes, &mut plan);
    health::report(world, &nodes, &mut plan);
    certificates::reload(world, &nodes, &mut plan);
    settings::plan(world, &desired, &mut plan);
    access::plan(world, &desired, &nodes, &mut plan);
    upgrade::plan(world, &desired, &nodes, &mut plan);
    storage::plan(world, &desired, &mut plan);
    status::fill(world, &desired, &nodes, &mut plan);
    plan
}

/// The StatefulSets. None is written before all that its pods mount is known to be this cluster's.
fn workloads(world: &World, desired: &Desired, credentials: Option<&Credentials>, plan: &mut Plan) {
    let (children, name) = (&world.children, &world.key.name);
    let has_files =
        [layout::config_map(name), layout::identity_map(name)].iter().all(|map| children.config_maps.contains_key(map))
            && children.secrets.contains_key(&layout::listeners_secret(name));
    let Some(credentials) = credentials.filter(|_| has_files) else { return };
    let may_add_nodes = storage::check_foreign_claims(world, plan);

    for group in Group::ALL {
        let live = children.stateful_sets.get(&group);
        let wanted = render::stateful_set(&world.cluster, desired, group, credentials);
        plan.writes.extend(match (live, wanted) {
            (Some(live), Some(wanted)) => Some(storage::update(live, wanted, may_add_nodes)),
            (None, Some(wanted)) if may_add_nodes => Some(Write::StatefulSet(wanted.into())),
            _ => None,
        });
        // On its own too, so that certificates are renewed while the rest of the template is refused.
        if let Some(live) = live
            && children.template(group).is_none_or(|template| template.credentials != *credentials)
        {
            let patch = json!({ "spec": { "template": { "metadata": { "annotations": credentials.annotations() } } } });
            plan.writes.push(Write::PatchStatefulSet(live.clone(), patch));
        }
    }
}

impl Plan {
    fn new(world: &World) -> Self {
        Self {
            writes: Vec::new(),
            steps: Vec::new(),
            findings: Vec::new(),
            available: health::availability(world),
            status: KafkaClusterStatus { warnings: Vec::new(), ..world.status().cloned().unwrap_or_default() },
            next_pass: SETTLED,
        }
    }

    fn wait(&mut self, reason: Reason, message: impl Into<String>) {
        self.findings.push(Outcome::Waiting(reason, message.into()));
        self.hurry(WAITING);
    }

    fn stall(&mut self, reason: Reason, message: impl Into<String>) {
        self.findings.push(Outcome::Stalled(reason, message.into()));
    }

    fn warn(&mut self, message: impl Into<String>) {
        self.status.warnings.push(message.into());
    }

    fn hurry(&mut self, within: Duration) {
        self.next_pass = self.next_pass.min(within);
    }
}
