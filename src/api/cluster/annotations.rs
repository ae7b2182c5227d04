//! The annotations with which a user asks something of a KafkaCluster.

/// Any new value restarts every node, one at a time.
pub const RESTART: &str = "kafka.ottla.dev/restart";
/// Any new value starts replacing the key of the CA that signs the nodes.
pub const REPLACE_CLUSTER_CA: &str = "kafka.ottla.dev/replace-cluster-ca";
/// The same value says that clients trust the new cluster CA, so the old one may go.
pub const RETIRE_CLUSTER_CA: &str = "kafka.ottla.dev/retire-cluster-ca";
/// Any new value starts replacing the key of the CA that signs the users.
pub const REPLACE_CLIENTS_CA: &str = "kafka.ottla.dev/replace-clients-ca";
/// The same value says that clients use their new certificates, so the old clients CA may go.
pub const RETIRE_CLIENTS_CA: &str = "kafka.ottla.dev/retire-clients-ca";
