//! The replication factor of Kafka's own topics.

use crate::api::KafkaCluster;
use crate::api::cluster::settings;
use crate::model::Topic;

/// Kafka's own topics, and the setting that each takes its replication factor from.
const INTERNAL_FACTORS: [(&str, &str); 3] = [
    ("__consumer_offsets", "offsets.topic.replication.factor"),
    ("__transaction_state", "transaction.state.log.replication.factor"),
    ("__share_group_state", "share.coordinator.state.topic.replication.factor"),
];

/// Kafka creates its own topics once, so they must be raised when a cluster grows. They are never lowered.
pub fn thin_topics<'a>(cluster: &KafkaCluster, topic: impl Fn(&str) -> Option<&'a Topic>) -> Vec<(String, u32)> {
    let brokers = cluster.budget_brokers();
    let thin = INTERNAL_FACTORS.into_iter().filter(|_| cluster.spec.external.is_none()).filter_map(|(name, key)| {
        let configured = cluster.spec.config.get(key).and_then(|text| text.trim().parse().ok());
        let factor = configured.unwrap_or(settings::replication_factor(brokers)).min(brokers);
        let partitions = &topic(name)?.partitions;
        let none_above = partitions.iter().all(|partition| partition.replicas.len() <= factor as usize);
        (none_above && partitions.iter().any(|partition| partition.factor() < factor)).then(|| (name.into(), factor))
    });
    thin.collect()
}
