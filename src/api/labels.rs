//! The labels, annotations and finalizer that the operator writes or reads.

use std::collections::BTreeMap;

use kube::{Resource, ResourceExt};

use super::Key;

pub const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
/// The value of [`MANAGED_BY`] on everything that the operator creates, and its field manager.
pub const OTTLA: &str = "ottla";
/// The name of the KafkaCluster that an object is a part of.
pub const CLUSTER: &str = "kafka.ottla.dev/cluster";
/// Set on what the operator creates for topics and users, which is no part of the nodes.
pub const PURPOSE: &str = "kafka.ottla.dev/purpose";
/// An annotation on a user's Secret: the KafkaUser's name, which may be too long for a label.
pub const USER: &str = "kafka.ottla.dev/user";
/// An annotation on a user's Secret: the cluster and the principal that its credentials are for.
pub const USER_OF: &str = "kafka.ottla.dev/credentials-for";
/// Set to "true" by a person, on a Secret that a KafkaCluster may send to the address in its `spec.external`.
pub const EXTERNAL: &str = "kafka.ottla.dev/external";
pub const FINALIZER: &str = "kafka.ottla.dev/cleanup";

/// The labels of what the operator creates for the topics or users of `cluster`.
pub fn for_purpose(cluster: &str, purpose: &str) -> BTreeMap<String, String> {
    [(MANAGED_BY, OTTLA), (CLUSTER, cluster), (PURPOSE, purpose)].map(|(key, value)| (key.into(), value.into())).into()
}

/// The cluster that `child` is labelled as a part of.
pub fn cluster_of(child: &impl Resource) -> Option<Key> {
    Some(Key::new(child.namespace()?, child.labels().get(CLUSTER)?))
}

pub fn has_finalizer(object: &impl Resource) -> bool {
    object.finalizers().iter().any(|finalizer| finalizer == FINALIZER)
}

pub fn is_deleting(object: &impl Resource) -> bool {
    object.meta().deletion_timestamp.is_some()
}
