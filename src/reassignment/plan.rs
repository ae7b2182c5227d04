//! Decides which moves to start and cancel, and what the throttles must be.

use std::collections::BTreeMap;

use super::journal::Journal;

use crate::api::cluster::{LimitMode, PartitionLimit};
use crate::model::config::{Changes, FOLLOWER_THROTTLED_REPLICAS, LEADER_THROTTLED_REPLICAS, Settings, items};
use crate::model::{NodeId, Partition, Topic, is_internal};
use crate::placement::{Snapshot, refactor};

pub const MAX_MOVES: usize = 50;
/// So that one large or stuck topic leaves room for others.
pub const MAX_MOVES_OF_A_TOPIC: usize = 20;

#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    /// Every move that may be running afterwards.
    pub journal: Journal,
    /// Where to move partitions, and with `None`, moves to cancel.
    pub targets: BTreeMap<(String, usize), Option<Vec<NodeId>>>,
}

pub fn plan(journal: &Journal, factors: &BTreeMap<String, u32>, snapshot: &Snapshot, rule: PartitionLimit) -> Plan {
    let mut plan = Plan::default();
    for (name, moves) in &journal.0 {
        for (index, target) in moves {
            let partition = snapshot.topic(name).and_then(|topic| topic.partitions.get(*index));
            // Otherwise it has ended, never started, or been replaced by someone else's.
            if partition.is_some_and(|partition| is_moving_to(partition, target)) {
                plan.journal.insert(name, *index, target.clone());
                if factors.get(name).is_some_and(|factor| *factor as usize != target.len()) {
                    plan.targets.insert((name.clone(), *index), None);
                }
            }
        }
    }

    let mut load = snapshot.load().clone();
    for (name, factor) in factors {
        let running = plan.journal.0.get(name).map_or(0, BTreeMap::len);
        let slots = MAX_MOVES.saturating_sub(plan.journal.len()).min(MAX_MOVES_OF_A_TOPIC.saturating_sub(running));
        let Some(topic) = snapshot.topic(name).filter(|_| slots > 0) else { continue };
        // The topic's status says why, if there is no room.
        let targets = match is_internal(name) {
            true => refactor(&mut load.clone(), PartitionLimit { mode: LimitMode::Warn, ..rule }, topic, *factor),
            false => refactor(&mut load, rule, topic, *factor),
        };
        let targets = targets.unwrap_or_default();
        let ready = |(index, target): &(usize, Vec<NodeId>)| {
            topic.partitions.get(*index).is_some_and(|partition| can_start(partition, target))
        };
        for (index, target) in targets.into_iter().filter(ready).take(slots) {
            plan.journal.insert(name, index, target.clone());
            plan.targets.insert((name.clone(), index), Some(target));
        }
    }
    plan
}

/// Kafka does not keep the order of a target while it moves.
fn is_moving_to(partition: &Partition, target: &[NodeId]) -> bool {
    let replicas = &partition.replicas;
    partition.moving_from.is_some() && replicas.len() == target.len() && target.iter().all(|id| replicas.contains(id))
}

/// A replica is dropped only when all that stay are in sync, and one is copied only from a leader.
fn can_start(partition: &Partition, target: &[NodeId]) -> bool {
    let drops = partition.replicas.iter().any(|id| !target.contains(id));
    let mut staying = target.iter().filter(|id| partition.replicas.contains(id));
    partition.leader.is_some() && (!drops || staying.all(|id| partition.isr.contains(id)))
}

/// What turns a topic's throttles, `current`, into those for our `moves`. Entries for others' moves stay.
pub fn throttle_changes(topic: &Topic, moves: Option<&BTreeMap<usize, Vec<NodeId>>>, current: &Settings) -> Changes {
    let (mut senders, mut receivers) = (Vec::new(), Vec::new());
    for (index, target) in moves.into_iter().flatten() {
        let Some(partition) = topic.partitions.get(*index) else { continue };
        let from = partition.moving_from.as_ref().unwrap_or(&partition.replicas);
        senders.extend(from.iter().map(|id| format!("{index}:{id}")));
        receivers.extend(target.iter().filter(|id| !from.contains(id)).map(|id| format!("{index}:{id}")));
    }
    let is_for_another_move = |entry: &&str| {
        let index = entry.split(':').next().and_then(|index| index.parse::<usize>().ok());
        let foreign = index.filter(|index| !moves.is_some_and(|moves| moves.contains_key(index)));
        foreign.and_then(|index| topic.partitions.get(index)).is_some_and(|partition| partition.moving_from.is_some())
    };
    let change = |(key, ours): (&str, Vec<String>)| {
        let before = current.get(key).and_then(|setting| setting.value.as_deref());
        let theirs = items(before.unwrap_or_default()).into_iter().filter(is_for_another_move);
        let after = Some(theirs.chain(ours.iter().map(String::as_str)).collect::<Vec<_>>().join(","));
        let after = after.filter(|list| !list.is_empty());
        // "*" is someone's choice to throttle every replica, ours among them. A removal is sent even if the read
        // shows nothing to remove, because the read may lag.
        (before != Some("*") && (before != after.as_deref() || moves.is_none())).then(|| (key.to_owned(), after))
    };
    [(LEADER_THROTTLED_REPLICAS, senders), (FOLLOWER_THROTTLED_REPLICAS, receivers)]
        .into_iter()
        .filter_map(change)
        .collect()
}
