//! The KafkaUsers of one cluster: each has a Secret, and exactly the ACLs that it lists and that topics grant it.
//!
//! Principals that have no KafkaUser are never touched.

mod acls;
mod act;
mod observe;
mod plan;
mod properties;
mod report;
mod secret;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use self::observe::Written;
use crate::api::status::Reported;
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, Outcome};
use crate::k8s::{Batch, Context, Queue};
use crate::kafka::Link;

pub use secret::user_of_secret;

pub struct Users {
    context: Context,
    cluster: Key,
    pub queue: Queue<Key>,
    known: BTreeSet<Key>,
    /// The KafkaTopics whose `access` names each user, whether or not that user exists.
    granting: HashMap<Key, BTreeSet<Key>>,
    written: Written,
}

impl Users {
    pub fn new(context: Context, cluster: Key) -> Self {
        let (queue, written) = (Queue::default(), Written::default());
        Self { context, cluster, queue, known: BTreeSet::new(), granting: HashMap::new(), written }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub fn contains(&self, user: &Key) -> bool {
        self.known.contains(user)
    }

    /// Takes note that a resource came, changed or went.
    pub fn note(&mut self, key: Key, new: Option<&KafkaUser>) {
        let Some(user) = new else {
            self.known.remove(&key);
            return;
        };
        let is_new = self.known.insert(key.clone());
        self.queue.add(key, is_new && user.is_settled());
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
        match observe::observe(&self.context, cluster, users.collect(), link, &self.written).await {
            Ok((issuer, observed)) => {
                let mut decisions: Vec<_> = observed.into_iter().map(plan::plan).collect();
                act::act(&self.context, &mut decisions, &issuer, link, &mut self.written).await;
                self.report(decisions).await
            }
            Err(why) => self.without_kafka(batch, &why).await,
        }
    }

    /// Does what can be done for `batch` while Kafka is out of reach, for the cause in `why`.
    pub async fn without_kafka(&mut self, batch: &Batch<Key>, why: &Outcome) -> BTreeSet<Key> {
        let decisions = self.resources(batch).map(|user| plan::without_kafka(user, why)).collect();
        self.report(decisions).await
    }

    fn resources(&self, batch: &Batch<Key>) -> impl Iterator<Item = Arc<KafkaUser>> {
        let users = batch.items.iter().filter_map(|key| self.context.caches.users.get(key));
        users.filter(|user| user.cluster() == self.cluster)
    }

    async fn report(&mut self, decisions: Vec<plan::Decision>) -> BTreeSet<Key> {
        let failed = report::report(&self.context, decisions).await;
        failed.iter().for_each(|key| self.queue.fail(key.clone()));
        failed
    }
}

/// Pairs of topic and user.
fn grants(topic: &KafkaTopic) -> impl Iterator<Item = (Key, Key)> {
    topic.spec.access.iter().map(|access| (Key::of(topic), topic.grantee(access)))
}
