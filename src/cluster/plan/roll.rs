//! Restarts the nodes whose inputs have changed, and keeps evictions from adding to them.
//!
//! A broken node is replaced at once, so that a fix always lands. One that runs is first claimed in the status, which
//! shuts the disruption budget, and goes in a later pass if Kafka says that it is safe. The claim holds until it is
//! back in sync.

use std::collections::BTreeSet;

use super::health::Node;
use super::{BUSY, Plan, Step, Write, settings};
use crate::api::Reason;
use crate::api::cluster::{NodeState, RestartStatus};
use crate::api::status::listed;
use crate::cluster::layout::Group;
use crate::cluster::pod::{NodePod, Phase};
use crate::cluster::render::{self, Desired};
use crate::cluster::world::{Template, World};
use crate::model::NodeId;
use crate::placement::internal;

/// Kafka gives up after a minute without the quorum. A node that has done neither in this many seconds hangs.
const HUNG_SECONDS: i64 = 90;

/// A node whose pod differs from its template.
struct Outdated<'a> {
    node: &'a Node<'a>,
    pod: &'a NodePod,
    reason: String,
    is_broken: bool,
}

/// Whether a node may stop now.
enum Safety {
    /// With a warning, if that interrupts what has no slack.
    Safe(Option<String>),
    Wait(String),
}

pub fn plan(world: &World, desired: &Desired, nodes: &[Node], plan: &mut Plan) {
    let claim = world.status().and_then(|status| status.restart.as_ref());
    let is_calm = claim.is_none() && nodes.iter().all(|node| node.describe().is_none() || node.is_newcomer);
    plan.writes.push(Write::DisruptionBudget(render::disruption_budget(&world.cluster, is_calm.into()).into()));

    if let Some(group) = desired.groups.keys().find(|group| world.children.settled_template(**group).is_none()) {
        let reason = if desired.record.formed { Reason::Reconfiguring } else { Reason::Forming };
        return plan.wait(reason, format!("waiting for the StatefulSet of the {}s", group.name()));
    }
    let outdated: Vec<_> = nodes.iter().filter_map(|node| outdated(world, nodes, node)).collect();
    let broken: Vec<_> =
        outdated.iter().filter(|it| it.is_broken && !has_bad_template(it.node, nodes, &outdated)).collect();
    if !broken.is_empty() {
        let restart = |it: &&Outdated| Step::Restart { node: it.node.id, reason: it.reason.clone(), warning: None };
        plan.steps.extend(broken.iter().map(restart));
        return plan.wait(
            Reason::Restarting,
            format!("replacing {}, which cannot run", listed(broken.iter().map(|it| &it.node.name))),
        );
    }

    let mut candidates: Vec<_> = outdated.iter().filter(|it| is_candidate(world, it)).collect();
    if let Some((claim, node)) =
        claim.and_then(|claim| Some((claim, nodes.iter().find(|node| node.id.0 == claim.node)?)))
        && node.pod.is_none_or(|pod| pod.uid != claim.pod_uid || pod.phase == Phase::Terminating)
        && !candidates.iter().any(|it| it.node.id == node.id)
    {
        if let Some(waiting_for) = node.describe() {
            return announce(RestartStatus { waiting_for: Some(waiting_for), ..claim.clone() }, node, plan);
        }
        plan.steps.extend(restore_leaders(world, node.id));
    }

    // Those that serve least go first, and the quorum's leader last.
    let leader = world.kafka.quorum.as_ref().map(|quorum| quorum.leader);
    candidates.sort_by_key(|Outdated { node, .. }| {
        (node.is_ready(), node.lagging == 0, node.is_voter, Some(node.id) == leader)
    });
    let judged: Vec<_> = candidates.iter().map(|it| (*it, safety(world, nodes, it.node))).collect();
    let Some((next, safety)) = judged.iter().find(|(_, safety)| matches!(safety, Safety::Safe(_))).or(judged.first())
    else {
        plan.status.restart = None;
        if let Some(it) = outdated.first() {
            plan.wait(
                Reason::Restarting,
                format!("{} will restart for {} once it has started", it.node.name, it.reason),
            );
        }
        return;
    };

    let mut restart = RestartStatus {
        node: next.node.id.0,
        pod_uid: next.pod.uid.clone(),
        reason: next.reason.clone(),
        waiting_for: None,
    };
    match safety {
        Safety::Wait(blocker) => restart.waiting_for = Some(blocker.clone()),
        Safety::Safe(warning) => {
            let is_checked = world.kafka.min_isr.is_some() || !next.node.is_broker();
            if is_checked && claim.is_some_and(|claim| claim.pod_uid == restart.pod_uid) {
                plan.steps.push(Step::Restart {
                    node: next.node.id,
                    reason: next.reason.clone(),
                    warning: warning.clone(),
                });
            }
            plan.hurry(BUSY);
        }
    }
    announce(restart, next.node, plan);
}

fn announce(restart: RestartStatus, node: &Node, plan: &mut Plan) {
    let waiting = restart.waiting_for.as_ref().map(|what| format!("; waiting for {what}")).unwrap_or_default();
    plan.wait(Reason::Restarting, format!("restarting {} for {}{waiting}", node.name, restart.reason));
    plan.status.restart = Some(restart);
}

fn outdated<'a>(world: &World, nodes: &[Node], node: &'a Node<'a>) -> Option<Outdated<'a>> {
    let pod = node.pod.filter(|pod| pod.phase != Phase::Terminating)?;
    let template = world.children.template(Group::of(node.id))?;
    let is_broken = is_broken(world, nodes, node, pod, &template);
    let (has, wants) = (&pod.inputs, &template.inputs);
    // A live change never reaches a node that cannot start.
    let keys: Vec<_> = settings::differing(&has.settings, &wants.settings)
        .filter(|key| is_broken || settings::takes_restart(world, key, wants.settings.get(*key)))
        .collect();
    let is_due = pod.credentials.validity != template.credentials.validity
        && !pod.credentials.validity.is_fresh(world.now, world.cluster.lifetimes().node);

    let reasons = [
        (has.version != wants.version, format!("Kafka {}", wants.version)),
        (!keys.is_empty(), format!("a change to {}", listed(&keys))),
        (has.listeners != wants.listeners, "a change to its listeners".into()),
        (has.super_users != wants.super_users, "a change to the super users".into()),
        (has.pod != wants.pod, "a change to its pod".into()),
        (
            has.controllers.contains(&node.id) != wants.controllers.contains(&node.id),
            "its new role as a controller".into(),
        ),
        (!pod.credentials.is_like(&template.credentials), "a change to the cluster CA".into()),
        (is_due, "a renewed certificate".into()),
        (wants.restart.is_some() && has.restart != wants.restart, "a request by annotation".into()),
    ];
    let (_, reason) = reasons.into_iter().find(|(applies, _)| *applies)?;
    Some(Outdated { node, pod, reason, is_broken })
}

/// Whether a node is of no use as it is, so that stopping it takes nothing away.
fn is_broken(world: &World, nodes: &[Node], node: &Node, pod: &NodePod, template: &Template) -> bool {
    let has = &pod.credentials;
    let is_cut_off = !has.trusted.is_empty()
        && (has.validity.is_expired(world.now) || !has.trusted.contains(&template.credentials.issuer));
    // A broker that is recovering its logs has its port shut too, but follows the quorum meanwhile.
    let is_absent = match &world.kafka.quorum {
        Some(quorum) => quorum.fetching(node.id).is_none(),
        None => nodes.iter().filter_map(|node| node.pod).all(|pod| !matches!(pod.phase, Phase::Open { .. })),
    };
    let hangs =
        matches!(pod.phase, Phase::Starting { since, .. } if is_absent && world.now.as_second() - since > HUNG_SECONDS);
    node.state == NodeState::Down || is_cut_off || hangs
}

/// Whether the template has only ever failed. A node that crashes meanwhile is better off coming back as it was.
fn has_bad_template(node: &Node, nodes: &[Node], outdated: &[Outdated]) -> bool {
    let is_current =
        |other: &&Node| Group::of(other.id) == Group::of(node.id) && !outdated.iter().any(|it| it.node.id == other.id);
    let current = || nodes.iter().filter(is_current);
    current().any(|other| other.pod.is_some_and(|pod| pod.trouble.as_ref().is_some_and(|trouble| trouble.fatal)))
        && !current().any(Node::is_ready)
}

/// One that is still starting is left to finish, however long its logs take to recover.
fn is_candidate(world: &World, it: &Outdated) -> bool {
    let is_open = matches!(it.pod.phase, Phase::Open { .. });
    is_open && it.node.state != NodeState::Starting && !world.children.evicted.contains(&it.node.id)
}

fn safety(world: &World, nodes: &[Node], node: &Node) -> Safety {
    let others = || nodes.iter().filter(|other| other.id != node.id && !other.is_newcomer);
    if let Some(problem) = others().filter(|other| !other.is_ready()).find_map(Node::describe) {
        return Safety::Wait(problem);
    }
    if let Some(other) = others().find(|other| world.children.evicted.contains(&other.id)) {
        return Safety::Wait(format!("{}: it is being evicted", other.name));
    }
    let (Some(quorum), Some(metadata)) = (&world.kafka.quorum, world.kafka.metadata()) else {
        return Safety::Wait("Kafka to answer".into());
    };
    if node.is_voter && quorum.voters.len() == 2 {
        return Safety::Wait("a third voter, without which the quorum would lose its majority".into());
    }

    // They are about to get the slack that they lack, unless a broker for that has never come.
    let thin = internal::thin_topics(&world.cluster, |name| metadata.topics.get(name));
    if !thin.is_empty() && !nodes.iter().any(|node| node.is_newcomer) {
        return Safety::Wait(format!("more replicas of {}", listed(thin.iter().map(|(name, _)| name))));
    }

    let (mut at_risk, mut without_slack) = (Vec::new(), BTreeSet::new());
    for (name, topic) in &metadata.topics {
        let Some(min_isr) = &world.kafka.min_isr else { break };
        for (index, partition) in topic.partitions.iter().enumerate().filter(|(_, it)| it.isr.contains(&node.id)) {
            let (replicas, min_isr) = (partition.replicas.len(), min_isr.get(name).copied());
            // What has no slack is interrupted whenever this is done, but it must at least have all its other copies.
            let needed = min_isr.unwrap_or(replicas).min(replicas.saturating_sub(1));
            if partition.isr.len() <= needed {
                at_risk.push(format!("{name}-{index}"));
            } else if min_isr.is_some_and(|min_isr| replicas <= min_isr) {
                without_slack.insert(name);
            }
        }
    }
    if !at_risk.is_empty() {
        return Safety::Wait(format!("replicas to catch up, as these would fall below min ISR: {}", listed(at_risk)));
    }
    let topics = (!without_slack.is_empty())
        .then(|| format!("topics with no more replicas than their min ISR: {}", listed(without_slack)));
    let only_voter =
        (node.is_voter && quorum.voters.len() == 1).then(|| "the quorum, whose only voter it is".to_owned());
    let interrupted: Vec<_> = only_voter.into_iter().chain(topics).collect();
    Safety::Safe(
        (!interrupted.is_empty())
            .then(|| format!("restarting {} interrupts {}", node.name, interrupted.join(", and "))),
    )
}

fn restore_leaders(world: &World, id: NodeId) -> Option<Step> {
    let displaced = world.kafka.metadata()?.topics.iter().flat_map(|(name, topic)| {
        let partitions = topic.partitions.iter().zip(0..);
        partitions
            .filter(|(it, _)| it.replicas.first() == Some(&id) && it.leader != Some(id))
            .map(|(_, index)| (name.clone(), index))
    });
    Some(displaced.collect::<Vec<_>>()).filter(|displaced| !displaced.is_empty()).map(Step::RestoreLeaders)
}
