//! Reads what the planner needs beyond the snapshot: topics' overrides, and the history of those that would grow.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use super::plan::Claim;
use crate::api::topic::Ordering;
use crate::kafka::{Link, Result};
use crate::model::config::{Changes, ConfigResource, Setting, Settings, Source, items};
use crate::model::{Topic, TopicId};

/// For this long after a write, a broker may still answer with what was there before.
const LAG: Duration = Duration::from_secs(2);
const CLEANUP_POLICY: &str = "cleanup.policy";

/// The overrides of each topic, as last read or written.
#[derive(Default)]
pub struct Overrides(HashMap<String, Known>);

struct Known {
    id: TopicId,
    settings: Settings,
    written_at: Option<Instant>,
}

impl Overrides {
    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Records changes that Kafka has acknowledged.
    pub fn acknowledge(&mut self, name: &str, id: TopicId, changes: Changes) {
        let before = self.0.remove(name).filter(|known| known.id == id);
        let mut settings = before.map(|known| known.settings).unwrap_or_default();
        for (key, value) in changes {
            match value {
                Some(value) => settings.insert(key, Setting::written(value)),
                None => settings.remove(&key),
            };
        }
        self.0.insert(name.into(), Known { id, settings, written_at: Some(Instant::now()) });
    }

    fn get(&self, name: &str, id: TopicId) -> Option<&Known> {
        self.0.get(name).filter(|known| known.id == id)
    }
}

/// Fills in `claims`. An edit to an owned topic is planned against remembered overrides, which a sweep reads again.
pub async fn observe<'a>(
    mut claims: Vec<Claim<'a>>,
    link: &Link,
    overrides: &mut Overrides,
    is_sweep: bool,
) -> Result<Vec<Claim<'a>>> {
    let unknown = claims.iter().filter(|claim| {
        claim.active().is_some_and(|(_, topic)| match overrides.get(claim.name, topic.id) {
            Some(known) if known.written_at.is_some_and(|at| at.elapsed() < LAG) => false,
            Some(_) => is_sweep || !claim.is_owned(),
            None => true,
        })
    });
    let unknown: Vec<_> = unknown.map(|claim| ConfigResource::Topic(claim.name.into())).collect();
    for (resource, settings) in link.admin.describe_configs(None, &unknown, |_, source| source == Source::Topic).await?
    {
        let ConfigResource::Topic(name) = resource else { continue };
        match (settings, link.snapshot.topic(&name)) {
            (Ok(settings), Some(topic)) => overrides.0.insert(name, Known { id: topic.id, settings, written_at: None }),
            _ => overrides.0.remove(&name),
        };
    }

    for claim in &mut claims {
        let Some((resource, topic)) = claim.active() else {
            // Nothing keeps them current while the resource is suspended.
            overrides.forget(claim.name);
            continue;
        };
        let grows = resource.spec.partitions > Some(topic.partition_count());
        let keys_at_risk = match resource.spec.ordering {
            Some(Ordering::None) => Some(false),
            _ if !grows => None,
            Some(Ordering::Key) => has_had_records(link, claim.name, topic).await,
            None => match is_compacted(link, claim.name, resource.spec.config.get(CLEANUP_POLICY)).await {
                Some(true) => has_had_records(link, claim.name, topic).await,
                other => other,
            },
        };
        claim.overrides = overrides.get(claim.name, topic.id).map(|known| known.settings.clone());
        claim.keys_at_risk = keys_at_risk;
    }
    Ok(claims)
}

/// Whether the topic is compacted, by its own setting or the cluster's, or will be under `wanted`.
async fn is_compacted(link: &Link, name: &str, wanted: Option<String>) -> Option<bool> {
    let resource = [ConfigResource::Topic(name.into())];
    let mut described = link.admin.describe_configs(None, &resource, |key, _| key == CLEANUP_POLICY).await.ok()?;
    let current = described.pop_first()?.1.ok()?.remove(CLEANUP_POLICY)?.value;
    Some(current.iter().chain(&wanted).any(|policy| items(policy).contains(&"compact")))
}

/// `None` if a leader could not be asked.
async fn has_had_records(link: &Link, name: &str, topic: &Topic) -> Option<bool> {
    let mut by_leader = BTreeMap::<_, Vec<_>>::new();
    for (partition, index) in topic.partitions.iter().zip(0..) {
        by_leader.entry(partition.leader?).or_default().push(index);
    }
    for (leader, partitions) in by_leader {
        let address = &link.snapshot.brokers().get(&leader)?.address;
        if link.admin.has_had_records(address, name, &partitions).await.ok()? {
            return Some(true);
        }
    }
    Some(false)
}
