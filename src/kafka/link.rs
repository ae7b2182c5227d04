//! An admin client together with its current picture of the cluster.

use std::time::{Duration, Instant};

use super::{Admin, Error, Result};
use crate::placement::Snapshot;

pub struct Link {
    pub admin: Admin,
    pub snapshot: Snapshot,
    cluster_id: String,
    read_at: Option<Instant>,
    changed: Vec<String>,
}

impl Link {
    pub fn new(admin: Admin, cluster_id: &str) -> Self {
        Self { admin, snapshot: Snapshot::default(), cluster_id: cluster_id.into(), read_at: None, changed: Vec::new() }
    }

    pub fn cluster_id(&self) -> &str {
        &self.cluster_id
    }

    /// The time until the snapshot is `age` old.
    pub fn fresh_for(&self, age: Duration) -> Duration {
        self.read_at.map_or(Duration::ZERO, |at| age.saturating_sub(at.elapsed()))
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
        // Asked before and after, so that a move that starts or ends meanwhile is not taken for a larger factor.
        let before = self.admin.ongoing_moves().await?;
        let mut metadata = self.admin.metadata().await?;
        metadata.apply_moves(before.into_iter().chain(self.admin.ongoing_moves().await?));
        if metadata.cluster_id != self.cluster_id {
            return Err(Error::OtherCluster { expected: self.cluster_id.clone(), found: metadata.cluster_id });
        }
        let now = Instant::now();
        self.changed.extend(self.snapshot.refresh(metadata, now));
        self.read_at = Some(now);
        Ok(true)
    }

    /// The topics that reads have shown to change since the last call.
    pub fn take_changed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed)
    }
}
