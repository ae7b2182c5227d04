//! Settings that change while Kafka runs.
//!
//! A pod's file has every setting as it was when the pod was created. Where the spec has moved on since, and Kafka
//! allows it, a dynamic override bridges the gap: cluster-wide for `spec.config`, and on each broker for its group's.
//! Any other override is drift.

use std::collections::BTreeSet;

use super::spec::{cluster_config, group_config};
use super::{BUSY, Plan, Step};
use crate::api::Reason;
use crate::api::cluster::settings::{MIN_ISR, Values};
use crate::api::status::listed;
use crate::cluster::layout::Group;
use crate::cluster::render::{self, Desired};
use crate::cluster::world::{View, World};
use crate::model::config::{self, Changes, ConfigResource, Setting, Settings, Source};

/// The keys that only one of two sets has, or that they give different values.
pub fn differing<'a>(a: &'a Values, b: &'a Values) -> impl Iterator<Item = &'a String> {
    a.keys().chain(b.keys()).collect::<BTreeSet<_>>().into_iter().filter(|key| a.get(*key) != b.get(*key))
}

/// Whether running nodes must restart for `key` to take `value`, or to lose its own. False while Kafka cannot be asked.
pub fn takes_restart(world: &World, key: &str, value: Option<&String>) -> bool {
    let Some((view, report)) = world.kafka.view.as_ref().zip(world.kafka.report()) else { return false };
    // Kafka takes new TLS settings, but its listeners keep the old ones.
    let is_dynamic = report.settings.get(key).is_some_and(|it| !it.read_only && !it.sensitive) && !key.contains("ssl.");
    !(is_dynamic && value.or(view.fallbacks.get(key)).is_some_and(|value| is_within_reach(world, view, key, value)))
}

/// A thread pool can at most double or halve. A container that restarts makes the step from its file's value again, and
/// if that fails Kafka drops every other override with it.
fn is_within_reach(world: &World, view: &View, key: &str, value: &str) -> bool {
    let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
    let Some(to) = number(value).filter(|to| *to > 0 && (key.contains("thread") || key == "num.replica.fetchers"))
    else {
        return true;
    };
    let mut started = world
        .children
        .pods
        .values()
        .filter_map(|pod| number(pod.inputs.settings.get(key).or(view.fallbacks.get(key))?));
    started.all(|from| (from / 2..=from * 2).contains(&to))
}

/// The values of the spec that Kafka could take live and does not have. It is asked whether it would before any of them
/// is written to a pod template, where a bad one would keep the next pod from starting.
pub fn unapplied_settings(world: &World) -> Values {
    let spec = &world.cluster.spec;
    let Some(report) = world.kafka.report() else { return Values::new() };
    let entries = cluster_config(spec).into_iter().chain(group_config(spec, Group::Brokers));
    let mut values: Values = entries.filter_map(|(key, entry)| Some((key, entry.ok()?))).collect();
    values.retain(|key, value| {
        !takes_restart(world, key, Some(value)) && !report.settings.get(key).is_some_and(|it| it.is(value))
    });
    values
}

pub fn plan(world: &World, desired: &Desired, plan: &mut Plan) {
    for (key, objection) in &world.kafka.rejected {
        plan.stall(
            Reason::RejectedByKafka,
            format!("{}: Kafka refuses this value, so the old one stays: {objection}", path(world, key)),
        );
    }
    let Some(view) = &world.kafka.view else { return };
    warn_of_unknown_keys(world, plan);

    let own = desired.groups.get(&Group::Brokers).map(|group| group.settings.clone()).unwrap_or_default();
    let shared = shared_overrides(world, desired, view);
    let mut per_broker = Vec::new();
    for (id, report) in &world.kafka.brokers {
        let reload =
            world.children.pods.get(id).map(|pod| render::reload_settings(&pod.inputs.listeners)).unwrap_or_default();
        let present =
            report.settings.iter().filter(|(key, it)| it.source == Source::Node && !reload.contains_key(*key));
        let present: Settings = present.map(|(key, setting)| (key.clone(), setting.clone())).collect();
        let started = |key: &String| world.children.pods.get(id).and_then(|pod| pod.inputs.settings.get(key));
        let mut wanted = own.clone();
        wanted.retain(|key, value| {
            !takes_restart(world, key, Some(value))
                && (present.contains_key(key) || shared.contains_key(key) || started(key) != Some(value))
        });
        per_broker.push((ConfigResource::Node(*id), config::changes(&present, &wanted)));
    }
    let cluster_wide = [(ConfigResource::Cluster, config::changes(&view.overrides, &shared))];

    // In this order no broker has, even for a moment, a value that neither the old spec nor the new one gives it.
    let all_answer = world.kafka.brokers.len() as u32 == desired.layout.brokers;
    let may_remove = all_answer && !awaits_restart(world, desired);
    let is_free = |key: &String| !world.kafka.rejected.contains_key(key);
    let rounds = [
        steps(&per_broker, |key, value| is_free(key) && value.is_some()),
        steps(&cluster_wide, |key, value| is_free(key) && value.is_some() && (all_answer || !own.contains_key(key))),
        steps(&cluster_wide, |key, value| is_free(key) && value.is_none() && may_remove),
        steps(&per_broker, |key, value| is_free(key) && value.is_none() && may_remove),
    ];
    if let Some(round) = rounds.into_iter().find(|round| !round.is_empty()) {
        let keys: BTreeSet<_> = round.iter().flat_map(|(_, changes)| changes.keys()).collect();
        plan.wait(Reason::Reconfiguring, format!("changing {} with no restart", listed(keys)));
        plan.steps.extend(round.into_iter().map(|(resource, changes)| Step::Configure(resource, changes)));
        plan.hurry(BUSY);
    }
}

fn steps(
    all: &[(ConfigResource, Changes)],
    keep: impl Fn(&String, &Option<String>) -> bool,
) -> Vec<(ConfigResource, Changes)> {
    let mut all = all.to_vec();
    all.iter_mut().for_each(|(_, changes)| changes.retain(|key, value| keep(key, value)));
    all.retain(|(_, changes)| !changes.is_empty());
    all
}

/// The cluster-wide overrides that are wanted.
fn shared_overrides(world: &World, desired: &Desired, view: &View) -> Values {
    let mut stale = BTreeSet::new();
    for (id, pod) in &world.children.pods {
        let own =
            |key: &&String| desired.groups.get(&Group::of(*id)).is_some_and(|group| group.settings.contains_key(*key));
        stale.extend(differing(&pod.inputs.settings, &desired.settings).filter(|key| !own(key)));
    }
    // Kafka itself keeps min ISR as an override, which cannot be removed.
    let kept = desired.settings.keys().filter(|key| *key == MIN_ISR || view.overrides.contains_key(*key));
    let is_rolling = awaits_restart(world, desired);
    let wanted = stale.into_iter().chain(kept).filter_map(|key| {
        let value = desired.settings.get(key);
        let fallback = view.fallbacks.get(key).filter(|_| !is_rolling);
        (!takes_restart(world, key, value)).then_some((key.clone(), value.or(fallback)?.clone()))
    });
    wanted.collect()
}

/// Whether some node has yet to restart for a setting. Nothing falls back to a default until it has: the new setting
/// may be the old one in other units, and a default retention in between would delete records.
fn awaits_restart(world: &World, desired: &Desired) -> bool {
    world.children.pods.iter().any(|(id, pod)| {
        let wanted = desired.settings_of(Group::of(*id));
        differing(&pod.inputs.settings, &wanted).any(|key| takes_restart(world, key, wanted.get(key)))
    })
}

fn path(world: &World, key: &str) -> String {
    let group = if world.cluster.spec.brokers.config.0.contains_key(key) { ".brokers" } else { "" };
    format!("spec{group}.config[{key}]")
}

/// Such a key is passed on all the same, since a plugin may read it.
fn warn_of_unknown_keys(world: &World, plan: &mut Plan) {
    let Some(report) = world.kafka.report() else { return };
    // Kafka lists what it finds in its file but does not know, as sensitive.
    let is_real = |key: &str, setting: &Setting| !setting.sensitive || key.contains("password");
    let known: Vec<_> =
        report.settings.iter().filter(|(key, setting)| is_real(key, setting)).map(|(key, _)| key).collect();
    let spec = &world.cluster.spec;
    let entries = cluster_config(spec).into_iter().chain(group_config(spec, Group::Brokers));
    for key in entries.filter_map(|(key, entry)| entry.is_ok().then_some(key)).collect::<BTreeSet<_>>() {
        if known.contains(&&key) || key.starts_with("listener.name.") {
            continue;
        }
        let nearest = known.iter().min_by_key(|real| strsim::damerau_levenshtein(real, &key));
        let hint = nearest.map(|real| format!("; the nearest is {real}")).unwrap_or_default();
        plan.warn(format!("{}: Kafka has no such setting{hint}", path(world, &key)));
    }
}
