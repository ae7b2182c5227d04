//! The claims: their size, their records and whether they go with the KafkaCluster. None of it needs Kafka to run.

use std::sync::Arc;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use kube::ResourceExt;
use serde_json::json;

use super::{Plan, Write};
use crate::api::cluster::{ClaimPolicy, Storage, quantity};
use crate::api::status::listed;
use crate::api::{Outcome, Reason, labels};
use crate::cluster::layout::Group;
use crate::cluster::record::{ANNOTATION_PREFIX, Record, VOTERS};
use crate::cluster::render::{self, Desired};
use crate::cluster::world::World;
use crate::model::NodeId;

/// The spec's size, unless a claim is larger already.
pub fn size(world: &World, group: Group, storage: &Storage, plan: &mut Plan) -> Quantity {
    let claims = world.children.claims.iter().filter(|(id, _)| Group::of(**id) == group);
    let largest =
        claims.filter_map(|(_, claim)| Some((claim, requested(claim)?))).max_by_key(|(_, size)| quantity::bytes(size));
    match largest {
        Some((claim, size)) if quantity::bytes(size) > quantity::bytes(&storage.size) => {
            let (path, name) = (group.path(), claim.name_any());
            let message = format!(
                "{path}.storage.size: claim {name} has {0} and cannot shrink to {1}. Set it to {0}",
                size.0, storage.size.0
            );
            plan.stall(Reason::InvalidSpec, message);
            size.clone()
        }
        _ => storage.size.clone(),
    }
}

/// Whether nodes may be added: a StatefulSet would hand them any claim that has the right name.
pub fn check_foreign_claims(world: &World, plan: &mut Plan) -> bool {
    let foreign = &world.children.foreign_claims;
    if !foreign.is_empty() {
        let wanted = format!("{}={} {}={}", labels::MANAGED_BY, labels::OTTLA, labels::CLUSTER, world.key.name);
        plan.stall(
            Reason::Conflict,
            format!(
                "these claims are not this cluster's: {}. Delete them, or to use them, label them {wanted}",
                listed(foreign)
            ),
        );
    }
    foreign.is_empty()
}

/// The write that brings `live` to `wanted`, whose claim template Kubernetes would not let change.
pub fn update(live: &Arc<StatefulSet>, mut wanted: StatefulSet, may_add_nodes: bool) -> Write {
    let essence = |set: &StatefulSet| {
        let claim = set.spec.as_ref()?.volume_claim_templates.as_ref()?.first()?;
        let class = claim.spec.as_ref()?.storage_class_name.clone();
        Some((requested(claim).and_then(quantity::bytes), class, claim.annotations().clone()))
    };
    let is_same = essence(live) == essence(&wanted);
    if let (Some(spec), Some(live)) = (&mut wanted.spec, &live.spec) {
        // New nodes wait for the new claim template.
        if !is_same || !may_add_nodes {
            spec.replicas = live.replicas;
        }
        if !is_same {
            spec.volume_claim_templates.clone_from(&live.volume_claim_templates);
        }
    }
    if is_same || !may_add_nodes {
        Write::StatefulSet(wanted.into())
    } else {
        Write::ReplaceStatefulSet(live.clone(), wanted.into())
    }
}

pub fn plan(world: &World, desired: &Desired, plan: &mut Plan) {
    let mut growing = Vec::new();
    for (id, claim) in &world.children.claims {
        let group = Group::of(*id);
        let Some(storage) = desired.groups.get(&group).map(|group| &group.storage) else { continue };
        plan.writes.extend(mark(world, desired, *id, claim, storage));

        let status = claim.status.as_ref().filter(|status| status.phase.as_deref() == Some("Bound"));
        let capacity = status.and_then(|status| quantity::bytes(status.capacity.as_ref()?.get("storage")?));
        let wanted = quantity::bytes(&storage.size);
        if capacity.is_none() || capacity >= wanted {
            continue;
        }
        growing.push(claim.name_any());
        if requested(claim).and_then(quantity::bytes) < wanted {
            let patch = json!({ "spec": { "resources": { "requests": { "storage": storage.size } } } });
            plan.writes.push(Write::GrowClaim {
                claim: claim.clone(),
                patch,
                path: format!("{}.storage.size", group.path()),
            });
        }
    }
    if !growing.is_empty() {
        // The watch on the claims tells when they have, so there is no hurry.
        let message =
            format!("waiting for the volumes of {} to grow; some drivers need a restart for that", listed(growing));
        plan.findings.push(Outcome::Waiting(Reason::GrowingStorage, message));
    }
}

/// Fills in a claim's record, and makes it the KafkaCluster's dependent exactly if it is to be deleted with it.
fn mark(
    world: &World,
    desired: &Desired,
    id: NodeId,
    claim: &Arc<PersistentVolumeClaim>,
    storage: &Storage,
) -> Option<Write> {
    // A claim that came with no record may hold another cluster's disk, until a quorum shows otherwise.
    let is_ours = desired.record.formed || Record::read(claim.annotations(), ANNOTATION_PREFIX).is_some();
    let mut annotations = if is_ours { desired.record.write(ANNOTATION_PREFIX) } else { Default::default() };
    let started = world.children.pods.get(&id).and_then(|pod| pod.started());
    if let Some((quorum, started)) = world.kafka.quorum.as_ref().zip(started)
        && quorum.voter(id).is_some_and(|voter| quorum.caught_up(id, started) == Some(voter))
    {
        annotations.insert(VOTERS.into(), quorum.voters.len().to_string());
    }
    annotations.retain(|key, value| claim.annotations().get(key) != Some(value));

    let owner = render::owner(&world.cluster)?;
    let mut owners = claim.owner_references().to_vec();
    let is_dependent = owners.iter().any(|it| it.uid == owner.uid);
    let should_be = storage.deletion_policy == Some(ClaimPolicy::Delete);
    let metadata = if is_dependent != should_be {
        owners.retain(|it| it.uid != owner.uid);
        owners.extend(should_be.then_some(owner));
        json!({ "annotations": annotations, "ownerReferences": owners, "resourceVersion": claim.resource_version() })
    } else if !annotations.is_empty() {
        json!({ "annotations": annotations })
    } else {
        return None;
    };
    Some(Write::PatchClaim(claim.clone(), json!({ "metadata": metadata })))
}

fn requested(claim: &PersistentVolumeClaim) -> Option<&Quantity> {
    claim.spec.as_ref()?.resources.as_ref()?.requests.as_ref()?.get("storage")
}
