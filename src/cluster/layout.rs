//! Which nodes a cluster has, their roles and their names.

use std::ops::Range;

use crate::api::{Key, names};
use crate::model::{Address, NodeId};

/// The names of listeners in Kafka's settings.
pub const CONTROLLER_LISTENER: &str = "CONTROLLER";
pub const INTERNAL_LISTENER: &str = "INTERNAL";

/// The name of the claim template, and so the start of every claim's name.
pub const DATA_VOLUME: &str = "data";

const FIRST_CONTROLLER: i32 = 9000;

/// Whether the controllers are nodes of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Combined,
    Dedicated,
}

/// The nodes of one StatefulSet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Brokers,
    Controllers,
}

impl Group {
    pub const ALL: [Self; 2] = [Self::Brokers, Self::Controllers];

    pub fn of(id: NodeId) -> Self {
        if id.0 < FIRST_CONTROLLER { Self::Brokers } else { Self::Controllers }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Brokers => names::BROKER_GROUP,
            Self::Controllers => "controller",
        }
    }

    /// Its place in the spec.
    pub fn path(self) -> &'static str {
        match self {
            Self::Brokers => "spec.brokers",
            Self::Controllers => "spec.controllers",
        }
    }

    pub fn first_id(self) -> i32 {
        match self {
            Self::Brokers => 0,
            Self::Controllers => FIRST_CONTROLLER,
        }
    }

    /// The ids of its first `count` nodes.
    pub fn ids(self, count: u32) -> impl Iterator<Item = NodeId> + Clone {
        Range { start: self.first_id(), end: self.first_id().saturating_add_unsigned(count) }.map(NodeId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub brokers: u32,
    /// Zero in combined mode.
    pub dedicated_controllers: u32,
}

impl Layout {
    pub fn count(self, group: Group) -> u32 {
        match group {
            Group::Brokers => self.brokers,
            Group::Controllers => self.dedicated_controllers,
        }
    }

    pub fn nodes(self) -> impl Iterator<Item = NodeId> {
        Group::ALL.into_iter().flat_map(move |group| group.ids(self.count(group)))
    }

    /// The nodes that are, or are to become, voters. The first starts the quorum.
    pub fn controllers(self) -> impl Iterator<Item = NodeId> {
        match self.dedicated_controllers {
            0 => Group::Brokers.ids(if self.brokers < 3 { 1 } else { 3 }),
            count => Group::Controllers.ids(count),
        }
    }

    /// Every node that could ever be a voter, so that more of them change no node's settings.
    pub fn possible_controllers(self) -> impl Iterator<Item = NodeId> {
        match self.dedicated_controllers {
            0 => Group::Brokers.ids(3),
            _ => Group::Controllers.ids(5),
        }
    }

    pub fn is_controller(self, id: NodeId) -> bool {
        self.controllers().any(|controller| controller == id)
    }
}

pub fn pod_name(cluster: &Key, id: NodeId) -> String {
    names::pod(&cluster.name, Group::of(id).name(), id.0)
}

pub fn claim_name(cluster: &Key, id: NodeId) -> String {
    format!("{DATA_VOLUME}-{}", pod_name(cluster, id))
}

/// The node id that a pod's or a claim's name ends in.
pub fn id_in(name: &str) -> Option<NodeId> {
    name.rsplit('-').next()?.parse().ok().map(NodeId)
}

pub fn address(cluster: &Key, id: NodeId, port: u16) -> Address {
    Address { host: names::node_host(cluster, Group::of(id).name(), id.0), port }
}

/// Holds the certificate of the internal ports.
pub fn node_secret(cluster: &str) -> String {
    format!("{cluster}-node")
}

/// Holds the certificates of the clients' listeners.
pub fn listeners_secret(cluster: &str) -> String {
    format!("{cluster}-listeners")
}

/// Holds the start script, and what differs from node to node.
pub fn config_map(cluster: &str) -> String {
    format!("{cluster}-config")
}

/// Holds the cluster's [`Record`](super::record::Record).
pub fn identity_map(cluster: &str) -> String {
    format!("{cluster}-identity")
}
