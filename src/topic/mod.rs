//! The KafkaTopics of one cluster. The unit of work is a topic's name, with every resource that claims it.
//!
//! All that is remembered here is an index of the caches or a copy of what Kafka said, and is rebuilt at a restart.

mod act;
mod admission;
mod observe;
mod plan;
mod report;
#[cfg(test)]
mod tests;
mod validate;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

pub use admission::{Count, Size, admit};
pub use plan::Decision;

use self::observe::Overrides;
use self::plan::{Claim, Finalizer};
use crate::api::cluster::PartitionLimit;
use crate::api::status::Reported;
use crate::api::{KafkaCluster, KafkaTopic, Key, Outcome, Reason};
use crate::k8s::{Batch, Context, Queue};
use crate::kafka::{self, Link};
use crate::model::NodeId;
use crate::placement::Snapshot;

/// Nothing is refused on the strength of a snapshot older than this.
const REFUSAL_AGE: Duration = Duration::from_millis(500);

pub struct Topics {
    context: Context,
    cluster: Key,
    pub queue: Queue<String>,
    claimants: HashMap<String, Vec<Key>>,
    overrides: Overrides,
    /// The names that wait for room, and the room that they were last judged by.
    waiting: BTreeSet<String>,
    room: Option<Room>,
    factors: BTreeMap<String, u32>,
}

#[derive(PartialEq)]
struct Room {
    rule: PartitionLimit,
    brokers: (u32, u32),
    fenced: Vec<NodeId>,
    used: u64,
}

impl Topics {
    pub fn new(context: Context, cluster: Key) -> Self {
        Self {
            context,
            cluster,
            queue: Queue::default(),
            claimants: HashMap::new(),
            overrides: Overrides::default(),
            waiting: BTreeSet::new(),
            room: None,
            factors: BTreeMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.claimants.is_empty()
    }

    /// Takes note that a resource came, changed or went. Both versions are of one resource.
    pub fn note(&mut self, old: Option<&KafkaTopic>, new: Option<&KafkaTopic>) {
        let Some(resource) = new.or(old) else { return };
        let (name, key) = (resource.topic_name().to_owned(), Key::of(resource));
        let claimants = self.claimants.entry(name.clone()).or_default();
        claimants.retain(|claimant| *claimant != key);
        claimants.extend(new.map(|_| key));
        if claimants.is_empty() {
            self.claimants.remove(&name);
            self.overrides.forget(&name);
            self.waiting.remove(&name);
            self.factors.remove(&name);
        } else {
            self.queue.add(name, old.is_none() && resource.is_settled());
        }
    }

    pub fn requeue_all(&mut self) {
        for name in self.claimants.keys() {
            let is_settled = self.claimants(name).iter().all(|resource| resource.is_settled());
            self.queue.add(name.clone(), is_settled);
        }
    }

    /// Whether a topic waits for moves that have room.
    pub fn can_move(&self) -> bool {
        self.factors.keys().any(|name| !self.waiting.contains(name))
    }

    /// Looks again at `name`, if a resource claims it.
    pub fn touch(&mut self, name: String) {
        if self.claimants.contains_key(&name) {
            self.queue.push(name);
        }
    }

    pub fn sweep(&mut self) {
        self.claimants.keys().for_each(|name| self.queue.sweep(name.clone()));
    }

    /// The replication factor that each topic has yet to reach.
    pub fn factors(&self) -> &BTreeMap<String, u32> {
        &self.factors
    }

    /// The resources that name this topic, oldest first.
    pub fn claimants(&self, name: &str) -> Vec<Arc<KafkaTopic>> {
        let cached =
            self.claimants.get(name).into_iter().flatten().filter_map(|key| self.context.caches.topics.get(key));
        let mut claimants: Vec<_> =
            cached.filter(|topic| topic.topic_name() == name && topic.cluster() == self.cluster).collect();
        claimants.sort_by(|a, b| plan::age(a).cmp(&plan::age(b)));
        claimants
    }

    /// Whether the topic is this resource's to grant access to.
    pub fn is_holder(&self, resource: &KafkaTopic, cluster: &KafkaCluster, snapshot: &Snapshot) -> bool {
        let name = resource.topic_name();
        let claimants = self.claimants(name);
        plan::holder(&claimants, cluster, snapshot.topic(name))
            .is_some_and(|holder| holder.metadata.uid == resource.metadata.uid)
    }

    /// Queues what was waiting if there may now be room for it.
    pub fn watch_room(&mut self, cluster: &KafkaCluster, snapshot: &Snapshot) {
        let (load, rule, used) = (snapshot.load(), cluster.spec.partition_limit, snapshot.used());
        let now = Room { rule, brokers: (cluster.budget_brokers(), load.registered()), fenced: load.fenced(), used };
        // More use makes no room.
        if self.room.take().is_none_or(|before| Room { used: before.used.max(used), ..before } != now) {
            self.requeue_waiting();
        }
        self.room = Some(now);
    }

    fn requeue_waiting(&mut self) {
        std::mem::take(&mut self.waiting).into_iter().for_each(|name| self.queue.push(name));
    }

    /// Brings Kafka in line with `batch`. The decisions are still to be reported.
    pub async fn reconcile(
        &mut self,
        batch: &Batch<String>,
        cluster: &KafkaCluster,
        link: &mut Link,
    ) -> kafka::Result<Vec<Decision>> {
        let mut decisions = self.decide(batch, cluster, link).await?;
        if decisions.iter().any(Decision::is_refusal) && link.refresh_after(REFUSAL_AGE).await? {
            decisions = self.decide(batch, cluster, link).await?;
        }
        let room_was_wasted = act::act(&self.context, &mut decisions, link, &mut self.overrides).await;

        for name in &batch.items {
            self.waiting.remove(name);
            self.factors.remove(name);
        }
        for decision in &decisions {
            let name = decision.resource.topic_name();
            match decision.factor {
                Some(factor) if decision.may_move => drop(self.factors.insert(name.into(), factor)),
                // The setting that the moves wait for has just been made.
                Some(_) if matches!(decision.outcome, Some(Outcome::Waiting(..))) => self.queue.fail(name.into()),
                _ => {}
            }
            self.waiting.extend(decision.lacks_room.then(|| name.into()));
        }
        if room_was_wasted {
            // A topic that Kafka then rejected had taken their room, so the refusals may be wrong.
            decisions.retain(|decision| !decision.lacks_room);
            self.requeue_waiting();
        }
        Ok(decisions)
    }

    async fn decide(
        &mut self,
        batch: &Batch<String>,
        cluster: &KafkaCluster,
        link: &Link,
    ) -> kafka::Result<Vec<Decision>> {
        let claims = batch.items.iter().map(|name| Claim::new(name, self.claimants(name), cluster, &link.snapshot));
        let claims = observe::observe(claims.collect(), link, &mut self.overrides, batch.is_sweep).await?;
        Ok(plan::plan(claims, cluster, &link.snapshot))
    }

    /// The decisions for `batch` while Kafka is out of reach, for the cause in `why`.
    pub fn without_kafka(&mut self, batch: &Batch<String>, why: &Outcome) -> Vec<Decision> {
        let resources = batch.items.iter().flat_map(|name| self.claimants(name));
        let decisions = resources.map(|resource| plan::without_kafka(resource, why)).collect();
        self.overrides = Overrides::default();
        decisions
    }

    /// Writes statuses and lets go of finalizers. What fails, or has failed before, is queued to be tried again.
    pub async fn report(&mut self, decisions: Vec<Decision>, snapshot: Option<&Snapshot>) {
        for name in report::report(&self.context, decisions, snapshot).await {
            self.queue.fail(name);
        }
    }
}

impl Decision {
    fn is_refusal(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Stalled(..) | Outcome::Waiting(Reason::BrokerFull, _)))
            // A topic that seems to be gone would otherwise be left behind.
            || (self.finalizer == Finalizer::Release && self.steps.is_empty() && self.resource.deletes_topic())
    }
}
