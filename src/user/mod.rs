//! The KafkaUsers of one cluster: each has a Secret, its quotas, and exactly the ACLs that it lists and that topics
//! grant it.
//!
//! Principals that have no KafkaUser are never touched.

mod acls;
mod act;
mod endpoint;
mod everyone;
mod observe;
mod plan;
mod propagation;
mod properties;
mod report;
mod secret;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use self::observe::Written;
use crate::api::status::Reported;
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, Outcome, Reason};
use crate::k8s::{Batch, Context, Queue};
use crate::kafka::Link;

pub use everyone::set_open;
pub use secret::user_of_secret;

pub struct Users {
    context: Context,
    cluster: Key,
    pub queue: Queue<Key>,
    known: BTreeSet<Key>,
    /// The KafkaTopics whose `access` names each user, whether or not that user exists.
    granting: HashMap<Key, BTreeSet<Key>>,
    written: Written,
    /// Tenants' users that are gone. A tenant can remove the finalizer itself, and must not keep its access that way.
    departed: HashMap<Key, Arc<KafkaUser>>,
}

impl Users {
    pub fn new(context: Context, cluster: Key) -> Self {
        let (queue, written) = (Queue::default(), Written::default());
        Self {
            context,
            cluster,
            queue,
            known: BTreeSet::new(),
            granting: HashMap::new(),
            written,
            departed: HashMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty() && self.departed.is_empty()
    }

    pub fn contains(&self, user: &Key) -> bool {
        self.known.contains(user)
    }

    /// Takes note that a resource came, changed or went.
    pub fn note(&mut self, old: Option<&KafkaUser>, new: Option<&KafkaUser>) {
        let Some(user) = new.or(old) else { return };
        let key = Key::of(user);
        if new.is_some() {
            self.departed.remove(&key);
            self.known.insert(key.clone());
            self.queue.add(key, old.is_none() && user.is_settled());
            return;
        }
        self.known.remove(&key);
        if key.namespace != self.cluster.namespace {
            let mut departed = user.clone();
            departed.metadata.finalizers = None;
            departed.metadata.deletion_timestamp = Some(jiff::Timestamp::now().into());
            self.departed.insert(key.clone(), Arc::new(departed));
            self.queue.push(key);
        }
    }

    pub fn requeue_all(&mut self) {
        for key in &self.known {
            self.queue.add(key.clone(), self.context.caches.users.get(key).is_some_and(|user| user.is_settled()));
        }
    }

    /// Takes note of the grants that a KafkaTopic made and makes.
    pub fn note_topic(&mut self, old: Option<&KafkaTopic>, new: Option<&KafkaTopic>) {
        for (topic, user) in old.into_iter().flat_map(grants) {
            self.granting.entry(user.clone()).or_default().remove(&topic);
            if self.granting.get(&user).is_some_and(BTreeSet::is_empty) {
                self.granting.remove(&user);
            }
            self.touch(user);
        }
        for (topic, user) in new.into_iter().flat_map(grants) {
            self.granting.entry(user.clone()).or_default().insert(topic);
            self.touch(user);
        }
    }

    /// The KafkaTopics whose `access` names `user`.
    pub fn granting(&self, user: &Key) -> Vec<Arc<KafkaTopic>> {
        let topics =
            self.granting.get(user).into_iter().flatten().filter_map(|key| self.context.caches.topics.get(key));
        topics.filter(|topic| topic.cluster() == self.cluster).collect()
    }

    /// Looks again at `user`, if it exists.
    pub fn touch(&mut self, user: Key) {
        if self.known.contains(&user) {
            self.queue.push(user);
        }
    }

    pub fn sweep(&mut self) {
        self.known.iter().for_each(|key| self.queue.sweep(key.clone()));
    }

    /// Brings Kafka, the Secrets and the statuses in line with `batch`, and returns the users whose ACLs may be behind.
    /// `holds` says whether a KafkaTopic is the one that may grant access to its topic.
    pub async fn reconcile(
        &mut self,
        batch: &Batch<Key>,
        cluster: &KafkaCluster,
        link: &Link,
        holds: impl Fn(&KafkaTopic) -> bool,
    ) -> BTreeSet<Key> {
        let users = self.resources(batch).map(|user| {
            let topics = self.granting(&Key::of(&*user)).into_iter().filter(|topic| holds(topic)).collect();
            (user, topics)
        });
        let observed = match observe::observe(&self.context, users.collect(), link, &self.written).await {
            Ok(observed) => observed,
            Err(error) => {
                self.without_kafka(batch, &Outcome::Waiting(Reason::KafkaUnavailable, error.to_string())).await;
                batch.items.iter().for_each(|key| self.queue.fail(key.clone()));
                return batch.items.clone();
            }
        };
        let site = observe::site(&self.context, cluster, link);
        let mut decisions: Vec<_> = observed.into_iter().map(|user| plan::plan(user, cluster, &site)).collect();
        act::act(&self.context, &mut decisions, site.as_ref().ok(), link, &mut self.written).await;
        self.report(decisions).await
    }

    /// Does what can be done for `batch` while Kafka is out of reach, for the cause in `why`.
    pub async fn without_kafka(&mut self, batch: &Batch<Key>, why: &Outcome) {
        let decisions = self.resources(batch).map(|user| plan::without_kafka(user, why)).collect();
        self.report(decisions).await;
    }

    fn resources(&self, batch: &Batch<Key>) -> impl Iterator<Item = Arc<KafkaUser>> {
        let users =
            batch.items.iter().filter_map(|key| self.context.caches.users.get(key).or(self.departed.get(key).cloned()));
        users.filter(|user| user.cluster() == self.cluster)
    }

    async fn report(&mut self, mut decisions: Vec<plan::Decision>) -> BTreeSet<Key> {
        // A user that is gone has no status to write.
        decisions.retain(|decision| {
            let key = Key::of(&*decision.user);
            if decision.releases || !self.departed.contains_key(&key) {
                self.departed.remove(&key);
                return true;
            }
            self.queue.fail(key);
            false
        });
        let failed = report::report(&self.context, decisions).await;
        failed.iter().for_each(|key| self.queue.fail(key.clone()));
        failed
    }
}

/// Pairs of topic and user.
fn grants(topic: &KafkaTopic) -> impl Iterator<Item = (Key, Key)> {
    topic.spec.access.iter().map(|access| (Key::of(topic), topic.grantee(access)))
}
