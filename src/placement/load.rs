//! What each broker hosts, and the broker's cap: for every r, at most factor × b × r replicas of topics whose
//! replication factor is r or less. Here b counts the brokers that have registered.

use std::collections::BTreeMap;

use crate::api::cluster::{LimitMode, PartitionLimit};
use crate::model::{Metadata, NodeId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Load {
    pub(super) hosts: BTreeMap<NodeId, Host>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Host {
    pub rack: Option<String>,
    pub fenced: bool,
    pub replicas: u64,
    /// The partitions whose preferred leader it is.
    pub leaders: u64,
    by_factor: BTreeMap<u32, u64>,
}

impl Load {
    /// A partition that is moving counts where it is going.
    pub fn of(metadata: &Metadata) -> Self {
        let hosts = metadata
            .brokers
            .iter()
            .map(|(id, broker)| (*id, Host { rack: broker.rack.clone(), fenced: broker.fenced, ..Host::default() }));
        let mut load = Self { hosts: hosts.collect() };
        for partition in metadata.counted_topics().flat_map(|(_, topic)| &topic.partitions) {
            load.add(&partition.replicas);
        }
        load
    }

    /// Counts one partition.
    pub fn add(&mut self, replicas: &[NodeId]) {
        self.count(replicas, 1);
    }

    pub fn remove(&mut self, replicas: &[NodeId]) {
        self.count(replicas, -1);
    }

    fn count(&mut self, replicas: &[NodeId], step: i64) {
        for (position, id) in replicas.iter().enumerate() {
            let Some(host) = self.hosts.get_mut(id) else { continue };
            let of_factor = host.by_factor.entry(replicas.len() as u32).or_default();
            for count in [of_factor, &mut host.replicas].into_iter().chain((position == 0).then_some(&mut host.leaders))
            {
                *count = count.saturating_add_signed(step);
            }
        }
    }

    pub fn registered(&self) -> u32 {
        self.hosts.len() as u32
    }

    pub fn fenced(&self) -> Vec<NodeId> {
        self.hosts.iter().filter(|(_, host)| host.fenced).map(|(id, _)| *id).collect()
    }

    /// The cap that one more replica of replication factor `factor` would break on `host`, if any.
    pub(super) fn cap_reached(&self, host: &Host, factor: u32, rule: PartitionLimit) -> Option<Cap> {
        if rule.mode == LimitMode::Warn {
            return None;
        }
        let higher = host.by_factor.range(factor..).map(|(factor, _)| *factor);
        [factor].into_iter().chain(higher).find_map(|factor| {
            let cap = Cap { per_broker: rule.factor, brokers: self.registered(), factor };
            (host.by_factor.range(..=factor).map(|(_, count)| count).sum::<u64>() >= cap.replicas()).then_some(cap)
        })
    }

    pub(super) fn rack(&self, id: NodeId) -> Option<&str> {
        self.hosts.get(&id)?.rack.as_deref()
    }

    /// How many of `replicas` are in the rack of `id`. Brokers without a rack share none.
    pub(super) fn rack_mates(&self, id: NodeId, replicas: &[NodeId]) -> usize {
        let rack = self.rack(id);
        replicas.iter().filter(|other| rack.is_some() && self.rack(**other) == rack).count()
    }
}

/// The terms of one cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cap {
    pub per_broker: u32,
    pub brokers: u32,
    pub factor: u32,
}

impl Cap {
    pub fn replicas(&self) -> u64 {
        u64::from(self.per_broker) * u64::from(self.brokers) * u64::from(self.factor)
    }
}
