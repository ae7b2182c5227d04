//! Changes a topic's replication factor with no needless copy: replicas are only added or only dropped.

use std::collections::BTreeMap;

use super::assign::{NoRoom, pick};
use super::load::Load;
use crate::api::cluster::PartitionLimit;
use crate::model::{NodeId, Partition, Topic};

/// How many of the topic's replicas each broker will have.
type Shares = BTreeMap<NodeId, u64>;

/// The new replicas of each partition of `topic` that is at rest with another factor, by index. It places all of them
/// and updates `load`, or none.
pub fn refactor(
    load: &mut Load,
    rule: PartitionLimit,
    topic: &Topic,
    factor: u32,
) -> Result<BTreeMap<usize, Vec<NodeId>>, NoRoom> {
    let size = factor as usize;
    let changes = |partition: &Partition| partition.moving_from.is_none() && partition.replicas.len() != size;
    let mut trial = load.clone();
    let mut shares = Shares::new();
    for partition in &topic.partitions {
        let stays = if changes(partition) { kept(partition, size) } else { partition.replicas.clone() };
        stays.into_iter().for_each(|id| *shares.entry(id).or_default() += 1);
    }

    let mut targets = BTreeMap::new();
    for (index, partition) in topic.partitions.iter().enumerate().filter(|(_, partition)| changes(partition)) {
        trial.remove(&partition.replicas);
        let mut replicas = kept(partition, size);
        while replicas.len() < size {
            let id =
                next(&trial, rule, partition, factor, &replicas, &shares).map_err(|full| full.after(targets.len()))?;
            *shares.entry(id).or_default() += 1;
            replicas.push(id);
        }
        trial.add(&replicas);
        targets.insert(index, replicas);
    }

    // Choosing one partition at a time can leave a broker ahead. Each swap lowers the sum of squares, so this ends.
    let mut swapped = true;
    while std::mem::take(&mut swapped) {
        for (replicas, partition) in targets.values_mut().zip(topic.partitions.iter().filter(|p| changes(p))) {
            trial.remove(replicas);
            for old in replicas.clone().into_iter().skip(kept(partition, size).len()) {
                let others: Vec<_> = replicas.iter().copied().filter(|id| *id != old).collect();
                let share = |id| shares.get(&id).copied().unwrap_or(0);
                if let Ok(new) = next(&trial, rule, partition, factor, &others, &shares)
                    && share(new) + 1 < share(old)
                {
                    *replicas = others.into_iter().chain([new]).collect();
                    shares.entry(old).and_modify(|share| *share -= 1);
                    *shares.entry(new).or_default() += 1;
                    swapped = true;
                }
            }
            trial.add(replicas);
        }
    }
    *load = trial;
    Ok(targets)
}

/// The replicas that stay whatever else is chosen: all of them on the way up, and the leader on the way down.
fn kept(partition: &Partition, size: usize) -> Vec<NodeId> {
    if partition.replicas.len() < size {
        return partition.replicas.clone();
    }
    let leader = partition.leader.filter(|leader| partition.replicas.contains(leader));
    leader.or(partition.replicas.first().copied()).into_iter().collect()
}

/// One more replica beside `chosen`.
fn next(
    load: &Load,
    rule: PartitionLimit,
    partition: &Partition,
    factor: u32,
    chosen: &[NodeId],
    shares: &Shares,
) -> Result<NodeId, NoRoom> {
    let share = |id| shares.get(&id).copied().unwrap_or(0);
    if partition.replicas.len() < factor as usize {
        // A copy to a fenced broker would never end.
        return pick(load, rule, factor, chosen, |id| load.hosts.get(&id).is_some_and(|host| !host.fenced), share);
    }
    // No cap applies, since nothing grows. A replica that is in sync has every acknowledged record.
    let rank = |id: &NodeId| {
        let hosted = load.hosts.get(id).map(|host| host.replicas);
        (!partition.isr.contains(id), load.rack_mates(*id, chosen), share(*id), hosted)
    };
    let others = partition.replicas.iter().copied().filter(|id| !chosen.contains(id));
    others.min_by_key(rank).ok_or(NoRoom::TooFewBrokers { needed: factor, usable: chosen.len() as u32 })
}
