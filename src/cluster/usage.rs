//! How much of its partition budget a cluster uses, whether or not the operator runs its nodes.

use std::collections::BTreeSet;

use crate::api::cluster::{KafkaClusterStatus, PartitionsStatus};
use crate::api::tenant::{Tenant, TenantStatus};
use crate::api::{KafkaCluster, Key};
use crate::k8s::Context;
use crate::model::Metadata;
use crate::placement::limit::Budget;

/// The topics of `cluster` that a KafkaTopic names.
pub fn managed_topics(context: &Context, cluster: &Key) -> BTreeSet<String> {
    let topics = context.caches.topics.all();
    topics.iter().filter(|topic| topic.cluster() == *cluster).map(|topic| topic.topic_name().into()).collect()
}

/// Fills in `partitions` and `tenants`, and adds a warning if the cluster is over its limit. Without `metadata` the
/// counts stay as they were.
pub fn fill(
    status: &mut KafkaClusterStatus,
    cluster: &KafkaCluster,
    brokers: u32,
    metadata: Option<&Metadata>,
    managed_topics: &BTreeSet<String>,
) {
    let limit = Budget { brokers, ..Budget::new(cluster, 0) }.limit();
    status.partitions = status.partitions.map(|last| PartitionsStatus { limit, ..last });
    if let Some(metadata) = metadata {
        let count = |keep: &dyn Fn(&String) -> bool| {
            let topics = metadata.counted_topics().filter(|(name, _)| keep(name));
            topics.map(|(_, topic)| u64::from(topic.partition_count())).sum()
        };
        let unmanaged = count(&|name| !managed_topics.contains(name));
        status.partitions = Some(PartitionsStatus { used: metadata.used_partitions(), limit, unmanaged });
        let of_tenant = |tenant: &Tenant| TenantStatus {
            namespace: tenant.namespace.clone(),
            partitions: count(&|name| tenant.covers(name)),
            max_partitions: tenant.max_partitions,
        };
        status.tenants = cluster.spec.tenants.iter().map(of_tenant).collect();
    }
    if let Some(PartitionsStatus { used, .. }) = status.partitions.filter(|partitions| partitions.used > limit) {
        let warning = format!("the cluster holds {used} partitions, over its limit of {limit}");
        status.warnings.push(format!("{warning}; add brokers, or delete topics"));
    }
}
