//! What `kubectl apply` is told about a KafkaTopic. Only the budget refuses; the rest is warnings.

use super::validate;
use crate::api::status::counted;
use crate::api::{KafkaCluster, KafkaTopic};
use crate::placement::limit::{Budget, Growth, Verdict, judge_tenant};

/// The shape of a topic in Kafka.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub partitions: u32,
    pub replicas: u32,
}

/// What a fresh list of Kafka's topics says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub used: u64,
    /// How many of those are under the prefixes of the topic's tenant.
    pub used_by_tenant: u64,
    pub existing: Option<Size>,
}

/// Warnings, or a refusal.
pub fn admit(
    new: &KafkaTopic,
    old: Option<&KafkaTopic>,
    cluster: &KafkaCluster,
    census: Option<Count>,
) -> Result<Vec<String>, String> {
    // Only a warning, since the tenant may be listed a moment later. Nothing else is told to an outsider.
    let tenant = match new.tenant(cluster) {
        Ok(tenant) => tenant,
        Err(message) => return Ok(vec![message]),
    };
    let existing = census.and_then(|count| count.existing);
    let from = existing.map_or(0, |size| size.partitions);
    let to = new.spec.partitions.or(existing.map(|size| size.partitions)).unwrap_or(cluster.default_partitions());
    let replicas = new.spec.replicas.or(existing.map(|size| size.replicas)).unwrap_or(cluster.default_replicas());
    let mut warnings = Vec::new();

    // A topic that was stored while over the limit can still be edited.
    let asks_for_more = old.is_none_or(|old| new.spec.partitions > old.spec.partitions);
    if let Some(count) = census.filter(|_| asks_for_more) {
        let growth = Growth { topic: new.topic_name(), from, to, replicas };
        tenant.map(|tenant| judge_tenant(tenant, count.used_by_tenant, growth)).transpose()?;
        match Budget::new(cluster, count.used).judge_growth(growth) {
            Verdict::Accepted => {}
            Verdict::Warned(warning) => warnings.push(warning),
            Verdict::Refused(refusal) => return Err(refusal),
        }
    }

    let brokers = cluster.budget_brokers();
    warnings.extend(validate::name(new).err());
    warnings.extend(validate::access(new, cluster).err());
    warnings.extend(validate::config(new).err());
    warnings.extend(validate::replicas(replicas, brokers).err());
    warnings.extend(census.and_then(|_| validate::partitions(from, to).err()));

    let (name, has) = (new.topic_name(), counted(replicas, "replica"));
    let min_isr = validate::min_isr(new, cluster);
    if replicas <= min_isr {
        warnings.push(format!(
            "topic {name:?} has no slack: with {has} and min.insync.replicas {min_isr}, acks=all writes stop whenever \
             a broker restarts"
        ));
    }
    if replicas < 3 && brokers >= 3 {
        warnings
            .push(format!("topic {name:?} has fewer than three replicas, though the cluster has {brokers} brokers"));
    }
    Ok(warnings)
}
