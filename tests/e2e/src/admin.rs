//! Kafka as an administrator sees and changes it, behind the operator's back.

use std::collections::BTreeMap;

use futures::executor::block_on;
use rdkafka::admin::{
    AdminClient, AdminOptions, AlterConfig, ConfigEntry, ConfigSource, NewTopic, ResourceSpecifier, TopicReplication,
};
use rdkafka::client::DefaultClientContext;
use rdkafka::error::RDKafkaErrorCode;
use rdkafka::metadata::{Metadata, MetadataTopic};
use rdkafka::{Offset, TopicPartitionList};

use crate::check::same;
use crate::wait::{PROMPTLY, eventually, seconds};
use crate::{Client, JavaTools};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    /// -1 when there is none.
    pub leader: i32,
    pub replicas: Vec<i32>,
    pub isr: Vec<i32>,
}

/// Brokers answer from their own copy of the metadata, so whatever follows a write is awaited, not asserted.
pub struct Admin {
    pub client: Client,
    pub java: JavaTools,
    kafka: AdminClient<DefaultClientContext>,
}

impl Admin {
    pub fn new(client: Client) -> Self {
        let kafka = client.config().set("reconnect.backoff.max.ms", "500").create().expect("creating an admin client");
        Self { java: client.java(), client, kafka }
    }

    #[track_caller]
    pub fn cluster_id(&self) -> String {
        self.metadata();
        self.kafka.inner().fetch_cluster_id(PROMPTLY).expect("Kafka tells its cluster id")
    }

    /// The brokers that are registered and not fenced.
    #[track_caller]
    pub fn brokers(&self) -> Vec<i32> {
        let mut ids = Vec::from_iter(self.metadata().brokers().iter().map(|broker| broker.id()));
        ids.sort();
        ids
    }

    /// Every topic but Kafka's internal ones.
    #[track_caller]
    pub fn topics(&self) -> BTreeMap<String, Vec<Partition>> {
        let metadata = self.metadata();
        let topics = metadata.topics().iter().filter(|topic| !topic.name().starts_with("__"));
        topics.map(|topic| (topic.name().into(), partitions_of(topic))).collect()
    }

    #[track_caller]
    pub fn topic_names(&self) -> Vec<String> {
        self.topics().into_keys().collect()
    }

    /// One attempt to read a topic's partitions, in order.
    pub fn try_partitions(&self, topic: &str) -> Result<Vec<Partition>, String> {
        // Asking for one topic by name would create it on a cluster that allows that.
        let metadata = self.kafka.inner().fetch_metadata(None, seconds(2)).map_err(|error| error.to_string())?;
        let found = metadata.topics().iter().find(|candidate| candidate.name() == topic);
        found.map(partitions_of).ok_or_else(|| format!("no topic {topic}"))
    }

    #[track_caller]
    pub fn partitions(&self, topic: &str) -> Vec<Partition> {
        eventually(&format!("Kafka describes {topic}"), PROMPTLY, || self.try_partitions(topic))
    }

    /// Waits until the topic has so many partitions, each with so many replicas, all in sync.
    #[track_caller]
    pub fn await_shape(&self, topic: &str, partitions: usize, replicas: usize) {
        eventually(&format!("{topic} is {partitions} × {replicas}"), PROMPTLY, || {
            let sizes = self.try_partitions(topic)?.into_iter().map(|p| (p.replicas.len(), p.isr.len()));
            same(Vec::from_iter(sizes), vec![(replicas, replicas); partitions])
        });
    }

    /// Waits until Kafka has exactly these topics, given in order, beside its internal ones.
    #[track_caller]
    pub fn await_topics(&self, names: &[&str]) {
        eventually("Kafka has the expected topics", PROMPTLY, || same(self.topic_names(), names));
    }

    /// How many of the topic's replicas each broker holds.
    #[track_caller]
    pub fn spread(&self, topic: &str) -> BTreeMap<i32, usize> {
        let mut counts = BTreeMap::new();
        for broker in self.partitions(topic).into_iter().flat_map(|partition| partition.replicas) {
            *counts.entry(broker).or_default() += 1;
        }
        counts
    }

    /// Every setting in force, wherever it comes from.
    pub fn try_config(&self, resource: ResourceSpecifier) -> Result<Vec<ConfigEntry>, String> {
        let options = AdminOptions::new().request_timeout(Some(seconds(5)));
        let mut answers = block_on(self.kafka.describe_configs([&resource], &options)).map_err(|e| e.to_string())?;
        let entries = answers.remove(0).map_err(|error| error.to_string())?.entries;
        // rdkafka drops a resource's error, and leaves it with no entries.
        if entries.is_empty() { Err(format!("no config for {resource:?}")) } else { Ok(entries) }
    }

    /// What is set on the topic itself.
    #[track_caller]
    pub fn overrides(&self, topic: &str) -> BTreeMap<String, String> {
        self.config(ResourceSpecifier::Topic(topic), |entry| entry.source == ConfigSource::DynamicTopic)
    }

    #[track_caller]
    pub fn await_overrides(&self, topic: &str, expected: &[(&str, &str)]) {
        let expected = BTreeMap::from_iter(expected.iter().map(|(key, value)| (key.to_string(), value.to_string())));
        eventually(&format!("{topic} has the expected config"), PROMPTLY, || same(&self.overrides(topic), &expected));
    }

    /// Every setting in force on a broker.
    #[track_caller]
    pub fn broker_config(&self, broker: i32) -> BTreeMap<String, String> {
        self.config(ResourceSpecifier::Broker(broker), |_| true)
    }

    /// What was set on this one broker while it ran.
    #[track_caller]
    pub fn broker_overrides(&self, broker: i32) -> BTreeMap<String, String> {
        self.config(ResourceSpecifier::Broker(broker), |entry| entry.source == ConfigSource::DynamicBroker)
    }

    #[track_caller]
    pub fn create_topic(&self, name: &str, partitions: i32, replicas: i32, config: &[(&str, &str)]) {
        let topic =
            NewTopic { config: config.into(), ..NewTopic::new(name, partitions, TopicReplication::Fixed(replicas)) };
        let mut answers = block_on(self.kafka.create_topics([&topic], &patient())).expect("creating a topic");
        answers.remove(0).expect("creating a topic");
        self.partitions(name);
    }

    /// Deletes those of the topics that exist.
    #[track_caller]
    pub fn delete_topics(&self, names: &[&str]) {
        if names.is_empty() {
            return;
        }
        for answer in block_on(self.kafka.delete_topics(names, &patient())).expect("deleting topics") {
            assert!(matches!(answer, Ok(_) | Err((_, RDKafkaErrorCode::UnknownTopicOrPartition))), "{answer:?}");
        }
    }

    /// Replaces all of the topic's overrides. rdkafka hides a refusal, so the caller must read them back.
    #[track_caller]
    pub fn replace_overrides(&self, topic: &str, config: &[(&str, &str)]) {
        let change =
            AlterConfig { specifier: ResourceSpecifier::Topic(topic), entries: config.iter().copied().collect() };
        block_on(self.kafka.alter_configs([&change], &patient())).expect("changing a topic's config");
    }

    /// Destroys every record that the partition holds now.
    #[track_caller]
    pub fn delete_records(&self, topic: &str, partition: i32) {
        let mut ends = TopicPartitionList::new();
        ends.add_partition_offset(topic, partition, Offset::End).expect("the offset is valid");
        let answers = block_on(self.kafka.delete_records(&ends, &patient())).expect("deleting records");
        answers.elements()[0].error().expect("deleting records");
    }

    #[track_caller]
    fn metadata(&self) -> Metadata {
        eventually("a broker answers", PROMPTLY, || {
            self.kafka.inner().fetch_metadata(None, seconds(10)).map_err(|error| error.to_string())
        })
    }

    #[track_caller]
    fn config(&self, resource: ResourceSpecifier, wanted: fn(&ConfigEntry) -> bool) -> BTreeMap<String, String> {
        let entries = eventually("Kafka describes a config", PROMPTLY, || self.try_config(resource));
        entries.into_iter().filter(wanted).map(|entry| (entry.name, entry.value.unwrap_or_default())).collect()
    }
}

fn patient() -> AdminOptions {
    AdminOptions::new().request_timeout(Some(seconds(60))).operation_timeout(Some(seconds(60)))
}

fn partitions_of(topic: &MetadataTopic) -> Vec<Partition> {
    let mut partitions = Vec::from_iter(topic.partitions());
    partitions.sort_by_key(|partition| partition.id());
    let copy = |p: &rdkafka::metadata::MetadataPartition| Partition {
        leader: p.leader(),
        replicas: p.replicas().into(),
        isr: p.isr().into(),
    };
    partitions.into_iter().map(copy).collect()
}
