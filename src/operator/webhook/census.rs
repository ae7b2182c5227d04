//! Each replica's own count of every cluster's partitions: Kafka's list of topics, read in the background, and since
//! then, what KafkaTopics' statuses say. So admitting a topic takes no call, and only a refusal needs a new list.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures::future::join_all;

use crate::api::{KafkaCluster, KafkaTopic, Key};
use crate::k8s::{Change, Context};
use crate::kafka::Admin;
use crate::model::under;
use crate::topic::{Count, Size};

const READ_EVERY: Duration = Duration::from_secs(10);
/// Past this a list is not fresh, and everything is admitted.
pub const FRESH: Duration = Duration::from_secs(15);
/// The age of a list that may refuse. A burst of refusals shares one.
pub const JUST_READ: Duration = Duration::from_millis(250);
/// Well inside the time that the API server gives the webhook.
const DEADLINE: Duration = Duration::from_secs(2);
/// For this long a broker's list may lack what a status already says.
const LAG: Duration = Duration::from_secs(3);

pub struct Censuses {
    context: Context,
    clusters: Mutex<HashMap<Key, Census>>,
}

#[derive(Default)]
struct Census {
    /// Locked during a read, so that callers wait for that one rather than start their own.
    admin: Arc<tokio::sync::Mutex<Option<Admin>>>,
    /// Each with the time at which a status last told of it.
    sizes: BTreeMap<String, (Size, Option<Instant>)>,
    used: u64,
    /// When the last list came, and the id of the cluster that it was of.
    read: Option<(Instant, String)>,
    /// The last read failed, and was slow to.
    hangs: bool,
}

impl Censuses {
    pub fn new(context: Context) -> Arc<Self> {
        let this = Arc::new(Self { context, clusters: Mutex::default() });
        let listener = this.clone();
        this.context.caches.topics.listen(move |change| listener.note(change));
        let listener = this.clone();
        this.context.caches.clusters.listen(move |change| {
            if let (Some(old), None) = (change.old, change.new) {
                listener.clusters().remove(&Key::of(&**old));
            }
        });
        this
    }

    pub async fn keep_fresh(&self) -> Infallible {
        loop {
            let clusters = self.context.caches.clusters.all();
            join_all(clusters.iter().map(|cluster| self.read(cluster, |_| true))).await;
            tokio::time::sleep(READ_EVERY).await;
        }
    }

    /// What is in use, and what there is of `topic`, by a list no older than `age`, if one can be had.
    pub async fn count(&self, cluster: &KafkaCluster, topic: Option<&KafkaTopic>, age: Duration) -> Option<Count> {
        let key = Key::of(cluster);
        let asked = Instant::now();
        // While Kafka hangs, only the background waits for it.
        let must_read = |census: &Census| !census.hangs && !census.is_newer(cluster, asked, age);
        if self.clusters().get(&key).is_none_or(must_read) {
            self.read(cluster, must_read).await;
        }
        let clusters = self.clusters();
        let census = clusters.get(&key).filter(|census| census.is_newer(cluster, asked, age))?;
        let tenant =
            topic.and_then(|topic| topic.tenant(cluster).ok()?).filter(|tenant| tenant.max_partitions.is_some());
        let of_tenant = tenant.into_iter().flat_map(|tenant| under(&census.sizes, &tenant.prefixes));
        Some(Count {
            used: census.used,
            used_by_tenant: of_tenant.map(|(size, _)| u64::from(size.partitions)).sum(),
            existing: topic.and_then(|topic| census.sizes.get(topic.topic_name())).map(|(size, _)| *size),
        })
    }

    /// Waits for any read that is under way, and then reads if `still_needed`.
    async fn read(&self, cluster: &KafkaCluster, still_needed: impl Fn(&Census) -> bool) {
        let (Some(id), Some(target)) = (cluster.cluster_id(), self.context.target(cluster).await.ok()) else { return };
        let key = Key::of(cluster);
        let admin = self.clusters().entry(key.clone()).or_default().admin.clone();
        let mut admin = admin.lock().await;
        if self.clusters().get(&key).is_some_and(|census| !still_needed(census)) {
            return;
        }
        if admin.as_ref().is_none_or(|admin| *admin.target() != target) {
            *admin = Admin::new(target).ok().map(|admin| admin.with_deadline(DEADLINE / 2));
        }
        let read = async { admin.as_ref()?.metadata().await.ok().filter(|metadata| metadata.cluster_id == id) };
        let started = Instant::now();
        let metadata = tokio::time::timeout(DEADLINE, read).await.ok().flatten();

        let mut clusters = self.clusters();
        let Some(census) = clusters.get_mut(&key) else { return };
        census.hangs = metadata.is_none() && started.elapsed() >= DEADLINE / 4;
        let Some(metadata) = metadata else { return };
        census.read = Some((Instant::now(), id.into()));
        census.sizes.retain(|_, (_, noted)| noted.is_some_and(|at| at.elapsed() < LAG));
        for (name, topic) in metadata.counted_topics() {
            let size = Size { partitions: topic.partition_count(), replicas: topic.factor() };
            census.sizes.entry(name.clone()).or_insert((size, None));
        }
        census.used = census.sizes.values().map(|(size, _)| u64::from(size.partitions)).sum();
    }

    fn note(&self, change: &Change<KafkaTopic>) {
        let (Some(topic), mut clusters) = (change.both().last(), self.clusters()) else { return };
        let Some(census) = clusters.get_mut(&topic.cluster()) else { return };
        match change.new.and_then(recorded_size) {
            Some(size) if Some(size) == change.old.and_then(recorded_size) => {}
            Some(size) => {
                let before = census.sizes.insert(topic.topic_name().into(), (size, Some(Instant::now())));
                census.used =
                    census.used + u64::from(size.partitions) - before.map_or(0, |(size, _)| size.partitions.into());
            }
            // Whether the topic went with its resource is for the next list to say.
            None => census.sizes.get_mut(topic.topic_name()).into_iter().for_each(|(_, noted)| *noted = None),
        }
    }

    fn clusters(&self) -> MutexGuard<'_, HashMap<Key, Census>> {
        self.clusters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Census {
    fn is_newer(&self, cluster: &KafkaCluster, asked: Instant, age: Duration) -> bool {
        self.read
            .as_ref()
            .is_some_and(|(at, id)| asked.saturating_duration_since(*at) < age && cluster.cluster_id() == Some(id))
    }
}

fn recorded_size(topic: &Arc<KafkaTopic>) -> Option<Size> {
    let status = topic.status.as_ref()?;
    Some(Size { partitions: status.partitions?, replicas: status.replicas? })
}
