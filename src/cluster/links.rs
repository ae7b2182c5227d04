//! Connections to each running node. They end with the process that they were made to, so no call waits on an address
//! that a pod has given up.

use std::collections::BTreeMap;
use std::time::Duration;

use tracing::warn;

use super::layout::{self, Group};
use super::pod::NodePod;
use crate::api::{Key, names};
use crate::kafka::{Admin, Target};
use crate::model::NodeId;
use crate::model::nodes::Served;

/// A frozen node costs each pass this much.
pub const DEADLINE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Links {
    credentials: Option<Target>,
    pub nodes: BTreeMap<NodeId, Link>,
}

pub struct Link {
    /// The pod's UID, and when its container started.
    process: (String, i64),
    pub controller: Option<Admin>,
    pub broker: Option<Admin>,
    /// The last handshake with each listener. Each one leaves a line in Kafka's log, so it is repeated only when due.
    pub served: BTreeMap<String, Served>,
}

impl Links {
    /// Keeps a link to each running node, and no other. `credentials` are the operator's.
    pub fn refresh(&mut self, cluster: &Key, pods: &BTreeMap<NodeId, NodePod>, credentials: Option<Target>) {
        let credentials = credentials.map(|target| Target { bootstrap: Vec::new(), ..target });
        if credentials != self.credentials {
            *self = Self { credentials, nodes: BTreeMap::new() };
        }
        let Some(credentials) = &self.credentials else { return };
        let process = |pod: &NodePod| Some((pod.uid.clone(), pod.started()?));
        self.nodes.retain(|id, link| pods.get(id).and_then(process).as_ref() == Some(&link.process));

        for (id, pod) in pods {
            let Some(process) = process(pod) else { continue };
            let admin = |port| {
                let admin =
                    Admin::new(Target { bootstrap: vec![layout::address(cluster, *id, port)], ..credentials.clone() });
                Some(admin.inspect_err(|error| warn!(%cluster, %error, "cannot connect")).ok()?.with_deadline(DEADLINE))
            };
            self.nodes.entry(*id).or_insert_with(|| Link {
                process,
                controller: pod.inputs.controllers.contains(id).then(|| admin(names::CONTROLLER_PORT)).flatten(),
                broker: (Group::of(*id) == Group::Brokers).then(|| admin(names::INTERNAL_PORT)).flatten(),
                served: BTreeMap::new(),
            });
        }
    }

    pub fn controller(&self, id: NodeId) -> Option<&Admin> {
        self.nodes.get(&id)?.controller.as_ref()
    }

    pub fn broker(&self, id: NodeId) -> Option<&Admin> {
        self.nodes.get(&id)?.broker.as_ref()
    }
}
