//! Carries out a batch's steps, with one Kafka request for each kind of step, and records what Kafka acknowledges.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Instant;

use tracing::info;

use super::observe::Overrides;
use super::plan::{Decision, Finalizer, Step};
use crate::api::status::{counted, listed};
use crate::api::{Outcome, Reason, labels};
use crate::k8s::{Context, concurrently};
use crate::kafka::{self, Cause, Link, NewPartitions, NewTopic, Rejection};
use crate::model::config::ConfigResource;
use crate::model::{Partition, Topic};

/// A step that fails changes its decision. Returns whether room that was planned for went unused.
pub async fn act(context: &Context, decisions: &mut [Decision], link: &mut Link, overrides: &mut Overrides) -> bool {
    let takes_room = |step: &Step| matches!(step, Step::Create { .. } | Step::Grow(_));
    let mut room_was_wasted = false;

    let unheld =
        decisions.iter_mut().filter(|one| one.finalizer == Finalizer::Hold && !labels::has_finalizer(&*one.resource));
    concurrently(unheld, async |decision| {
        if let Err(error) = context.set_finalizer(&*decision.resource, true).await {
            decision.steps.clear();
            decision.warning = None;
            decision.outcome =
                Some(Outcome::Waiting(Reason::KubernetesError, format!("cannot add the finalizer: {error}")));
        }
    })
    .await;

    let (mut create, mut configure, mut grow, mut delete) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for decision in decisions.iter() {
        let name = decision.resource.topic_name();
        for step in &decision.steps {
            match step {
                Step::Create { assignment, config } => create.push(NewTopic { name, assignment, config }),
                Step::Configure(changes) => configure.push((ConfigResource::Topic(name.into()), changes.clone())),
                Step::Grow(assignment) => {
                    let total = link.snapshot.topic(name).map_or(0, Topic::partition_count) + assignment.len() as u32;
                    grow.push(NewPartitions { name, total, assignment });
                }
                Step::Delete(id) => delete.push(*id),
            }
        }
    }
    let deleted = link.admin.delete_topics(&delete).await;
    let created = link.admin.create_topics(&create).await;
    let configured = link.admin.alter_configs(None, &configure).await.map(HashMap::from_iter);
    let grown = link.admin.add_partitions(&grow).await;

    let now = Instant::now();
    for decision in decisions {
        let resource = decision.resource.clone();
        let name = resource.topic_name();
        for step in std::mem::take(&mut decision.steps) {
            let (takes_room, creates) = (takes_room(&step), matches!(step, Step::Create { .. }));
            let (existing, done) = (link.snapshot.topic(name), described(&step));
            let result = match step {
                Step::Create { assignment, config } => answer(&created, name).map(|id| {
                    overrides.acknowledge(
                        name,
                        id,
                        config.into_iter().map(|(key, value)| (key, Some(value))).collect(),
                    );
                    let partitions = assignment.into_iter().map(Partition::new).collect();
                    link.snapshot.acknowledge(name, Some(Topic { id, partitions }), now);
                }),
                Step::Configure(changes) => answer(&configured, &ConfigResource::Topic(name.into())).map(|()| {
                    existing.into_iter().for_each(|topic| overrides.acknowledge(name, topic.id, changes.clone()))
                }),
                Step::Grow(assignment) => {
                    let mut topic = existing.cloned();
                    answer(&grown, name).map(|()| {
                        topic
                            .iter_mut()
                            .for_each(|topic| topic.partitions.extend(assignment.iter().cloned().map(Partition::new)));
                        link.snapshot.acknowledge(name, topic, now);
                    })
                }
                Step::Delete(id) => match answer(&deleted, &id) {
                    Err(rejection) if rejection.cause != Cause::NotFound => Err(rejection),
                    _ => {
                        link.snapshot.acknowledge(name, None, now);
                        Ok(())
                    }
                },
            };
            let Err(rejection) = result else {
                info!(cluster = %resource.cluster(), topic = name, "{done}");
                continue;
            };
            room_was_wasted |= takes_room && rejection.cause == Cause::Invalid;
            if rejection.cause != Cause::Invalid {
                // The snapshot was wrong, or the write may have been made all the same.
                link.expire();
                overrides.forget(name);
            }
            fail(decision, rejection, creates);
        }
    }
    room_was_wasted
}

fn described(step: &Step) -> String {
    let partitions = |assignment: &[_]| counted(assignment.len() as u64, "partition");
    match step {
        Step::Create { assignment, .. } => format!("created the topic with {}", partitions(assignment)),
        Step::Configure(changes) => format!("changed {}", listed(changes.keys())),
        Step::Grow(assignment) => format!("added {}", partitions(assignment)),
        Step::Delete(id) => format!("deleted the topic with id {id}"),
    }
}

/// Kafka's answer about one item of a request.
fn answer<K, Q, T>(answers: &kafka::Result<HashMap<K, Result<T, Rejection>>>, key: &Q) -> Result<T, Rejection>
where
    K: std::borrow::Borrow<Q> + Eq + Hash,
    Q: Eq + Hash + ?Sized,
    T: Clone,
{
    match answers {
        Ok(answers) => answers.get(key).cloned().unwrap_or_else(|| Err(Rejection::transient("Kafka gave no answer"))),
        Err(error) => Err(Rejection::transient(&error.to_string())),
    }
}

fn fail(decision: &mut Decision, rejection: Rejection, creates: bool) {
    if creates {
        (decision.owns, decision.warning) = (false, None);
    }
    if labels::is_deleting(&*decision.resource) {
        decision.finalizer = Finalizer::Leave;
    }
    let Rejection { cause, message } = rejection;
    decision.tell(match cause {
        Cause::Invalid if labels::is_deleting(&*decision.resource) => Outcome::Stalled(
            Reason::RejectedByKafka,
            format!("Kafka refused to delete the topic: {message} Set spec.deletionPolicy to Retain to keep it."),
        ),
        Cause::Invalid => {
            Outcome::Stalled(Reason::RejectedByKafka, format!("spec.config: Kafka refused it: {message}"))
        }
        _ => Outcome::Waiting(Reason::KafkaUnavailable, message),
    });
}
