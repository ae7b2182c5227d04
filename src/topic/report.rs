//! Tells Kubernetes how a batch ended.

use jiff::Timestamp;
use tracing::warn;

use super::plan::{Decision, Finalizer};
use crate::api::status::Reported;
use crate::api::topic::{KafkaTopicStatus, Moves};
use crate::api::{Key, Outcome, Reason};
use crate::k8s::{self, Context, concurrently};
use crate::placement::Snapshot;

/// Returns the names that must be tried again.
pub async fn report(context: &Context, decisions: Vec<Decision>, snapshot: Option<&Snapshot>) -> Vec<String> {
    let now = Timestamp::now();
    let failed = concurrently(decisions, async |decision| {
        let written = write(context, &decision, status(&decision, snapshot, now)).await;
        if let Err(error) = &written {
            warn!(topic = %Key::of(&*decision.resource), %error, "cannot update the resource");
        }
        let is_transient = decision.outcome.as_ref().is_some_and(Outcome::is_transient);
        (written.is_err() || is_transient).then(|| decision.resource.topic_name().to_owned())
    });
    failed.await.into_iter().flatten().collect()
}

async fn write(context: &Context, decision: &Decision, status: Option<KafkaTopicStatus>) -> k8s::Result<()> {
    let resource = &*decision.resource;
    if let Some((reason, note)) = &decision.warning {
        context.events.warning(resource, reason, note).await;
    }
    // First, because it needs the resource to be as it was read.
    let released = match decision.finalizer {
        Finalizer::Release => context.set_finalizer(resource, false).await,
        Finalizer::Hold | Finalizer::Leave => Ok(()),
    };
    if let Some(status) = status {
        context.write_status(resource, &status).await?;
    }
    released
}

pub fn status(decision: &Decision, snapshot: Option<&Snapshot>, now: Timestamp) -> Option<KafkaTopicStatus> {
    let (resource, outcome) = (&decision.resource, decision.outcome.as_ref()?);
    let mut status = KafkaTopicStatus {
        observed_generation: resource.generation(),
        conditions: outcome.conditions(resource.generation(), resource.conditions(), now),
        ..resource.status.clone().unwrap_or_default()
    };
    if let Some(topic) = snapshot.filter(|_| decision.owns).and_then(|snapshot| snapshot.topic(resource.topic_name())) {
        status.topic_id = Some(topic.id.to_string());
        status.partitions = Some(topic.partition_count());
        status.replicas = Some(topic.factor());
        status.moves = decision.factor.map(|factor| Moves { partitions_left: topic.partitions_without(factor) });
    } else if outcome.reason() == Reason::Conflict {
        status = KafkaTopicStatus { topic_id: None, partitions: None, replicas: None, moves: None, ..status };
    }
    Some(status)
}
