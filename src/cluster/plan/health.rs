//! How each node is doing, by its pod and by what Kafka says of it.

use super::{BUSY, Plan, WAITING};
use crate::api::cluster::NodeState;
use crate::api::status::counted;
use crate::api::{Reason, names};
use crate::cluster::layout::{self, Group};
use crate::cluster::pod::{NodePod, Phase};
use crate::cluster::render::Desired;
use crate::cluster::world::World;
use crate::model::{Metadata, NodeId};

/// A node that has started within this many seconds is about to be ready, so it is worth watching closely.
const FRESH_SECONDS: i64 = 60;

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub id: NodeId,
    pub name: String,
    pub pod: Option<&'a NodePod>,
    pub state: NodeState,
    /// What it lacks to be ready.
    pub problem: Option<String>,
    /// Whether the quorum lists it as a voter, even with a disk that it no longer has.
    pub is_voter: bool,
    /// How many of its replicas are out of sync with a leader.
    pub lagging: u32,
    /// A broker that Kafka has never heard of. It holds nothing, so nothing need wait for it.
    pub is_newcomer: bool,
}

impl Node<'_> {
    pub fn is_ready(&self) -> bool {
        self.state == NodeState::Ready
    }

    pub fn is_broker(&self) -> bool {
        Group::of(self.id) == Group::Brokers
    }

    /// What a wait for this node is waiting on.
    pub fn describe(&self) -> Option<String> {
        let lag = || (self.lagging > 0).then(|| format!("it has {} to catch up", counted(self.lagging, "replica")));
        Some(format!("{}: {}", self.name, self.problem.clone().or_else(lag)?))
    }
}

pub fn assess<'a>(world: &'a World, desired: &Desired) -> Vec<Node<'a>> {
    let metadata = world.kafka.metadata();
    let node = |id: NodeId| {
        let pod = world.children.pods.get(&id);
        let (state, problem) = match examine(world, desired, id, pod) {
            Ok(()) => (NodeState::Ready, None),
            Err((state, problem)) => (state, Some(problem)),
        };
        Node {
            id,
            name: layout::pod_name(&world.key, id),
            pod,
            state,
            problem,
            is_voter: world.kafka.quorum.as_ref().is_some_and(|quorum| quorum.voter(id).is_some()),
            lagging: metadata.map_or(0, |metadata| lagging(metadata, id)),
            is_newcomer: !desired.layout.is_controller(id) && metadata.is_some_and(|it| !it.brokers.contains_key(&id)),
        }
    };
    desired.layout.nodes().map(node).collect()
}

fn examine(world: &World, desired: &Desired, id: NodeId, pod: Option<&NodePod>) -> Result<(), (NodeState, String)> {
    use NodeState::*;
    let Some(pod) = pod else {
        let set = names::stateful_set(&world.key.name, Group::of(id).name());
        return Err((Down, format!("it has no pod; if that lasts, see the events of StatefulSet {set}")));
    };
    let or_trouble = |otherwise: &str| pod.trouble.as_ref().map_or(otherwise.into(), |trouble| trouble.message.clone());
    let started = match pod.phase {
        Phase::Terminating => return Err((Down, "it is stopping".into())),
        _ if pod.inputs.cluster_id != desired.record.cluster_id => {
            return Err((Down, "its pod is of another cluster".into()));
        }
        Phase::Idle => return Err((Down, or_trouble("its pod is pending"))),
        Phase::Starting { .. } => return Err((Starting, or_trouble("it is starting"))),
        Phase::Open { started } => started,
    };

    let state = if world.now.as_second() - started < FRESH_SECONDS { Starting } else { Unresponsive };
    let lacks = |what: &str| (state, what.to_owned());
    let quorum = world.kafka.quorum.as_ref().ok_or_else(|| lacks("the quorum has no leader to ask about it"))?;
    let replica = quorum.caught_up(id, started).ok_or_else(|| lacks("it is not keeping up with the quorum"))?;
    if pod.inputs.controllers.contains(&id) && quorum.voter(id) != Some(replica) {
        return Err((Starting, "it is not a voter yet".into()));
    }
    if Group::of(id) == Group::Brokers {
        let metadata = world.kafka.metadata().filter(|_| world.kafka.brokers.contains_key(&id));
        let metadata = metadata.ok_or_else(|| lacks("it does not answer the operator"))?;
        metadata.brokers.get(&id).filter(|broker| !broker.fenced).ok_or_else(|| lacks("it is fenced"))?;
    }
    Ok(())
}

fn lagging(metadata: &Metadata, id: NodeId) -> u32 {
    let partitions = metadata.topics.values().flat_map(|topic| &topic.partitions);
    partitions.filter(|it| it.leader.is_some() && it.replicas.contains(&id) && !it.isr.contains(&id)).count() as u32
}

pub fn availability(world: &World) -> Result<(), (Reason, String)> {
    if world.kafka.quorum.is_none() {
        return Err((Reason::QuorumUnavailable, "no controller answers as the quorum's leader".into()));
    }
    let serves = |metadata: &Metadata| {
        metadata.brokers.iter().any(|(id, it)| !it.fenced && world.kafka.brokers.contains_key(id))
    };
    if world.kafka.metadata().is_some_and(serves) {
        Ok(())
    } else {
        Err((Reason::NodeUnavailable, "no broker answers".into()))
    }
}

/// Says which nodes are not ready, and why.
pub fn report(world: &World, nodes: &[Node], plan: &mut Plan) {
    let failed =
        nodes.iter().filter(|node| node.pod.is_some_and(|pod| pod.trouble.as_ref().is_some_and(|it| it.fatal)));
    if let Some(failure) = failed.filter_map(Node::describe).next() {
        plan.stall(Reason::NodeFailed, format!("{failure}. Correct the spec, and the pod is replaced"));
    }
    let problems: Vec<_> = nodes.iter().filter(|node| !node.is_ready()).filter_map(Node::describe).take(3).collect();
    if !problems.is_empty() {
        plan.wait(Reason::NodeUnavailable, problems.join("; "));
    }
    let is_fresh =
        |node: &Node| node.pod.and_then(NodePod::started).is_some_and(|at| world.now.as_second() - at < FRESH_SECONDS);
    for node in nodes.iter().filter(|node| !node.is_ready() || node.lagging > 0) {
        plan.hurry(if is_fresh(node) { BUSY } else { WAITING });
    }
}
