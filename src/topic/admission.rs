//! What `kubectl apply` is told about a KafkaTopic. Only the budget refuses; the rest is warnings.

use super::validate;
use crate::api::status::counted;
use crate::api::{KafkaCluster, KafkaTopic};
use crate::placement::limit::{Budget, Growth, Verdict};

/// The shape of a topic in Kafka.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub partitions: u32,
    pub replicas: u32,
}

/// Warnings, or a refusal. `census` is the partitions in use and this topic's size, if Kafka's topics are known.
pub fn admit(
    new: &KafkaTopic,
    old: Option<&KafkaTopic>,
    cluster: &KafkaCluster,
    census: Option<(u64, Option<Size>)>,
) -> Result<Vec<String>, String> {
    let existing = census.and_then(|(_, size)| size);
    let from = existing.map_or(0, |size| size.partitions);
    let to = new.spec.partitions.or(existing.map(|size| size.partitions)).unwrap_or(cluster.default_partitions());
    let replicas = new.spec.replicas.or(existing.map(|size| size.replicas)).unwrap_or(cluster.default_replicas());
    let mut warnings = Vec::new();

    // A topic that was stored while over the limit can still be edited.
    let asks_for_more = old.is_none_or(|old| new.spec.partitions > old.spec.partitions);
    if let Some((used, _)) = census.filter(|_| asks_for_more) {
        match Budget::new(cluster, used).judge_growth(Growth { topic: new.topic_name(), from, to, replicas }) {
            Verdict::Accepted => {}
            Verdict::Warned(warning) => warnings.push(warning),
            Verdict::Refused(refusal) => return Err(refusal),
        }
    }

    let brokers = cluster.budget_brokers();
    warnings.extend(validate::name(new).err());
    warnings.extend(validate::config(new).err());
    warnings.extend(validate::replicas(replicas, brokers).err());
    warnings.extend(census.and_then(|_| validate::partitions(from, to).err()));

    let (name, has) = (new.topic_name(), counted(replicas, "replica"));
    let min_isr = validate::min_isr(new, cluster);
    if replicas <= min_isr {
        warnings.push(format!(
            "topic {name:?} has no slack: with {has} and min.insync.replicas {min_isr}, acks=all writes stop whenever a broker restarts"
        ));
    }
    if replicas < 3 && brokers >= 3 {
        warnings
            .push(format!("topic {name:?} has fewer than three replicas, though the cluster has {brokers} brokers"));
    }
    Ok(warnings)
}
