//! The cluster as the planners see it: a broker's last answer, under the writes that Kafka has acknowledged since.
//!
//! Totals are kept as topics come and go, so that one more topic costs the same in a cluster of any size.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use super::Load;
use crate::model::{Broker, Metadata, NodeId, Partition, Topic, is_internal};

/// How long an acknowledged write outranks reads that do not show it. After that, someone must have undone it.
const LAG: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub struct Snapshot {
    metadata: Metadata,
    load: Load,
    used: u64,
    /// The names that have a "." or a "_", by their [`spelling`].
    spellings: HashMap<String, String>,
    /// When each write that no read has shown was acknowledged.
    unseen: HashMap<String, Instant>,
}

/// Kafka refuses a name that differs from another only in "." and "_". Such names have the same spelling.
pub fn spelling(name: &str) -> Option<String> {
    name.contains(['.', '_']).then(|| name.replace('.', "_"))
}

impl Snapshot {
    /// Takes a new read, and returns the topics that it shows to have come, gone or changed shape.
    pub fn refresh(&mut self, mut read: Metadata, now: Instant) -> Vec<String> {
        let known = &self.metadata.topics;
        self.unseen.retain(|name, at| now < *at + LAG && !same(known.get(name), read.topics.get(name), same_replicas));
        for name in self.unseen.keys() {
            match known.get(name) {
                Some(topic) => read.topics.insert(name.clone(), topic.clone()),
                None => read.topics.remove(name),
            };
        }
        let same_shape = |a: &Partition, b: &Partition| same_replicas(a, b) && a.moving_from == b.moving_from;
        let changed = known.iter().filter(|(name, topic)| !same(Some(topic), read.topics.get(*name), same_shape));
        let new = read.topics.iter().filter(|(name, _)| !known.contains_key(*name));
        let changed = changed.chain(new).map(|(name, _)| name.clone()).collect();

        self.load = Load::of(&read);
        self.used = read.used_partitions();
        self.spellings = read.topics.keys().filter_map(|name| Some((spelling(name)?, name.clone()))).collect();
        self.metadata = read;
        changed
    }

    /// Records that Kafka has made `name` into `topic`, or with `None`, deleted it.
    pub fn acknowledge(&mut self, name: &str, topic: Option<Topic>, now: Instant) {
        self.unseen.insert(name.into(), now);
        let counted = |topic: &&Topic| !is_internal(name) && !topic.partitions.is_empty();
        for partition in self.metadata.topics.get(name).iter().copied().filter(counted).flat_map(|old| &old.partitions)
        {
            self.load.remove(&partition.replicas);
            self.used -= 1;
        }
        for partition in topic.iter().filter(counted).flat_map(|new| &new.partitions) {
            self.load.add(&partition.replicas);
            self.used += 1;
        }
        match topic {
            Some(topic) => {
                self.spellings.extend(spelling(name).map(|spelling| (spelling, name.into())));
                self.metadata.topics.insert(name.into(), topic);
            }
            None => {
                spelling(name).and_then(|spelling| self.spellings.remove(&spelling));
                self.metadata.topics.remove(name);
            }
        }
    }

    pub fn topic(&self, name: &str) -> Option<&Topic> {
        self.metadata.topics.get(name)
    }

    pub fn brokers(&self) -> &BTreeMap<NodeId, Broker> {
        &self.metadata.brokers
    }

    pub fn load(&self) -> &Load {
        &self.load
    }

    /// How much of the partition budget is used.
    pub fn used(&self) -> u64 {
        self.used
    }

    /// How much of it is under a tenant's `prefixes`.
    pub fn used_under(&self, prefixes: &[String]) -> u64 {
        self.metadata.partitions_under(prefixes)
    }

    /// The topic that has this [`spelling`].
    pub fn spelt(&self, spelling: &str) -> Option<&String> {
        self.spellings.get(spelling)
    }
}

fn same(a: Option<&Topic>, b: Option<&Topic>, alike: impl Fn(&Partition, &Partition) -> bool) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => {
            let pairs = a.partitions.iter().zip(&b.partitions);
            a.id == b.id && a.partitions.len() == b.partitions.len() && pairs.into_iter().all(|(a, b)| alike(a, b))
        }
        (a, b) => a.is_none() && b.is_none(),
    }
}

fn same_replicas(a: &Partition, b: &Partition) -> bool {
    a.replicas == b.replicas
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::placement::tests::{brokers, topic, with_topic};

    #[test]
    fn an_acknowledged_topic_outlives_a_stale_read_but_not_for_ever() {
        let (mut snapshot, start) = (Snapshot::default(), Instant::now());
        snapshot.refresh(brokers(3), start);
        snapshot.acknowledge("a.b", Some(topic(1, &[&[0, 1], &[1, 2]])), start);

        assert_eq!(snapshot.refresh(brokers(3), start + LAG / 2), Vec::<String>::new());
        assert_eq!((snapshot.used(), snapshot.spelt("a_b")), (2, Some(&"a.b".to_string())));

        assert_eq!(snapshot.refresh(brokers(3), start + LAG), ["a.b"]);
        assert_eq!((snapshot.used(), snapshot.spelt("a_b")), (0, None));
    }

    #[test]
    fn a_write_that_has_shown_no_longer_hides_a_later_change() {
        let (mut snapshot, now) = (Snapshot::default(), Instant::now());
        snapshot.acknowledge("t", Some(topic(1, &[&[0]])), now);
        snapshot.refresh(with_topic(brokers(1), "t", topic(1, &[&[0]])), now);
        assert_eq!(snapshot.refresh(brokers(1), now), ["t"]);
    }

    #[test]
    fn a_deleted_topic_stays_deleted_under_a_stale_read() {
        let (mut snapshot, now) = (Snapshot::default(), Instant::now());
        let before = with_topic(brokers(1), "t", topic(1, &[&[0]]));
        snapshot.refresh(before.clone(), now);
        snapshot.acknowledge("t", None, now);
        snapshot.refresh(before, now);
        assert_eq!((snapshot.topic("t"), snapshot.used()), (None, 0));
    }
}
