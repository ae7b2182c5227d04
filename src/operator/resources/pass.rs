//! One pass: moves, then topics, then users, then the topics' statuses.

use std::collections::BTreeSet;
use std::time::Duration;

use tokio::time::Instant;
use tracing::warn;

use super::Resources;
use crate::api::status::{Reported, listed};
use crate::api::{KafkaCluster, Key, Outcome, Reason, labels};
use crate::k8s::Batch;
use crate::kafka::{self, Admin, Link};
use crate::topic::Decision;
use crate::user;

/// How often the list of topics is read, and how often while replicas move.
const LIST_EVERY: Duration = Duration::from_secs(5);
const LIST_WHILE_MOVING: Duration = Duration::from_millis(300);
/// In a very large cluster the list is read less often, so that reading takes a twentieth of the time at most.
const REST_AFTER_LIST: u32 = 20;
/// How long a new cluster's first topics wait for its last brokers, so as not to land on the first alone.
const GATHERING: Duration = Duration::from_secs(30);
/// Edits go before a sweep, but only for so many passes in a row.
const PASSES_BEFORE_SWEEP: u32 = 8;

impl Resources {
    /// Returns when to read the list of topics next, unless Kafka could not be used.
    pub(super) async fn pass(&mut self) -> Option<Instant> {
        self.passes = self.passes.wrapping_add(1);
        let cluster = self.context.caches.clusters.get(&self.key).filter(|cluster| !labels::is_deleting(&**cluster));
        let result = match &cluster {
            Some(cluster) => self.pass_with(cluster).await,
            None => Err(Outcome::Waiting(Reason::ClusterNotFound, format!("KafkaCluster {} does not exist", self.key))),
        };
        let why = match result {
            Ok(next_list) => return Some(next_list),
            Err(why) => why,
        };
        if self.set_hindrance(Some(why.reason())) && why.is_transient() {
            warn!(cluster = %self.key, "{}", why.message());
        }
        let batch = self.topics.queue.take(false);
        let decisions = self.topics.without_kafka(&batch, &why);
        self.topics.report(decisions, None).await;
        let batch = self.users.queue.take(false);
        self.users.without_kafka(&batch, &why).await;
        None
    }

    /// Everything is looked at again when Kafka comes within reach or goes out of it. Says whether that happened.
    fn set_hindrance(&mut self, hindrance: Option<Reason>) -> bool {
        let changed = std::mem::replace(&mut self.hindrance, hindrance) != hindrance;
        if changed {
            self.topics.requeue_all();
            self.users.requeue_all();
        }
        changed
    }

    async fn pass_with(&mut self, cluster: &KafkaCluster) -> Result<Instant, Outcome> {
        let mut link = self.take_link(cluster).await?;
        let result = self.pass_through(cluster, &mut link).await;
        self.link = Some(link);
        result
    }

    async fn pass_through(&mut self, cluster: &KafkaCluster, link: &mut Link) -> Result<Instant, Outcome> {
        let is_new = link.refresh_after(self.list_period(link)).await.map_err(unavailable)?;
        self.gather(cluster, link)?;
        self.set_hindrance(None);
        if is_new && let Err(error) = self.mover.step(self.topics.factors(), cluster, link).await {
            warn!(cluster = %self.key, "cannot move replicas: {error:#}");
        }
        link.take_changed().into_iter().for_each(|name| self.topics.touch(name));
        self.topics.watch_room(cluster, &link.snapshot);

        let sweep_first = self.passes.is_multiple_of(PASSES_BEFORE_SWEEP);
        let batch = self.topics.queue.take(sweep_first);
        let mut decisions = self.reconcile_topics(batch, cluster, link).await?;

        // Before the topics' statuses, so that a topic is Ready only once its grants work.
        let batch = self.users.queue.take(sweep_first && decisions.is_empty());
        let mut behind = BTreeSet::new();
        if !batch.items.is_empty() {
            behind = self
                .users
                .reconcile(&batch, cluster, link, |topic| self.topics.is_holder(topic, cluster, &link.snapshot))
                .await;
        }
        decisions.iter_mut().for_each(|decision| self.mention_grants(decision, &behind));
        self.topics.report(decisions, Some(&link.snapshot)).await;
        self.authorize_everyone(cluster, link).await?;

        link.take_changed().into_iter().for_each(|name| self.topics.touch(name));
        self.topics.watch_room(cluster, &link.snapshot);
        Ok(Instant::now() + link.fresh_for(self.list_period(link)))
    }

    /// Access closes only once every grant is in place, so that no client that has its grants notices.
    async fn authorize_everyone(&mut self, cluster: &KafkaCluster, link: &Link) -> Result<(), Outcome> {
        let is_open = cluster.is_open();
        let grants_are_in_place = !self.users.queue.has_work() && !self.users.queue.has_failures();
        if self.check_everyone && cluster.spec.external.is_none() && (is_open || grants_are_in_place) {
            user::set_open(is_open, link).await.map_err(unavailable)?;
            self.check_everyone = false;
        }
        Ok(())
    }

    async fn reconcile_topics(
        &mut self,
        batch: Batch<String>,
        cluster: &KafkaCluster,
        link: &mut Link,
    ) -> Result<Vec<Decision>, Outcome> {
        let result = self.topics.reconcile(&batch, cluster, link).await;
        if result.is_err() {
            batch.items.into_iter().for_each(|name| self.topics.touch(name));
            link.expire();
        }
        result.map_err(unavailable)
    }

    fn list_period(&self, link: &Link) -> Duration {
        let period = if self.mover.is_busy() || self.topics.can_move() { LIST_WHILE_MOVING } else { LIST_EVERY };
        period.max(link.read_time() * REST_AFTER_LIST)
    }

    /// The link to `cluster`, with new credentials or addresses if they have changed.
    async fn take_link(&mut self, cluster: &KafkaCluster) -> Result<Link, Outcome> {
        let (Some(id), Some(target)) = (cluster.cluster_id(), self.context.target(cluster).await.ok()) else {
            return Err(self.not_ready());
        };
        match self.link.take().filter(|link| link.cluster_id() == id) {
            Some(link) if *link.admin.target() == target => Ok(link),
            Some(mut link) => {
                link.admin = Admin::new(target).map_err(unavailable)?;
                Ok(link)
            }
            None => {
                self.gather_until = Instant::now() + GATHERING;
                Ok(Link::new(Admin::new(target).map_err(unavailable)?, id))
            }
        }
    }

    fn gather(&mut self, cluster: &KafkaCluster, link: &mut Link) -> Result<(), Outcome> {
        let live = link.snapshot.brokers().values().filter(|broker| !broker.fenced).count() as u32;
        let is_starting = link.snapshot.used() == 0 && !cluster.is_ready() && live < cluster.budget_brokers();
        if is_starting && Instant::now() < self.gather_until {
            link.expire();
            return Err(self.not_ready());
        }
        self.gather_until = Instant::now();
        Ok(())
    }

    fn not_ready(&self) -> Outcome {
        Outcome::Waiting(Reason::ClusterNotReady, format!("KafkaCluster {} is not ready", self.key))
    }

    /// Adds to a topic's outcome what became of its `access`.
    fn mention_grants(&self, decision: &mut Decision, behind: &BTreeSet<Key>) {
        if !matches!(decision.outcome, Some(Outcome::Ready(_))) {
            return;
        }
        let topic = &decision.resource;
        let grantees: BTreeSet<_> = topic.spec.access.iter().map(|access| topic.grantee(access)).collect();
        // Which users exist in other namespaces is not this one's to know.
        let is_local = |user: &Key| Some(&user.namespace) == topic.metadata.namespace.as_ref();
        let missing: Vec<_> = grantees.iter().filter(|user| is_local(user) && !self.users.contains(user)).collect();
        if !grantees.is_disjoint(behind) {
            let message = format!("the ACLs of {} are not yet in place", listed(grantees.intersection(behind)));
            decision.outcome = Some(Outcome::Waiting(Reason::KafkaUnavailable, message));
        } else if !missing.is_empty() {
            decision.outcome =
                Some(Outcome::Ready(format!("spec.access: this cluster has no KafkaUser {}", listed(missing))));
        }
    }
}

fn unavailable(error: kafka::Error) -> Outcome {
    Outcome::Waiting(Reason::KafkaUnavailable, error.to_string())
}
