//! The figures in the status.

use super::health::Node;
use super::{Plan, identity};
use crate::api::cluster::NodeStatus;

use crate::cluster::layout::Group;
use crate::cluster::render::Desired;
use crate::cluster::usage;
use crate::cluster::world::World;

const DISK_WARNING_PERCENT: u32 = 80;
/// Retention makes a disk's use swing a little all the time, which is not worth a write.
const DISK_STEP_PERCENT: u32 = 3;

/// What cannot be read now keeps its last value.
pub fn fill(world: &World, desired: &Desired, nodes: &[Node], plan: &mut Plan) {
    let status = &mut plan.status;
    if identity::is_established(world) {
        status.cluster_id = Some(desired.record.cluster_id.clone());
    }
    status.brokers = world.children.replicas(Group::Brokers).or(status.brokers);
    status.active_controller = world.kafka.quorum.as_ref().map(|quorum| quorum.leader.0);
    let exists = |node: &&Node| node.pod.is_some() || world.children.claims.contains_key(&node.id);
    status.nodes = nodes.iter().filter(exists).map(|node| node_status(world, node)).collect();

    for node in plan.status.nodes.clone() {
        if let Some(percent) = node.disk_used_percent.filter(|percent| *percent >= DISK_WARNING_PERCENT) {
            plan.warn(format!(
                "the disk of {} is {percent}% full; raise spec.brokers.storage.size, or shorten retention",
                node.pod
            ));
        }
    }
    usage::fill(
        &mut plan.status,
        &world.cluster,
        desired.layout.brokers,
        world.kafka.metadata(),
        &world.managed_topics,
    );
}

fn node_status(world: &World, node: &Node) -> NodeStatus {
    let before = world.status().and_then(|status| status.nodes.iter().find(|it| it.id == node.id.0));
    let shown = before.and_then(|it| it.disk_used_percent);
    let is_news = |now: &u32| {
        shown.is_none_or(|shown| {
            now.abs_diff(shown) >= DISK_STEP_PERCENT || shown < DISK_WARNING_PERCENT && *now >= DISK_WARNING_PERCENT
        })
    };
    let measured = world.kafka.brokers.get(&node.id).and_then(|broker| broker.disk_used_percent);
    NodeStatus {
        id: node.id.0,
        pod: node.name.clone(),
        state: node.state,
        voter: if world.kafka.quorum.is_some() { node.is_voter } else { before.is_some_and(|it| it.voter) },
        disk_used_percent: measured.filter(is_news).or(shown),
    }
}
