//! Why a resource is in its state, as conditions and events name it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Kafka has confirmed the spec.
    Reconciled,
    /// `spec.suspend` is set.
    Suspended,
    /// A field has a value that cannot be carried out.
    InvalidSpec,
    /// A name belongs to something else.
    Conflict,
    /// Kafka refused a value.
    RejectedByKafka,
    /// Kafka did not answer.
    KafkaUnavailable,
    /// Kubernetes refused a write, or did not answer.
    KubernetesError,
    /// The KafkaCluster does not exist.
    ClusterNotFound,
    /// The KafkaCluster has not yet formed.
    ClusterNotReady,
    /// The cluster's budget of partitions has no room.
    PartitionLimitExceeded,
    /// The budget has room, but the brokers that could take the replicas have none.
    BrokerFull,
    /// Taking over what exists in Kafka would drop something that the spec does not list.
    AdoptionMismatch,
    /// More partitions would send existing keys to other partitions.
    OrderingAtRisk,
    /// The replication factor is changing.
    MovingReplicas,
    /// An event: a topic had vanished from Kafka, and was created again, empty.
    TopicRecreated,
    /// An event: a topic was kept in spite of `deletionPolicy: Delete`.
    TopicRetained,
    /// The namespace or the resource asks for more than the cluster allows it.
    NotPermitted,
    /// A Secret that the spec names is missing, or lacks a key.
    SecretNotFound,
    /// The cluster's records, or its disks, are of different clusters.
    IdentityMismatch,
    /// A CA's Secret is gone or damaged.
    AuthorityUnusable,
    /// The quorum is starting, or taking in a voter.
    Forming,
    /// The quorum has no leader.
    QuorumUnavailable,
    /// The disks of most voters are gone.
    QuorumLost,
    /// A node is down, or Kafka does not report it.
    NodeUnavailable,
    /// A node cannot start with its image, its settings or its disk.
    NodeFailed,
    /// Nodes are restarting, one at a time.
    Restarting,
    /// Settings or the metadata version are changing, with no restart.
    Reconfiguring,
    /// New certificates are on their way to the nodes.
    RenewingCertificates,
    /// Volumes are growing.
    GrowingStorage,
    /// Kubernetes refused to grow a claim.
    StorageNotExpandable,
    /// The quorum has a leader, and brokers answer.
    Serving,
    /// An event: an entry was added to `status.warnings`.
    NeedsAttention,
    /// An event: a restart interrupts a topic, or a quorum, that has no replica to spare.
    NoSlack,
    /// The address of an external cluster answers for a cluster with another id.
    OtherCluster,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
