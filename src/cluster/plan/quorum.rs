//! Makes every controller a voter. A new cluster, growth and a lost disk all take this one path.

use kube::ResourceExt;

use super::health::Node;
use super::{BUSY, Plan, Step, identity};
use crate::api::Reason;
use crate::cluster::record::VOTERS;
use crate::cluster::render::Desired;
use crate::cluster::world::World;
use crate::model::nodes::Quorum;

pub fn plan(world: &World, desired: &Desired, nodes: &[Node], plan: &mut Plan) {
    let Some(quorum) = &world.kafka.quorum else { return leaderless(world, desired, nodes, plan) };
    if !identity::is_established(world) {
        return plan.wait(Reason::Forming, "recording that the quorum has formed");
    }
    // Kafka changes one voter at a time.
    if let Some(step) = nodes.iter().find_map(|node| next_change(quorum, node)) {
        plan.steps.push(step);
        plan.hurry(BUSY);
    }
}

fn next_change(quorum: &Quorum, node: &Node) -> Option<Step> {
    let pod = node.pod.filter(|pod| pod.inputs.controllers.contains(&node.id))?;
    let replica = quorum.caught_up(node.id, pod.started()?)?;
    match quorum.voter(node.id) {
        None => Some(Step::AddVoter(*replica)),
        // The node runs on another disk, so the voter with the old one will never vote again.
        Some(voter) if voter.directory != replica.directory => Some(Step::RemoveVoter(*voter)),
        Some(_) => None,
    }
}

fn leaderless(world: &World, desired: &Desired, nodes: &[Node], plan: &mut Plan) {
    let controllers = nodes.iter().filter(|node| desired.layout.is_controller(node.id));
    let states = controllers.filter_map(Node::describe).collect::<Vec<_>>().join("; ");
    if !desired.record.formed {
        return plan.wait(Reason::Forming, format!("waiting for the quorum's first leader. {states}"));
    }
    let claims = world.children.claims.values();
    let sizes: Vec<usize> = claims.filter_map(|claim| claim.annotations().get(VOTERS)?.parse().ok()).collect();
    let voters = sizes.iter().copied().max().unwrap_or_else(|| desired.layout.controllers().count());
    if sizes.len() * 2 > voters || world.cluster.spec.cluster_id.is_some() {
        let message = "the quorum has no leader. It needs most voters running, on the disks that they had";
        return plan.wait(Reason::QuorumUnavailable, format!("{message}. {states}"));
    }
    plan.stall(
        Reason::QuorumLost,
        format!(
            "only {} of the quorum's {voters} voters still have their claims, which is no majority. The operator \
             starts no new quorum, since that would lose topics. Restore the volumes; or, to start empty, delete the \
             KafkaCluster and its claims",
            sizes.len()
        ),
    );
}
