//! Carries out a [`Plan`], and reports how that went.

use std::time::Duration;

use jiff::Timestamp;
use kube::ResourceExt;
use kube::api::PropagationPolicy;
use tracing::{debug, info};

use super::layout::{self, CONTROLLER_LISTENER};
use super::links::Links;
use super::plan::{BUSY, Plan, Step, WAITING, Write};

use super::world::World;
use crate::api::cluster::KafkaClusterStatus;
use crate::api::status::{Condition, Reported, Truth, counted, listed};
use crate::api::{KafkaCluster, Key, Outcome, Reason, names};
use crate::k8s::apply::Applied;
use crate::k8s::{self, Cached, Context};
use crate::kafka::{self, Admin, Cause};
use crate::model::NodeId;
use crate::model::config::{Changes, ConfigResource};

const AVAILABLE: &str = "Available";

/// What came of a write or a step: whether it changed something, or why it failed.
type Done = Result<bool, Outcome>;

pub async fn act(context: &Context, links: &Links, world: &World, mut plan: Plan) -> k8s::Result<Duration> {
    let (mut changed, mut failures) = (false, Vec::new());
    for write in &plan.writes {
        match self::write(context, write).await {
            Ok(did_change) => changed |= did_change,
            Err(failure) => failures.push(failure),
        }
    }
    // Steps rely on what the writes secure, and the status is to say what has been read back.
    if changed {
        return Ok(Duration::ZERO);
    }
    let is_transient = |failure: &Outcome| matches!(failure, Outcome::Waiting(..));
    let (restarts, others): (Vec<_>, Vec<_>) = plan.steps.iter().partition(|step| matches!(step, Step::Restart { .. }));
    // A write that failed may be the one that shuts the disruption budget.
    let may_restart = !failures.iter().any(is_transient) && is_unchanged(context, world);
    for step in restarts.into_iter().filter(|_| may_restart).chain(others) {
        failures.extend(take(context, links, world, step).await.err());
    }
    if failures.iter().any(is_transient) {
        plan.next_pass = plan.next_pass.min(WAITING);
    } else if !failures.is_empty() && plan.status.restart.is_none() {
        // What was refused will be refused again.
        plan.next_pass = plan.next_pass.max(WAITING);
    }

    let next_pass = plan.next_pass;
    plan.findings.extend(failures);
    match report(context, &world.cluster, plan.status, plan.findings, plan.available, world.now).await {
        // The KafkaCluster has changed since it was read.
        Err(k8s::Error::Api(status))
            if matches!(status.code, 404 | 409 | 422) && !status.message.contains("is invalid") =>
        {
            debug!(cluster = %world.key, message = status.message, "the status was not written");
            Ok(BUSY)
        }
        other => other.map(|()| next_pass),
    }
}

/// Asking Kafka takes time. If the spec or a pod has changed meanwhile, restarts are for the next pass to decide.
fn is_unchanged(context: &Context, world: &World) -> bool {
    fn is_cached<K: Cached>(context: &Context, seen: &K) -> bool {
        context
            .cache::<K>()
            .get(&Key::of(seen))
            .is_some_and(|cached| cached.resource_version() == seen.resource_version())
    }
    is_cached(context, &world.cluster) && world.children.pods.values().all(|pod| is_cached(context, &*pod.object))
}

async fn write(context: &Context, write: &Write) -> Done {
    match write {
        Write::Secret(wanted) => apply(context, &**wanted).await,
        Write::ConfigMap(wanted) => apply(context, &**wanted).await,
        Write::Service(wanted) => apply(context, &**wanted).await,
        Write::NetworkPolicy(wanted) => apply(context, &**wanted).await,
        Write::DisruptionBudget(wanted) => apply(context, &**wanted).await,
        Write::StatefulSet(wanted) => apply(context, &**wanted).await,
        Write::ReplaceStatefulSet(live, _) if live.metadata.deletion_timestamp.is_some() => Ok(false),
        Write::ReplaceStatefulSet(live, interim) => match apply(context, &**interim).await? {
            true => Ok(true),
            false => {
                judge(&**live, context.delete(&**live, PropagationPolicy::Orphan).await.map(|()| Applied::Changed))
            }
        },
        Write::PatchStatefulSet(set, patch) => judge(&**set, context.merge(&**set, patch.clone()).await),
        Write::PatchPod(pod, patch) => judge(&**pod, context.merge(&**pod, patch.clone()).await),
        Write::PatchClaim(claim, patch) => judge(&**claim, context.merge(&**claim, patch.clone()).await),
        Write::GrowClaim { claim, patch, path } => match context.merge(&**claim, patch.clone()).await {
            Err(k8s::Error::Api(status)) if matches!(status.code, 403 | 422) => Err(Outcome::Stalled(
                Reason::StorageNotExpandable,
                format!("{path}: Kubernetes will not grow the claim, so set the size back: {}", status.message),
            )),
            other => judge(&**claim, other),
        },
    }
}

async fn apply<K: Cached>(context: &Context, wanted: &K) -> Done {
    judge(wanted, context.apply(wanted).await)
}

fn judge<K: Cached>(object: &K, result: k8s::Result<Applied>) -> Done {
    let name = format!("{} {}", K::kind(&()), object.name_any());
    match result {
        Ok(Applied::Unchanged) => Ok(false),
        Ok(Applied::Changed) => {
            debug!(namespace = object.namespace(), "wrote {name}");
            Ok(true)
        }
        Ok(Applied::Foreign) => Err(Outcome::Stalled(
            Reason::Conflict,
            format!(
                "{name} exists and is not this cluster's, so it is left alone. Delete it, or give the cluster another name"
            ),
        )),
        Err(k8s::Error::Api(status)) if matches!(status.code, 400 | 422) => {
            Err(Outcome::Stalled(Reason::InvalidSpec, format!("Kubernetes refuses {name}: {}", status.message)))
        }
        Err(k8s::Error::Api(status)) if status.code == 403 => Err(Outcome::Stalled(
            Reason::KubernetesError,
            format!("Kubernetes forbids writing {name}: {}", status.message),
        )),
        Err(error) => Err(Outcome::Waiting(Reason::KubernetesError, format!("cannot write {name}: {error}"))),
    }
}

async fn take(context: &Context, links: &Links, world: &World, step: &Step) -> Result<(), Outcome> {
    let cluster = &world.key;
    let absent = || Outcome::Waiting(Reason::KafkaUnavailable, "no node answers".into());
    let broker = |id: Option<NodeId>| id.and_then(|id| links.broker(id)).ok_or_else(absent);
    let any_broker = || broker(world.kafka.view.as_ref().map(|view| view.from));
    let leader = || {
        let id = world.kafka.quorum.as_ref()?.leader;
        Some((links.controller(id)?, world.children.pods.get(&id)?.inputs.cluster_id.as_str()))
    };

    // What was done, the field to blame if Kafka refuses it, and the result.
    let (what, field, result) = match step {
        Step::Restart { node, reason, warning } => {
            return restart(context, world, *node, reason, warning.as_deref()).await;
        }
        Step::AddVoter(replica) => {
            let (admin, cluster_id) = leader().ok_or_else(absent)?;
            let address = layout::address(cluster, replica.id, names::CONTROLLER_PORT);
            (
                format!("make node {} a voter", replica.id),
                None,
                admin.add_voter(cluster_id, replica, CONTROLLER_LISTENER, &address).await,
            )
        }
        Step::RemoveVoter(replica) => {
            let (admin, cluster_id) = leader().ok_or_else(absent)?;
            (
                format!("remove the lost disk of node {} from the voters", replica.id),
                None,
                admin.remove_voter(cluster_id, replica).await,
            )
        }
        Step::Configure(resource, changes) => {
            let admin = if let ConfigResource::Node(id) = resource { broker(Some(*id)) } else { any_broker() }?;
            (
                format!("change {}", listed(changes.keys())),
                Some("spec.config"),
                configure(admin, resource.clone(), changes.clone()).await,
            )
        }
        Step::ReloadListeners(id, settings) => {
            let changes = settings.iter().map(|(key, value)| (key.clone(), Some(value.clone()))).collect();
            let result = configure(broker(Some(*id))?, ConfigResource::Node(*id), changes).await;
            (format!("reload the certificates of node {id}"), None, result)
        }
        Step::ChangeMetadataVersion { from, to } => {
            let result = any_broker()?.change_metadata_version(*from, *to).await;
            ("change the metadata version".into(), Some("spec.metadataVersion"), result)
        }
        Step::RestoreLeaders(partitions) => {
            let result = any_broker()?.elect_preferred_leaders(partitions).await;
            (format!("restore the leaders of {}", counted(partitions.len() as u64, "partition")), None, result)
        }
    };
    match (result, field) {
        (Ok(()), _) => {
            info!(%cluster, "asked Kafka to {what}");
            Ok(())
        }
        (Err(kafka::Error::Rejected(rejection)), Some(field)) if rejection.cause == Cause::Invalid => {
            Err(Outcome::Stalled(Reason::RejectedByKafka, format!("{field}: Kafka refuses to {what}: {rejection}")))
        }
        (Err(error), _) => {
            info!(%cluster, %error, "cannot {what} yet");
            Err(Outcome::Waiting(Reason::KafkaUnavailable, format!("cannot {what}: {error}")))
        }
    }
}

async fn configure(admin: &Admin, resource: ConfigResource, changes: Changes) -> kafka::Result<()> {
    Ok(admin.alter_configs(None, &[(resource, changes)]).await?.into_values().collect::<Result<(), _>>()?)
}

async fn restart(
    context: &Context,
    world: &World,
    node: NodeId,
    reason: &str,
    warning: Option<&str>,
) -> Result<(), Outcome> {
    let Some(pod) = world.children.pods.get(&node).map(|pod| &*pod.object) else { return Ok(()) };
    judge(pod, context.delete(pod, PropagationPolicy::Background).await.map(|()| Applied::Changed))?;
    context
        .events
        .normal(&world.cluster, Reason::Restarting, &format!("restarting {} for {reason}", pod.name_any()))
        .await;
    if let Some(warning) = warning {
        context.events.warning(&world.cluster, Reason::NoSlack, warning).await;
    }
    Ok(())
}

/// Writes `status` with the conditions that follow from `findings`, and announces new warnings.
pub async fn report(
    context: &Context,
    cluster: &KafkaCluster,
    mut status: KafkaClusterStatus,
    findings: Vec<Outcome>,
    available: Result<(), (Reason, String)>,
    now: Timestamp,
) -> k8s::Result<()> {
    let outcome = outcome(findings, &status.warnings);
    let (truth, (reason, message)) = match available {
        Ok(()) => (Truth::True, (Reason::Serving, String::new())),
        Err(why) => (Truth::False, why),
    };
    let (generation, before) = (cluster.generation(), cluster.conditions());
    status.observed_generation = generation;
    status.conditions = outcome.conditions(generation, before, now);
    status.conditions.push(Condition::new(AVAILABLE, truth, reason, &message, generation, before, now));
    // The precondition makes the claim to a restart exclusive.
    context.claim_status(cluster, &status).await?;

    for warning in
        status.warnings.iter().filter(|new| cluster.status.as_ref().is_none_or(|old| !old.warnings.contains(new)))
    {
        context.events.warning(cluster, Reason::NeedsAttention, warning).await;
    }
    Ok(())
}

/// The worst finding. Every stall is named, since each needs a person.
fn outcome(findings: Vec<Outcome>, warnings: &[String]) -> Outcome {
    let mut stalls = Vec::new();
    for finding in &findings {
        if matches!(finding, Outcome::Stalled(..)) && !stalls.contains(&finding.message()) {
            stalls.push(finding.message());
        }
    }
    let stalls = stalls.join("; ");
    match findings.into_iter().fold(Outcome::Ready(warnings.join("; ")), Outcome::or_worse) {
        Outcome::Stalled(reason, _) => Outcome::Stalled(reason, stalls),
        other => other,
    }
}

pub async fn report_suspended(context: &Context, cluster: &KafkaCluster) -> k8s::Result<()> {
    let conditions = Outcome::Suspended.conditions(cluster.generation(), cluster.conditions(), Timestamp::now());
    let status = KafkaClusterStatus {
        observed_generation: cluster.generation(),
        conditions,
        ..cluster.status.clone().unwrap_or_default()
    };
    context.claim_status(cluster, &status).await
}
