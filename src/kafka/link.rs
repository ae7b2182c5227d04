//! An admin client together with its current picture of the cluster.

use std::time::{Duration, Instant};

use super::{Admin, Error, Result};
use crate::placement::Snapshot;

pub struct Link {
    pub admin: Admin,
    pub snapshot: Snapshot,
    cluster_id: String,
    read_at: Option<Instant>,
    read_times: [Duration; 2],
    changed: Vec<String>,
}

impl Link {
    pub fn new(admin: Admin, cluster_id: &str) -> Self {
        Self {
            admin,
            snapshot: Snapshot::default(),
            cluster_id: cluster_id.into(),
            read_at: None,
            read_times: Default::default(),
            changed: Vec::new(),
        }
    }

    pub fn cluster_id(&self) -> &str {
        &self.cluster_id
    }

    /// The time until the snapshot is `age` old.
    pub fn fresh_for(&self, age: Duration) -> Duration {
        self.read_at.map_or(Duration::ZERO, |at| age.saturating_sub(at.elapsed()))
    }

    /// How long a read takes: the quicker of the last two, since one may have waited for a broker that was going down.
    pub fn read_time(&self) -> Duration {
        self.read_times[0].min(self.read_times[1])
    }

    /// Makes the snapshot count as too old for anything.
    pub fn expire(&mut self) {
        self.read_at = None;
    }

    /// Reads the cluster again if the snapshot is `age` old, and says whether it did.
    pub async fn refresh_after(&mut self, age: Duration) -> Result<bool> {
        if !self.fresh_for(age).is_zero() {
            return Ok(false);
        }
        self.expire();
        let started = Instant::now();
        // Asked before and after, so that a move that starts or ends meanwhile is not taken for a larger factor.
        let before = self.admin.ongoing_moves().await?;
        let mut metadata = self.admin.metadata().await?;
        metadata.apply_moves(before.into_iter().chain(self.admin.ongoing_moves().await?));
        if metadata.cluster_id != self.cluster_id {
            return Err(Error::OtherCluster { expected: self.cluster_id.clone(), found: metadata.cluster_id });
        }
        let now = Instant::now();
        self.changed.extend(self.snapshot.refresh(metadata, now));
        (self.read_at, self.read_times) = (Some(now), [self.read_times[1], started.elapsed()]);
        Ok(true)
    }

    /// The topics that reads have shown to change since the last call.
    pub fn take_changed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed)
    }
}
