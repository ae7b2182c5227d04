//! Brokers, topics and partitions.

use std::collections::BTreeMap;
use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Kafka's own topics, which the limit does not count and no KafkaTopic may name.
const INTERNAL_TOPICS: [&str; 4] =
    ["__consumer_offsets", "__transaction_state", "__share_group_state", "__cluster_metadata"];

pub fn is_internal(topic: &str) -> bool {
    INTERNAL_TOPICS.contains(&topic)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub i32);

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TopicId(pub Uuid);

impl fmt::Display for TopicId {
    /// As Kafka's tools print it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE64_URL_SAFE_NO_PAD.encode(self.0))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    /// Reads a list as `bootstrap.servers` has it.
    pub fn parse_list(list: &str) -> Result<Vec<Self>, String> {
        let parse = |item: &str| {
            // Kafka's clients ignore a scheme too.
            let (host, port) = item.split_once("://").map_or(item, |(_, rest)| rest).rsplit_once(':')?;
            let host = host.trim_start_matches('[').trim_end_matches(']');
            let is_host = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._:".contains(c));
            Some(Self { host: host.into(), port: port.parse().ok().filter(|_| is_host)? })
        };
        let items = list.split(',').map(str::trim).filter(|item| !item.is_empty());
        let addresses: Vec<_> =
            items.map(|item| parse(item).ok_or(format!("{item:?} is not host:port"))).collect::<Result<_, _>>()?;
        if addresses.is_empty() { Err("name at least one broker, as host:port".into()) } else { Ok(addresses) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

/// A broker that has registered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Broker {
    pub address: Address,
    pub rack: Option<String>,
    /// Down, or not yet caught up: it leads nothing and joins no ISR.
    pub fenced: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    pub leader: Option<NodeId>,
    /// The preferred leader comes first.
    pub replicas: Vec<NodeId>,
    pub isr: Vec<NodeId>,
    /// Set by [`Metadata::apply_moves`] during a move: where the partition was. `replicas` is then where it is going.
    pub moving_from: Option<Vec<NodeId>>,
}

impl Partition {
    /// A partition that was just created on `replicas`.
    pub fn new(replicas: Vec<NodeId>) -> Self {
        Self { leader: replicas.first().copied(), isr: replicas.clone(), replicas, moving_from: None }
    }

    /// The replication factor that it has until its move, if any, ends.
    pub fn factor(&self) -> u32 {
        self.moving_from.as_ref().unwrap_or(&self.replicas).len() as u32
    }

    /// Whether it has `factor` replicas, and will keep that many.
    pub fn has_factor(&self, factor: u32) -> bool {
        self.factor() == factor && self.replicas.len() == factor as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub id: TopicId,
    /// By index.
    pub partitions: Vec<Partition>,
}

impl Topic {
    pub fn partition_count(&self) -> u32 {
        self.partitions.len() as u32
    }

    /// The replication factor of the partition with the fewest replicas.
    pub fn factor(&self) -> u32 {
        self.partitions.iter().map(Partition::factor).min().unwrap_or(0)
    }

    /// How many partitions have yet to reach `factor`.
    pub fn partitions_without(&self, factor: u32) -> u32 {
        self.partitions.iter().filter(|partition| !partition.has_factor(factor)).count() as u32
    }
}

/// A reassignment that Kafka is carrying out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OngoingMove {
    pub topic: String,
    pub partition: usize,
    pub from: Vec<NodeId>,
    pub to: Vec<NodeId>,
}

/// One broker's view of the cluster, which may lag the controller's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub cluster_id: String,
    pub brokers: BTreeMap<NodeId, Broker>,
    pub topics: BTreeMap<String, Topic>,
}

impl Metadata {
    /// The topics that the partition limit counts.
    pub fn counted_topics(&self) -> impl Iterator<Item = (&String, &Topic)> {
        self.topics.iter().filter(|(name, _)| !is_internal(name))
    }

    /// How much of the partition budget is used.
    pub fn used_partitions(&self) -> u64 {
        self.counted_topics().map(|(_, topic)| u64::from(topic.partition_count())).sum()
    }

    /// The partitions of the topics under a tenant's `prefixes`.
    pub fn partitions_under(&self, prefixes: &[String]) -> u64 {
        under(&self.topics, prefixes).map(|topic| u64::from(topic.partition_count())).sum()
    }

    /// Kafka lists a moving partition's old and new replicas together. This tells them apart.
    pub fn apply_moves(&mut self, moves: impl IntoIterator<Item = OngoingMove>) {
        for OngoingMove { topic, partition, from, to } in moves {
            if let Some(partition) = self.topics.get_mut(&topic).and_then(|topic| topic.partitions.get_mut(partition)) {
                partition.replicas = to;
                partition.moving_from = Some(from);
            }
        }
    }
}

/// The entries of `by_name` whose names start with one of `prefixes`, of which none may start another.
pub fn under<'a, T>(by_name: &'a BTreeMap<String, T>, prefixes: &'a [String]) -> impl Iterator<Item = &'a T> {
    let under =
        |prefix: &'a String| by_name.range(prefix.clone()..).take_while(move |(name, _)| name.starts_with(prefix));
    prefixes.iter().flat_map(under).map(|(_, value)| value)
}
