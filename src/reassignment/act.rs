//! Carries out a plan, in an order that leaves no move and no throttle outside the journal at any instant.

use std::collections::BTreeMap;
use std::time::Instant;

use tracing::{info, warn};

use super::Mover;
use super::journal::Journal;
use super::plan::{Plan, throttle_changes};
use crate::kafka::{self, Cause, Link};
use crate::model::config::{Changes, ConfigResource, Settings, THROTTLED_RATES};

impl Mover {
    pub(super) async fn act(
        &mut self,
        before: &Journal,
        plan: Plan,
        throttles: &BTreeMap<String, Settings>,
        rate: u64,
        link: &mut Link,
    ) -> anyhow::Result<()> {
        let after = &plan.journal;
        let (mut set, mut clear) = (Vec::new(), Vec::new());
        for (name, current) in throttles {
            let moves = after.0.get(name);
            let changes = link.snapshot.topic(name).map(|topic| throttle_changes(topic, moves, current));
            let changes = changes.filter(|changes| !changes.is_empty());
            if moves.is_some() { &mut set } else { &mut clear }
                .extend(changes.map(|c| (ConfigResource::Topic(name.clone()), c)));
        }
        // The cluster-wide rate reaches brokers that are down too, and leaves alone the rates that Kafka's tool sets.
        let rate = (!after.0.is_empty()).then_some(rate);
        let rates = THROTTLED_RATES.map(|key| (key.to_owned(), rate.map(|rate| rate.to_string()))).into();
        match rate {
            Some(_) if rate != self.rate => set.push((ConfigResource::Cluster, rates)),
            None if self.is_busy() => {
                self.rate = None;
                clear.push((ConfigResource::Cluster, rates));
            }
            _ => {}
        }

        alter(link, &clear).await?;
        if after != before || after.0.is_empty() {
            after.store(&self.context, &self.cluster).await?;
        }
        alter(link, &set).await?;
        self.rate = rate;
        if !plan.targets.is_empty() {
            self.reassign(plan, link).await?;
        }
        Ok(())
    }

    async fn reassign(&self, plan: Plan, link: &mut Link) -> kafka::Result<()> {
        let mut changed = BTreeMap::new();
        for (key, result) in link.admin.reassign(&plan.targets).await? {
            let ((name, index), target) = (&key, plan.targets.get(&key).cloned().flatten());
            if let Err(error) = result {
                warn!(cluster = %self.cluster, topic = name, partition = index, %error, "Kafka refused a move");
                continue;
            }
            info!(cluster = %self.cluster, topic = name, partition = index, to = ?target, "reassigned");
            let topic = changed.entry(name.clone()).or_insert_with(|| link.snapshot.topic(name).cloned());
            let Some(partition) = topic.as_mut().and_then(|topic| topic.partitions.get_mut(*index)) else { continue };
            let from = partition.moving_from.take().unwrap_or_else(|| partition.replicas.clone());
            match target {
                Some(target) => (partition.replicas, partition.moving_from) = (target, Some(from)),
                None => partition.replicas = from,
            }
        }
        changed.into_iter().for_each(|(name, topic)| link.snapshot.acknowledge(&name, topic, Instant::now()));
        Ok(())
    }
}

async fn alter(link: &Link, changes: &[(ConfigResource, Changes)]) -> kafka::Result<()> {
    let results = link.admin.alter_configs(None, changes).await?.into_values();
    results
        .filter_map(Result::err)
        .find(|rejection| rejection.cause != Cause::NotFound)
        .map_or(Ok(()), |e| Err(e.into()))
}
