//! Makes a topic follow the spec of the resource that holds it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Claim, Decision, Step};
use crate::api::status::{counted, listed};
use crate::api::{KafkaCluster, KafkaTopic, Outcome, Reason};
use crate::model::config::{MIN_ISR, Settings, changes};
use crate::model::{NodeId, Partition, Topic};
use crate::placement::limit::{Budget, Growth, Verdict, judge_tenant};
use crate::placement::{Load, Snapshot, assign, refactor, spelling};
use crate::topic::validate;

fn invalid(message: String) -> Outcome {
    Outcome::Stalled(Reason::InvalidSpec, message)
}

/// Plans one topic after another, each against the room that those before it have left.
pub struct Planner<'a> {
    cluster: &'a KafkaCluster,
    snapshot: &'a Snapshot,
    budget: Budget,
    load: Load,
    /// The topics that this batch creates, since Kafka checks a name only against those that exist.
    spellings: HashMap<String, String>,
    /// The partitions of each tenant that has asked for more.
    tenants: HashMap<&'a str, u64>,
}

impl<'a> Planner<'a> {
    pub fn new(cluster: &'a KafkaCluster, snapshot: &'a Snapshot) -> Self {
        let (budget, load) = (Budget::new(cluster, snapshot.used()), snapshot.load().clone());
        Self { cluster, snapshot, budget, load, spellings: HashMap::new(), tenants: HashMap::new() }
    }

    pub fn follow(&mut self, resource: Arc<KafkaTopic>, claim: &Claim) -> Decision {
        let mut decision = Decision::new(resource.clone(), Some(Outcome::ready()));
        let result = match (validate::name(&resource), claim.topic) {
            _ if resource.spec.suspend => Err(Outcome::Suspended),
            (Err(message), _) => Err(invalid(message)),
            (Ok(()), None) => self.create(&mut decision, claim.name),
            (Ok(()), Some(topic)) => self.update(&mut decision, claim, topic),
        };
        let access =
            validate::access(&resource, self.cluster).map_err(|why| Outcome::Stalled(Reason::NotPermitted, why));
        [result, access].into_iter().filter_map(Result::err).for_each(|outcome| decision.tell(outcome));
        decision
    }

    fn create(&mut self, decision: &mut Decision, name: &str) -> Result<(), Outcome> {
        let resource = decision.resource.clone();
        let config = validate::config(&resource).map_err(invalid)?;
        // A topic that vanished comes back in its old shape, so that keys go where they went.
        let before = resource.status.as_ref();
        let to = resource.spec.partitions.or(before.and_then(|status| status.partitions));
        let replicas = resource.spec.replicas.or(before.and_then(|status| status.replicas));
        let to = to.unwrap_or(self.cluster.default_partitions());
        let replicas = replicas.unwrap_or(self.cluster.default_replicas());
        validate::replicas(replicas, self.budget.brokers).map_err(invalid)?;

        let spelling = spelling(name);
        if let Some(other) = spelling.as_ref().and_then(|key| self.snapshot.spelt(key).or(self.spellings.get(key))) {
            let message = format!(
                "spec.topicName: {name:?} collides with topic {other:?}, because Kafka takes \".\" and \"_\" for the \
                 same. Choose another name."
            );
            return Err(Outcome::Stalled(Reason::Conflict, message));
        }
        let assignment = self.place(decision, Growth { topic: name, from: 0, to, replicas })?;
        self.spellings.extend(spelling.map(|spelling| (spelling, name.into())));
        decision.own();
        decision.steps.push(Step::Create { assignment, config });
        decision.warning = resource.recorded_id().map(|id| {
            (
                Reason::TopicRecreated,
                format!("topic {name:?} with id {id} was gone from Kafka, and was created again, empty"),
            )
        });
        Ok(())
    }

    /// Settings, partitions and replicas are judged apart, so that one refused field holds up no other.
    fn update(&mut self, decision: &mut Decision, claim: &Claim, topic: &Topic) -> Result<(), Outcome> {
        let resource = decision.resource.clone();
        let unread = || Outcome::Waiting(Reason::KafkaUnavailable, "Kafka has not yet described the topic".into());
        let wanted = validate::config(&resource).map_err(invalid);
        let both = wanted.and_then(|wanted| Ok((claim.overrides.as_ref().ok_or_else(unread)?, wanted)));
        if !claim.is_owned() {
            let (overrides, wanted) = both.as_ref().map_err(Outcome::clone)?;
            adoptable(claim.name, overrides, wanted)?;
        }
        decision.own();
        let min_isr = self.min_isr_while_copying(&resource, topic).map(|min_isr| min_isr.to_string());
        match both {
            Ok((overrides, mut wanted)) => {
                wanted.extend(min_isr.clone().map(|min_isr| (MIN_ISR.into(), min_isr)));
                let changes = changes(overrides, &wanted);
                decision.steps.extend((!changes.is_empty()).then_some(Step::Configure(changes)));
            }
            Err(outcome) => decision.tell(outcome),
        }
        let in_force = claim.overrides.as_ref().and_then(|overrides| overrides.get(MIN_ISR));
        decision.may_move = min_isr.is_none_or(|min_isr| in_force.is_some_and(|setting| setting.is(&min_isr)));
        let results = [self.grow(decision, claim, topic), self.replicate(decision, topic)];
        results.into_iter().filter_map(Result::err).for_each(|outcome| decision.tell(outcome));
        Ok(())
    }

    /// Kafka holds a partition to the lower of min ISR and its number of replicas, and counts those still being copied.
    /// So going from one replica to three under a min ISR of two would stop `acks=all` writes until a copy is done.
    /// This is the min ISR that keeps the topic as it was meanwhile.
    fn min_isr_while_copying(&self, resource: &KafkaTopic, topic: &Topic) -> Option<u32> {
        let wanted = resource.spec.replicas.map(|factor| if factor <= self.budget.brokers { factor } else { 0 })?;
        let rising = topic.partitions.iter().filter(|one| wanted.max(one.replicas.len() as u32) > one.factor());
        rising.map(Partition::factor).min().filter(|factor| *factor < validate::min_isr(resource, self.cluster))
    }

    fn grow(&mut self, decision: &mut Decision, claim: &Claim, topic: &Topic) -> Result<(), Outcome> {
        let (from, replicas) = (topic.partition_count(), topic.factor());
        let Some(to) = decision.resource.spec.partitions.filter(|to| *to != from) else { return Ok(()) };
        if to < from {
            return validate::partitions(from, to).map_err(invalid);
        }
        match claim.keys_at_risk {
            Some(false) => {}
            Some(true) => {
                let message = format!(
                    "spec.partitions: going from {from} to {to} would send existing keys to other partitions, and the \
                     topic has had records. \
                     Use {from}, or set spec.ordering to None to allow it."
                );
                return Err(Outcome::Stalled(Reason::OrderingAtRisk, message));
            }
            None => {
                let message = "cannot yet tell whether more partitions would break the order of keys";
                return Err(Outcome::Waiting(Reason::KafkaUnavailable, message.into()));
            }
        }
        // Kafka adds only partitions that have as many replicas as the others.
        if topic.partitions.iter().any(|partition| partition.moving_from.is_some() || !partition.has_factor(replicas)) {
            let message = "partitions are added once no replica is moving and all have the same replication factor";
            return Err(Outcome::Waiting(Reason::MovingReplicas, message.into()));
        }
        let assignment = self.place(decision, Growth { topic: claim.name, from, to, replicas })?;
        decision.steps.push(Step::Grow(assignment));
        Ok(())
    }

    fn replicate(&mut self, decision: &mut Decision, topic: &Topic) -> Result<(), Outcome> {
        let Some(factor) = decision.resource.spec.replicas.filter(|factor| topic.partitions_without(*factor) > 0)
        else {
            return Ok(());
        };
        validate::replicas(factor, self.budget.brokers).map_err(invalid)?;
        decision.factor = Some(factor);
        let left = counted(topic.partitions_without(factor), "partition");
        let wanted = counted(factor, "replica");
        Err(match refactor(&mut self.load.clone(), self.budget.rule, topic, factor) {
            Ok(_) => Outcome::Waiting(Reason::MovingReplicas, format!("moving to {wanted}: {left} left")),
            Err(no_room) => {
                decision.lacks_room = true;
                Outcome::Waiting(Reason::BrokerFull, format!("{left} must move to {wanted}, but {no_room}"))
            }
        })
    }

    /// Takes room for `growth` from the budget and the brokers. The budget comes first, so a huge number costs nothing.
    fn place(&mut self, decision: &mut Decision, growth: Growth) -> Result<Vec<Vec<NodeId>>, Outcome> {
        let resource = decision.resource.clone();
        let mut refuse = |outcome| {
            decision.lacks_room = true;
            outcome
        };
        let over = |message| Outcome::Stalled(Reason::PartitionLimitExceeded, message);
        let mut used_by_tenant = None;
        if let Ok(Some(tenant)) = resource.tenant(self.cluster) {
            let used =
                self.tenants.entry(&tenant.namespace).or_insert_with(|| self.snapshot.used_under(&tenant.prefixes));
            judge_tenant(tenant, *used, growth).map_err(|message| refuse(over(message)))?;
            used_by_tenant = Some(used);
        }
        if let Verdict::Refused(message) = self.budget.judge_growth(growth) {
            return Err(refuse(over(message)));
        }
        validate::partitions(growth.from, growth.to).map_err(invalid)?;
        let assignment =
            assign(&mut self.load, self.budget.rule, growth.to - growth.from, growth.replicas).map_err(|no_room| {
                refuse(Outcome::Waiting(Reason::BrokerFull, format!("{}, but {no_room}", growth.needs())))
            })?;
        used_by_tenant.into_iter().chain([&mut self.budget.used]).for_each(|used| *used += growth.added());
        Ok(assignment)
    }
}

/// Adoption must drop no override: a lost `retention.ms: -1` deletes data.
fn adoptable(name: &str, overrides: &Settings, wanted: &BTreeMap<String, String>) -> Result<(), Outcome> {
    let changes = changes(overrides, wanted);
    let dropped: Vec<_> = overrides
        .iter()
        .filter(|(key, _)| changes.get(*key) == Some(&None))
        .map(|(key, setting)| format!("{key}={}", setting.value.as_deref().unwrap_or_default()))
        .collect();
    if dropped.is_empty() {
        return Ok(());
    }
    let message = format!(
        "topic {name:?} exists with settings that spec.config does not list: {}. Add them to spec.config to adopt it; \
         they can be removed afterwards.",
        listed(dropped)
    );
    Err(Outcome::Stalled(Reason::AdoptionMismatch, message))
}
