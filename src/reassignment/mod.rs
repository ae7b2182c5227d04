//! The one owner of replica moves. They are throttled, a bounded number at a time, and survive a crash.
//!
//! Kafka does not say who started a move. So each is written to a journal before it starts, and a move that is not in
//! the journal is someone else's, and left alone. The journal lists a topic until its throttles are cleared.

mod act;
mod journal;
mod observe;
mod plan;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::journal::Journal;
use crate::api::{KafkaCluster, Key};
use crate::k8s::Context;
use crate::kafka::Link;
use crate::placement::internal;

pub struct Mover {
    context: Context,
    cluster: Key,
    /// The rate that this process has last given the brokers.
    rate: Option<u64>,
}

impl Mover {
    pub fn new(context: Context, cluster: Key) -> Self {
        Self { context, cluster, rate: None }
    }

    /// Whether there are moves to follow, or throttles to clear.
    pub fn is_busy(&self) -> bool {
        Journal::exists(&self.context, &self.cluster)
    }

    /// Takes one step towards giving each topic in `factors`, and Kafka's own, its replication factor. The snapshot
    /// must be new.
    pub async fn step(
        &mut self,
        factors: &BTreeMap<String, u32>,
        cluster: &KafkaCluster,
        link: &mut Link,
    ) -> anyhow::Result<()> {
        let mut factors = factors.clone();
        factors.extend(internal::thin_topics(cluster, |name| link.snapshot.topic(name)));
        if factors.is_empty() && !self.is_busy() {
            return Ok(());
        }
        let journal = Journal::load(&self.context, &self.cluster)?;
        let plan = plan::plan(&journal, &factors, &link.snapshot, cluster.spec.partition_limit);
        let topics = journal.topics().chain(plan.journal.topics()).cloned().collect();
        let throttles = observe::throttles(link, topics).await?;
        self.act(&journal, plan, &throttles, cluster.throttle(), link).await
    }
}
