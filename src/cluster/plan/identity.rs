//! Which cluster this is, and whether a quorum may be started for it.
//!
//! The order is what keeps a cluster from splitting: one pod gets a permit, its quorum is recorded as formed, the
//! permit is withdrawn, and only then come other voters, topics and ACLs.

use k8s_openapi::api::core::v1::ConfigMap;
use kube::ResourceExt;
use serde_json::json;

use super::{Plan, Write, upgrade};
use crate::api::Reason;
use crate::cluster::inputs::PERMIT;
use crate::cluster::layout::{self, Mode};
use crate::cluster::pod::Phase;
use crate::cluster::record::{ANNOTATION_PREFIX, Record, mode_name};
use crate::cluster::render::{self, Desired};
use crate::cluster::world::World;
use crate::k8s::apply::ABSENT;
use crate::model::NodeId;

/// Merges every record with what Kafka says. If they disagree, it stalls and nothing is touched.
pub fn resolve(world: &World, plan: &mut Plan) -> Option<Record> {
    let spec = &world.cluster.spec;
    let mode = if spec.controllers.is_some() { Mode::Dedicated } else { Mode::Combined };
    let mut records = records(world);
    // An id that never had a quorum was a guess, and the spec may correct it.
    records.retain(|(_, record)| record.formed || spec.cluster_id.as_ref().is_none_or(|id| *id == record.cluster_id));

    let from_spec = spec.cluster_id.as_ref().map(|id| ("spec.clusterId", id));
    let first = from_spec.or(records.first().map(|(place, record)| (place.as_str(), &record.cluster_id)));
    let (source, cluster_id) = first.unwrap_or(("", &world.unused_id));
    for (place, record) in &records {
        let message = if record.cluster_id != *cluster_id {
            format!(
                "{place} belongs to cluster {}, but {source} says {cluster_id}. No disk is touched; remove whichever \
                 is not meant to be here",
                record.cluster_id
            )
        } else if record.mode != mode {
            let remedy = if mode == Mode::Combined { "add" } else { "remove" };
            format!(
                "{place} belongs to a cluster with {} controllers, which cannot change; {remedy} spec.controllers",
                mode_name(record.mode)
            )
        } else {
            continue;
        };
        plan.stall(Reason::IdentityMismatch, message);
        return None;
    }

    let leader = world.kafka.quorum.as_ref().and_then(|quorum| world.children.pods.get(&quorum.leader));
    let all = || records.iter().map(|(_, record)| record);
    let in_map = in_config_map(world).filter(|record| record.cluster_id == *cluster_id);
    let recorded_oldest = all().filter_map(|record| record.oldest_release).max();
    Some(Record {
        cluster_id: cluster_id.clone(),
        mode,
        formed: all().any(|record| record.formed) || leader.is_some_and(|pod| pod.inputs.cluster_id == *cluster_id),
        version: in_map.and_then(|record| record.version).or(all().filter_map(|record| record.version).max()),
        oldest_release: upgrade::oldest_release(world, cluster_id).max(recorded_oldest),
    })
}

/// Every record, and where it is. The ConfigMap's comes first.
fn records(world: &World) -> Vec<(String, Record)> {
    let map =
        in_config_map(world).map(|record| (format!("ConfigMap {}", layout::identity_map(&world.key.name)), record));
    let claims = world.children.claims.values().filter_map(|claim| {
        Some((format!("claim {}", claim.name_any()), Record::read(claim.annotations(), ANNOTATION_PREFIX)?))
    });
    map.into_iter().chain(claims).collect()
}

fn in_config_map(world: &World) -> Option<Record> {
    Record::read(world.children.config_maps.get(&layout::identity_map(&world.key.name))?.data.as_ref()?, "")
}

/// The one node that may start the quorum, for as long as any may.
pub fn founder(world: &World, desired: &Desired) -> Option<NodeId> {
    desired.layout.controllers().next().filter(|_| !desired.record.formed && world.cluster.spec.cluster_id.is_none())
}

/// Whether the quorum is recorded as formed, and no permit is left.
pub fn is_established(world: &World) -> bool {
    records(world).iter().any(|(_, record)| record.formed)
        && !world.children.pods.values().any(|pod| pod.object.annotations().contains_key(PERMIT))
}

/// Writes the ConfigMap's record, and gives or withdraws the permit. The claims' records go with their other patches.
pub fn plan(world: &World, desired: &Desired, plan: &mut Plan) {
    let name = layout::identity_map(&world.key.name);
    let seen = world.children.config_maps.get(&name).and_then(|map| map.resource_version());
    let mut metadata = render::owned(&world.cluster, name);
    metadata.resource_version = seen.or(Some(ABSENT.into()));
    plan.writes.push(Write::ConfigMap(
        ConfigMap { metadata, data: Some(desired.record.write("")), ..Default::default() }.into(),
    ));

    let founder = founder(world, desired);
    let recorded = in_config_map(world).filter(|record| record.cluster_id == desired.record.cluster_id);
    for (id, pod) in &world.children.pods {
        let is_founder = founder == Some(*id) && pod.inputs.cluster_id == desired.record.cluster_id;
        let permit = is_founder.then(|| world.cluster.spec.metadata_version.as_deref().unwrap_or("latest"));
        let may_change = match permit {
            Some(_) => recorded.is_some() && pod.phase != Phase::Terminating,
            None => !desired.record.formed || recorded.as_ref().is_some_and(|record| record.formed),
        };
        if may_change && pod.object.annotations().get(PERMIT).map(String::as_str) != permit {
            plan.writes.push(Write::PatchPod(
                pod.object.clone(),
                json!({ "metadata": { "annotations": { PERMIT: permit } } }),
            ));
        }
    }
}
