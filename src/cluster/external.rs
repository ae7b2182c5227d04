//! A Kafka that the operator does not run. There is nothing to do to it, only a status to keep.

use std::time::Duration;

use jiff::Timestamp;
use tracing::warn;

use super::plan::{self, SETTLED, WAITING};
use super::{act, usage};
use crate::api::cluster::{KafkaClusterStatus, settings};
use crate::api::external::TopicDefaults;
use crate::api::{KafkaCluster, Key, Outcome, Reason, labels};
use crate::k8s::Context;
use crate::kafka::{self, Admin};
use crate::model::Metadata;
use crate::model::config::ConfigResource;

const DEADLINE: Duration = Duration::from_secs(10);

pub struct Watcher {
    context: Context,
    admin: Option<Admin>,
}

impl Watcher {
    pub fn new(context: Context) -> Self {
        Self { context, admin: None }
    }

    /// Reads the cluster, and returns how long the next pass can wait if nothing changes.
    pub async fn pass(&mut self, cluster: &KafkaCluster) -> Duration {
        let (written, pause) = match cluster.spec.suspend {
            _ if labels::is_deleting(cluster) => (Ok(()), SETTLED),
            true => (act::report_suspended(&self.context, cluster).await, SETTLED),
            false => {
                let seen = self.observe(cluster).await;
                let pause = if seen.is_ok() { SETTLED } else { 3 * WAITING };
                (self.report(cluster, seen).await, pause)
            }
        };
        written.map_or_else(
            |error| {
                warn!(cluster = %Key::of(cluster), %error, "cannot write the status");
                WAITING
            },
            |()| pause,
        )
    }

    async fn observe(&mut self, cluster: &KafkaCluster) -> Result<(Metadata, TopicDefaults), Outcome> {
        let target = self.context.target(cluster).await?;
        let admin = match self.admin.take().filter(|admin| *admin.target() == target) {
            Some(admin) => admin,
            None => Admin::new(target)
                .map_err(|error| Outcome::Stalled(Reason::InvalidSpec, format!("spec.external.secretName: {error}")))?
                .with_deadline(DEADLINE),
        };
        read(self.admin.insert(admin)).await.map_err(|error| match error {
            kafka::Error::OtherCluster { .. } => Outcome::Stalled(
                Reason::OtherCluster,
                format!(
                    "spec.external.bootstrapServers: {error}. Correct the address, or delete this resource and \
                    apply it again to use that cluster."
                ),
            ),
            kafka::Error::Rejected(rejection) if rejection.cause == kafka::Cause::Invalid => Outcome::Stalled(
                Reason::RejectedByKafka,
                format!(
                    "spec.external: Kafka refused the operator: {rejection}. It needs an administrator's \
                    credentials."
                ),
            ),
            _ => Outcome::Waiting(Reason::KafkaUnavailable, error.to_string()),
        })
    }

    async fn report(
        &self,
        cluster: &KafkaCluster,
        seen: Result<(Metadata, TopicDefaults), Outcome>,
    ) -> crate::k8s::Result<()> {
        let key = Key::of(cluster);
        let mut status = KafkaClusterStatus { warnings: Vec::new(), ..cluster.status.clone().unwrap_or_default() };
        status.bootstrap_servers = cluster.spec.external.as_ref().map(|external| external.bootstrap_servers.clone());
        if let Ok((metadata, defaults)) = &seen {
            // Once set it stays, since every later connection is checked against it.
            status.cluster_id = Some(metadata.cluster_id.clone());
            status.brokers = Some(metadata.brokers.len() as u32);
            status.topic_defaults = Some(*defaults);
        }
        let (brokers, metadata) = (status.brokers.unwrap_or(0), seen.as_ref().ok().map(|(metadata, _)| metadata));
        usage::fill(&mut status, cluster, brokers, metadata, &usage::managed_topics(&self.context, &key));

        let available = seen.as_ref().map(drop).map_err(|why| (why.reason(), why.message().to_owned()));
        let faults = plan::faults(cluster).into_iter();
        let findings = faults.map(|fault| Outcome::Stalled(Reason::InvalidSpec, fault)).chain(seen.err());
        act::report(&self.context, cluster, status, findings.collect(), available, Timestamp::now()).await
    }
}

async fn read(admin: &Admin) -> kafka::Result<(Metadata, TopicDefaults)> {
    let metadata = admin.metadata().await?;
    let live = metadata.brokers.iter().find(|(_, broker)| !broker.fenced);
    let (id, broker) = live.ok_or(kafka::Error::Protocol("no broker is up".into()))?;
    let keys = [settings::PARTITIONS, settings::REPLICATION_FACTOR, settings::MIN_ISR];
    let (via, resource) = (Some(&broker.address), [ConfigResource::Node(*id)]);
    let described = admin.describe_configs(via, &resource, |key, _| keys.contains(&key)).await?;
    let found = described.into_values().next().transpose()?.unwrap_or_default();
    // Kafka's own default for each is 1.
    let [partitions, replicas, min_isr] =
        keys.map(|key| found.get(key).and_then(|it| it.value.as_ref()?.parse().ok()).unwrap_or(1));
    Ok((metadata, TopicDefaults { partitions, replicas, min_isr }))
}
