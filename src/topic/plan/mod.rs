//! Decides, for a batch of topic names, which resource holds each, and what becomes of the others.

mod spec;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::spec::Planner;
use crate::api::status::Reported;
use crate::api::{KafkaCluster, KafkaTopic, Key, Outcome, Reason, labels};
use crate::model::config::{Changes, Settings};
use crate::model::{NodeId, Topic, TopicId};
use crate::placement::Snapshot;

/// All that is known about one topic name.
pub struct Claim<'a> {
    pub name: &'a str,
    /// Oldest first.
    pub claimants: Vec<Arc<KafkaTopic>>,
    pub holder: Option<Arc<KafkaTopic>>,
    pub topic: Option<&'a Topic>,
    /// `None` if they could not be read.
    pub overrides: Option<Settings>,
    /// Whether more partitions would break an order that the spec asks to keep. `None` if unknown.
    pub keys_at_risk: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Create {
        assignment: Vec<Vec<NodeId>>,
        config: BTreeMap<String, String>,
    },
    Configure(Changes),
    /// The replicas of the added partitions.
    Grow(Vec<Vec<NodeId>>),
    Delete(TopicId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finalizer {
    /// Add it before any step.
    Hold,
    /// Remove it after every step.
    Release,
    Leave,
}

/// What happens to one resource.
#[derive(Clone, Debug)]
pub struct Decision {
    pub resource: Arc<KafkaTopic>,
    pub finalizer: Finalizer,
    pub steps: Vec<Step>,
    /// How it ends if the steps work. `None` leaves the status as it is.
    pub outcome: Option<Outcome>,
    /// Its status records the topic's id.
    pub owns: bool,
    /// The replication factor that replicas must move to reach.
    pub factor: Option<u32>,
    /// The settings that the moves need are in force.
    pub may_move: bool,
    pub lacks_room: bool,
    pub warning: Option<(Reason, String)>,
}

impl<'a> Claim<'a> {
    pub fn new(name: &'a str, claimants: Vec<Arc<KafkaTopic>>, cluster: &KafkaCluster, snapshot: &'a Snapshot) -> Self {
        let topic = snapshot.topic(name);
        Self {
            name,
            holder: holder(&claimants, cluster, topic).cloned(),
            claimants,
            topic,
            overrides: None,
            keys_at_risk: None,
        }
    }

    /// The resource whose spec is to be applied to a topic that exists, and that topic.
    pub fn active(&self) -> Option<(&KafkaTopic, &'a Topic)> {
        Some((self.holder.as_deref().filter(|holder| !holder.spec.suspend)?, self.topic?))
    }

    pub fn is_owned(&self) -> bool {
        self.holder.as_ref().is_some_and(|holder| records(holder, self.topic))
    }
}

impl Decision {
    fn new(resource: Arc<KafkaTopic>, outcome: Option<Outcome>) -> Self {
        let finalizer = if resource.deletes_topic() { Finalizer::Leave } else { Finalizer::Release };
        Self {
            resource,
            finalizer,
            steps: Vec::new(),
            outcome,
            owns: false,
            factor: None,
            may_move: false,
            lacks_room: false,
            warning: None,
        }
    }

    /// Lets a resource that is being deleted go.
    fn release(resource: Arc<KafkaTopic>) -> Self {
        Self { finalizer: Finalizer::Release, ..Self::new(resource, None) }
    }

    fn own(&mut self) {
        self.owns = true;
        if self.resource.deletes_topic() {
            self.finalizer = Finalizer::Hold;
        }
    }

    /// Reports `outcome`, unless there is worse to report.
    pub fn tell(&mut self, outcome: Outcome) {
        self.outcome = Some(self.outcome.take().unwrap_or(Outcome::ready()).or_worse(outcome));
    }
}

/// Orders resources, oldest first.
pub fn age(resource: &KafkaTopic) -> impl Ord {
    let metadata = &resource.metadata;
    (&metadata.creation_timestamp, &metadata.namespace, &metadata.name)
}

fn records(resource: &KafkaTopic, topic: Option<&Topic>) -> bool {
    topic.is_some_and(|topic| resource.recorded_id().is_some_and(|id| id == topic.id.to_string()))
}

/// The claimant that the topic follows: its owner, else one that owned a topic of this name, else the oldest.
pub fn holder<'a>(
    claimants: &'a [Arc<KafkaTopic>],
    cluster: &KafkaCluster,
    topic: Option<&Topic>,
) -> Option<&'a Arc<KafkaTopic>> {
    let staying =
        claimants.iter().filter(|claimant| !labels::is_deleting(&***claimant) && claimant.tenant(cluster).is_ok());
    staying.min_by_key(|claimant| (!records(claimant, topic), claimant.recorded_id().is_none()))
}

pub fn plan(mut claims: Vec<Claim>, cluster: &KafkaCluster, snapshot: &Snapshot) -> Vec<Decision> {
    // Room goes to the oldest first.
    claims.sort_by(|a, b| a.holder.as_deref().map(age).cmp(&b.holder.as_deref().map(age)));
    let mut planner = Planner::new(cluster, snapshot);
    let mut decisions = Vec::new();
    for claim in &claims {
        for resource in &claim.claimants {
            let stalled = |reason, message| Decision::new(resource.clone(), Some(Outcome::Stalled(reason, message)));
            let is_deleting = labels::is_deleting(&**resource);
            decisions.push(match (resource.tenant(cluster), &claim.holder) {
                (Err(_), _) if is_deleting => Decision::release(resource.clone()),
                (Err(message), _) => stalled(Reason::NotPermitted, message),
                _ if is_deleting => deletion(resource.clone(), claim),
                (Ok(_), Some(holder)) if !Arc::ptr_eq(holder, resource) => {
                    let (name, holder) = (claim.name, described(holder, resource));
                    stalled(
                        Reason::Conflict,
                        format!(
                            "topic {name:?} belongs to {holder}. Delete one of the two resources; the topic stays."
                        ),
                    )
                }
                (Ok(_), _) => planner.follow(resource.clone(), claim),
            });
        }
    }
    decisions
}

/// What can be decided with no word from Kafka. What was Ready stays so through an outage.
pub fn without_kafka(resource: Arc<KafkaTopic>, why: &Outcome) -> Decision {
    let is_outage = why.reason() == Reason::KafkaUnavailable;
    let mut decision = Decision::new(resource.clone(), Some(why.clone()));
    if labels::is_deleting(&*resource) {
        if why.reason() == Reason::ClusterNotFound || !would_delete(&resource) {
            decision = Decision::release(resource);
        }
    } else if resource.spec.suspend {
        decision.outcome = Some(Outcome::Suspended);
    } else if is_outage && resource.is_ready() {
        decision.outcome = None;
    }
    decision
}

fn would_delete(resource: &KafkaTopic) -> bool {
    resource.deletes_topic()
        && labels::has_finalizer(resource)
        && !resource.spec.suspend
        && resource.recorded_id().is_some()
}

fn deletion(resource: Arc<KafkaTopic>, claim: &Claim) -> Decision {
    let mut decision = Decision::release(resource.clone());
    if let Some(topic) = claim.topic.filter(|topic| would_delete(&resource) && records(&resource, Some(topic))) {
        match &claim.holder {
            None => decision.steps.push(Step::Delete(topic.id)),
            Some(other) => {
                let note =
                    format!("topic {:?} is kept, because {} names it too", claim.name, described(other, &resource));
                decision.warning = Some((Reason::TopicRetained, note));
            }
        }
    }
    decision
}

/// Names `other` to the owner of `reader`. A tenant learns nothing of other namespaces.
fn described(other: &KafkaTopic, reader: &KafkaTopic) -> String {
    let (other, namespace) = (Key::of(other), Key::of(reader).namespace);
    if namespace == other.namespace || namespace == reader.cluster().namespace {
        format!("KafkaTopic {other}")
    } else {
        "a KafkaTopic in another namespace".into()
    }
}
