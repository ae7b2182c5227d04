//! How clients get in: which listeners are served, and whether authorization is as the spec says.

use super::health::Node;
use super::{BUSY, Plan};
use crate::api::listener::{Listener, ListenerStatus};
use crate::api::{Reason, names};
use crate::cluster::render::Desired;
use crate::cluster::world::World;
use crate::model::acl::open_access;

pub fn plan(world: &World, desired: &Desired, nodes: &[Node], plan: &mut Plan) {
    let brokers = || nodes.iter().filter(|node| node.is_broker());
    let host = names::bootstrap_host(&world.key);
    let entry =
        |it: &Listener| ListenerStatus { name: it.name.clone(), bootstrap_servers: format!("{host}:{}", it.port) };
    // A listener is announced once it works, and then stays through restarts.
    let is_serving = plan.status.restart.is_none() && brokers().any(Node::is_ready);
    let is_served = |listener: &&Listener| {
        brokers().filter_map(|node| node.pod).all(|pod| pod.inputs.listeners.contains(listener))
            && (is_serving || plan.status.listeners.contains(&entry(listener)))
    };
    plan.status.listeners = desired.listeners.iter().filter(is_served).map(entry).collect();
    plan.status.bootstrap_servers = desired.listeners.first().map(|first| entry(first).bootstrap_servers);

    // The loop for topics and users writes these ACLs, since it knows when every grant exists.
    let Some(everyone) = world.kafka.view.as_ref().map(|view| &view.everyone) else { return };
    if world.cluster.is_open() && !open_access().is_subset(everyone) {
        plan.wait(Reason::Reconfiguring, "waiting for the ACLs that let every client in");
        plan.hurry(BUSY);
    } else if !world.cluster.is_open() && !open_access().is_disjoint(everyone) {
        plan.wait(Reason::Reconfiguring, "every client is still let in, until each KafkaUser has its ACLs");
    }
}
