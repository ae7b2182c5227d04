//! Places new partitions: over racks first, then on live brokers, then on the emptiest.

use std::collections::BTreeMap;
use std::fmt;

use super::load::{Cap, Load};
use crate::api::cluster::PartitionLimit;
use crate::api::status::{counted, listed};
use crate::model::NodeId;

/// Why replicas cannot be placed now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoRoom {
    /// `fit` partitions could be placed before `broker` reached `cap`.
    Full {
        broker: NodeId,
        cap: Cap,
        fit: usize,
        fenced: Vec<NodeId>,
    },
    TooFewBrokers {
        needed: u32,
        usable: u32,
    },
}

impl fmt::Display for NoRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewBrokers { needed, usable } => {
                write!(f, "it needs {} and has {usable}; it goes ahead when more are up", counted(*needed, "broker"))
            }
            Self::Full { broker, cap, fit, fenced } => {
                let sum = format!(
                    "{} × {} × {}",
                    cap.per_broker,
                    counted(cap.brokers, "broker"),
                    counted(cap.factor, "replica")
                );
                write!(f, "only {fit} fit before broker {broker} is full ({sum} = {}). ", cap.replicas())?;
                match fenced.as_slice() {
                    [] => write!(f, "Use fewer partitions, delete a topic, or add a broker."),
                    down => write!(f, "Bring back broker {}, or use fewer partitions.", listed(down)),
                }
            }
        }
    }
}

/// The replicas of `count` new partitions. It places all of them and adds them to `load`, or none.
pub fn assign(load: &mut Load, rule: PartitionLimit, count: u32, factor: u32) -> Result<Vec<Vec<NodeId>>, NoRoom> {
    let live = load.registered() - load.fenced().len() as u32;
    // Kafka creates a partition as long as one of its brokers is up.
    if load.registered() < factor || live == 0 {
        return Err(NoRoom::TooFewBrokers { needed: factor, usable: live });
    }
    let mut trial = load.clone();
    let mut leaders = BTreeMap::<NodeId, u64>::new();
    let mut assignment = Vec::new();
    for fit in 0..count as usize {
        let mut replicas = Vec::with_capacity(factor as usize);
        while replicas.len() < factor as usize {
            let next = pick(&trial, rule, factor, &replicas, |_| true, |_| 0);
            replicas.push(next.map_err(|full| full.after(fit))?);
        }
        // Leaders are spread within the topic first, because its traffic is likely even over its partitions.
        let leadership = |id: &NodeId| {
            let host = trial.hosts.get(id);
            (host.map(|host| host.fenced), leaders.get(id).copied(), host.map(|host| host.leaders))
        };
        if let Some((position, leader)) = replicas.iter().copied().enumerate().min_by_key(|(_, id)| leadership(id)) {
            replicas.rotate_left(position);
            *leaders.entry(leader).or_default() += 1;
        }
        trial.add(&replicas);
        assignment.push(replicas);
    }
    *load = trial;
    Ok(assignment)
}

/// The broker for the next replica of a partition that has `chosen`, out of those that are `usable`. Between equally
/// good racks, `share` ranks before the brokers' own load.
///
/// A full broker is never made up for by a worse rack or a fenced broker: the partition waits instead.
pub(super) fn pick(
    load: &Load,
    rule: PartitionLimit,
    factor: u32,
    chosen: &[NodeId],
    usable: impl Fn(NodeId) -> bool,
    share: impl Fn(NodeId) -> u64,
) -> Result<NodeId, NoRoom> {
    let candidates = load.hosts.iter().filter(|(id, _)| !chosen.contains(id) && usable(**id));
    let ranked = candidates.map(|(id, host)| {
        let cap = load.cap_reached(host, factor, rule);
        ((load.rack_mates(*id, chosen), host.fenced, cap.is_some(), share(*id), host.replicas), *id, cap)
    });
    match ranked.min_by_key(|(rank, ..)| *rank) {
        Some((_, id, None)) => Ok(id),
        Some((_, broker, Some(cap))) => Err(NoRoom::Full { broker, cap, fit: 0, fenced: load.fenced() }),
        None => Err(NoRoom::TooFewBrokers { needed: factor, usable: chosen.len() as u32 }),
    }
}

impl NoRoom {
    pub(super) fn after(mut self, placed: usize) -> Self {
        if let Self::Full { fit, .. } = &mut self {
            *fit = placed;
        }
        self
    }
}
