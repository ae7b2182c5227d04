//! The state of the nodes: the quorum, features, disks and certificates.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use super::NodeId;

/// The feature whose level is the metadata version.
pub const METADATA_VERSION: &str = "metadata.version";

/// An idle replica fetches twice a second, so one that is silent for this long has stopped.
const SILENCE_MS: i64 = 4_000;

/// The quorum as its leader sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quorum {
    pub leader: NodeId,
    pub voters: Vec<Replica>,
    /// Brokers, and controllers that are not voters yet. One that has stopped is listed for some minutes more.
    pub observers: Vec<Replica>,
}

/// One copy of the metadata log. A node that has lost its disk comes back as another replica with the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replica {
    pub id: NodeId,
    pub directory: Uuid,
    /// In milliseconds by the leader's clock, or -1 for never.
    pub last_fetch: i64,
    pub last_caught_up: i64,
}

impl Quorum {
    pub fn voter(&self, id: NodeId) -> Option<&Replica> {
        self.voters.iter().find(|voter| voter.id == id)
    }

    /// The replica that node `id` is fetching into, if it is fetching.
    pub fn fetching(&self, id: NodeId) -> Option<&Replica> {
        let replicas = self.voters.iter().chain(&self.observers).filter(|replica| replica.id == id);
        replicas.max_by_key(|replica| replica.last_fetch).filter(|replica| self.is_recent(replica.last_fetch))
    }

    /// Like [`Self::fetching`], if it has also reached the end of the log since `started`, in seconds. That tells a
    /// new process from the one before it.
    pub fn caught_up(&self, id: NodeId, started: i64) -> Option<&Replica> {
        self.fetching(id)
            .filter(|replica| self.is_recent(replica.last_caught_up) && replica.last_caught_up / 1000 > started)
    }

    /// The leader reports the present as its own last fetch.
    fn is_recent(&self, time: i64) -> bool {
        time >= 0 && self.voter(self.leader).is_some_and(|leader| leader.last_fetch.saturating_sub(time) < SILENCE_MS)
    }
}

/// Feature levels, by the feature's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// What the cluster uses.
    pub finalized: BTreeMap<String, i16>,
    /// The highest that the node which answered can use.
    pub supported: BTreeMap<String, i16>,
}

/// What a TLS listener shows in a handshake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Served {
    /// Its certificate, in DER.
    pub certificate: Vec<u8>,
    /// The names of the CAs whose clients it accepts, in DER.
    pub authorities: BTreeSet<Vec<u8>>,
}
