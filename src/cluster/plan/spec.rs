//! Checks the spec, for the webhook and the reconciler alike, and decides what is done in place of what is refused.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;

use super::{Plan, storage, upgrade};
use crate::api::cluster::settings::{self, MIN_ISR, Scope, Values};
use crate::api::cluster::version::{MetadataVersion, Version};
use crate::api::cluster::{KafkaClusterSpec, Storage, Workload, annotations, quantity};
use crate::api::status::counted;
use crate::api::tenant::Tenant;
use crate::api::{KafkaCluster, Key, Reason, labels};
use crate::cluster::layout::{DATA_VOLUME, Group, Layout};
use crate::cluster::pod::CONTAINER;
use crate::cluster::record::Record;
use crate::cluster::render::{Desired, DesiredGroup, MOUNTS};
use crate::cluster::world::World;
use crate::model::{NodeId, is_internal};
use crate::placement::internal;
use crate::placement::limit::{Budget, Verdict};

/// Judges a new or edited KafkaCluster by what it and its old self say: warnings, or a refusal.
///
/// Only what an edit brings in is refused, so that a fault which is there already blocks no other edit.
pub fn admit(new: &KafkaCluster, old: Option<&KafkaCluster>) -> Result<Vec<String>, String> {
    let existing = old.and_then(|old| old.status.as_ref());
    let faults = |cluster: &KafkaCluster| {
        let mut faults = faults(cluster);
        let oldest = existing.and_then(|status| MetadataVersion::parse(status.metadata_version.as_ref()?));
        faults.extend(upgrade::refused_downgrade(&cluster.spec, oldest.map(|version| version.release)));
        faults
    };
    let known = old.map(faults).unwrap_or_default();
    let (mut warnings, refusals): (Vec<_>, Vec<_>) = faults(new).into_iter().partition(|fault| known.contains(fault));
    if !refusals.is_empty() {
        return Err(refusals.join("; "));
    }
    // The reconciler refuses this, and holds the cluster as it is.
    for group in Group::ALL {
        let nodes = existing.iter().flat_map(|status| &status.nodes);
        warnings.extend(fewer_nodes(
            &new.spec,
            group,
            nodes.filter(|node| Group::of(NodeId(node.id)) == group).count() as u32,
        ));
    }
    if new.spec.image.is_some() && new.spec.version.is_none() {
        warnings.push("spec.image is set without spec.version; set it, so that downgrades can be checked".into());
    }
    if (1..3).contains(&new.spec.brokers.replicas) && old.is_none() {
        warnings.push("with fewer than 3 brokers, a restart interrupts clients".into());
    }
    Ok(warnings)
}

/// What is wrong with a spec whatever the cluster's state.
pub fn faults(cluster: &KafkaCluster) -> Vec<String> {
    let (spec, key) = (&cluster.spec, Key::of(cluster));
    let tenants = Tenant::faults(&spec.tenants, &key.namespace).map(|(_, fault)| fault);
    if spec.external.is_some() {
        // The schema's rules cannot see `config`, whose values have no fixed type.
        let config = (!spec.config.is_empty())
            .then(|| "spec.config: beside spec.external it would do nothing; remove it".into());
        return tenants.chain(config).collect();
    }
    let entries = [cluster_config(spec), group_config(spec, Group::Brokers)].into_iter().flatten();
    let workloads = Group::ALL.into_iter().filter_map(|group| workload_fault(parts(spec, group)?.2, group));
    entries.filter_map(|(_, entry)| entry.err()).chain(workloads).chain(upgrade::faults(spec)).chain(tenants).collect()
}

/// Absent if the spec of a cluster with no nodes yet is invalid: starting it with a part left out would mislead.
pub fn resolve(world: &World, mut record: Record, plan: &mut Plan) -> Option<Desired> {
    let spec = &world.cluster.spec;
    let faults = faults(&world.cluster);
    let is_unborn = world.children.stateful_sets.is_empty() && world.children.pods.is_empty();
    faults.iter().for_each(|fault| plan.stall(Reason::InvalidSpec, fault));
    if is_unborn && !faults.is_empty() {
        return None;
    }

    let version = upgrade::version(world, &record, plan);
    record.version = Some(version);
    let dedicated = node_count(world, Group::Controllers, plan);
    let layout = Layout {
        brokers: node_count(world, Group::Brokers, plan),
        dedicated_controllers: if dedicated == 0 { 0 } else { dedicated | 1 },
    };

    let previous = previous_settings(world);
    let mut settings = defaults(world, layout, &previous, plan);
    settings.extend(accepted(cluster_config(spec), world, &previous));
    let groups = Group::ALL.into_iter().filter_map(|group| {
        let (_, storage, workload) = parts(spec, group)?;
        let wanted = DesiredGroup {
            storage: Storage { size: storage::size(world, group, storage, plan), ..storage.clone() },
            workload: workload_fault(workload, group).is_none().then(|| workload.clone()),
            settings: accepted(group_config(spec, group), world, &previous),
        };
        Some((group, wanted))
    });
    Some(Desired {
        groups: groups.collect(),
        image: image(world, version),
        listeners: world.cluster.listeners(),
        super_users: spec.authorization.iter().flat_map(|it| it.super_principals()).collect(),
        restart: world.annotation(annotations::RESTART).cloned(),
        record,
        layout,
        version,
        settings,
    })
}

/// A group's replicas, storage and workload, if the spec has the group.
pub fn parts(spec: &KafkaClusterSpec, group: Group) -> Option<(u32, &Storage, &Workload)> {
    match group {
        Group::Brokers => Some((spec.brokers.replicas, &spec.brokers.storage, &spec.brokers.workload)),
        Group::Controllers => spec.controllers.as_ref().map(|it| (it.replicas, &it.storage, &it.workload)),
    }
}

pub type Entries = BTreeMap<String, Result<String, String>>;

pub fn cluster_config(spec: &KafkaClusterSpec) -> Entries {
    settings::read(&spec.config, "spec.config", Scope::Cluster)
}

pub fn group_config(spec: &KafkaClusterSpec, group: Group) -> Entries {
    match group {
        Group::Brokers => settings::read(&spec.brokers.config, "spec.brokers.config", Scope::Group),
        Group::Controllers => Entries::new(),
    }
}

/// Whether Kafka's own topics have the replicas that a cluster of this size gives them, all in sync.
fn has_raised_own_topics(world: &World) -> bool {
    world.kafka.metadata().is_some_and(|metadata| {
        let own = metadata.topics.iter().filter(|(name, _)| is_internal(name));
        internal::thin_topics(&world.cluster, |name| metadata.topics.get(name)).is_empty()
            && own.flat_map(|(_, topic)| &topic.partitions).all(|it| it.isr.len() == it.replicas.len())
    })
}

/// The default min ISR rises only after Kafka's own topics have, since it would stop commits while they are copied.
fn defaults(world: &World, layout: Layout, previous: &Values, plan: &mut Plan) -> Values {
    let mut defaults = settings::defaults(layout.brokers);
    let lower =
        previous.get(MIN_ISR).filter(|old| old.parse().is_ok_and(|old: u32| old < settings::min_isr(layout.brokers)));
    if let Some(lower) = lower
        && !world.cluster.spec.config.0.contains_key(MIN_ISR)
        && !has_raised_own_topics(world)
    {
        plan.wait(Reason::MovingReplicas, "min ISR rises once Kafka's own topics have all their replicas in sync");
        defaults.insert(MIN_ISR.into(), lower.clone());
    }
    defaults
}

/// A key whose new value is refused keeps its old one: dropping it could shorten retention, and writing it could keep
/// a node from starting.
fn accepted(entries: Entries, world: &World, previous: &Values) -> Values {
    let value = |key: &String, entry: Result<String, String>| {
        entry.ok().filter(|_| !world.kafka.rejected.contains_key(key)).or_else(|| previous.get(key).cloned())
    };
    entries.into_iter().filter_map(|(key, entry)| Some((key.clone(), value(&key, entry)?))).collect()
}

fn previous_settings(world: &World) -> Values {
    let of_pod = || world.children.pods.values().next().map(|pod| pod.inputs.settings.clone());
    world.children.template(Group::Brokers).map(|template| template.inputs.settings).or_else(of_pod).unwrap_or_default()
}

/// `spec.image` goes with `spec.version`, so it is held back whenever that is.
fn image(world: &World, version: Version) -> String {
    let spec = &world.cluster.spec;
    let is_held = spec.version.as_deref().is_some_and(|wanted| Version::parse(wanted) != Some(version));
    let running = || world.children.pod_template(Group::Brokers)?.spec.as_ref()?.containers.first()?.image.clone();
    if is_held { running() } else { spec.image.clone() }.unwrap_or_else(|| format!("apache/kafka:{version}"))
}

/// The spec's number, unless the group already has more. Claims count too, as they outlive the StatefulSet.
fn node_count(world: &World, group: Group, plan: &mut Plan) -> u32 {
    let spec = &world.cluster.spec;
    let Some((wanted, ..)) = parts(spec, group) else { return 0 };
    let last_claim = world.children.claims.keys().filter(|id| Group::of(**id) == group).max();
    let claimed = last_claim.map_or(0, |id| id.0.abs_diff(group.first_id()) + 1);
    let present = claimed.max(world.children.replicas(group).unwrap_or(0));

    if let Some(refusal) = fewer_nodes(spec, group, present) {
        let used = world.kafka.metadata().map(|metadata| metadata.used_partitions());
        let used = used.or(plan.status.partitions.map(|partitions| partitions.used)).unwrap_or(0);
        match (group, Budget { brokers: present, ..Budget::new(&world.cluster, used) }.judge_scale(wanted)) {
            (Group::Brokers, Verdict::Refused(message)) => plan.stall(Reason::PartitionLimitExceeded, message),
            _ => plan.stall(Reason::InvalidSpec, refusal),
        }
    }
    wanted.max(present)
}

fn fewer_nodes(spec: &KafkaClusterSpec, group: Group, present: u32) -> Option<String> {
    let (wanted, ..) = parts(spec, group)?;
    let why = match group {
        Group::Brokers => "the operator cannot yet move a broker's replicas away before removing it",
        Group::Controllers => "a retired controller stays registered, and would block upgrades",
    };
    let has = counted(present, group.name());
    (wanted < present).then(|| {
        format!(
            "{}.replicas: the cluster has {has} and cannot go down to {wanted}: {why}. Set it to {present}",
            group.path()
        )
    })
}

fn workload_fault(workload: &Workload, group: Group) -> Option<String> {
    let resources = workload.resources.clone().unwrap_or_default();
    let lists = [("limits", resources.limits), ("requests", resources.requests)];
    let quantities =
        lists.into_iter().flat_map(|(list, entries)| entries.into_iter().flatten().map(move |entry| (list, entry)));
    let mut faults: Vec<_> = quantities
        .filter_map(|(list, (name, value))| {
            Some(format!("resources.{list}.{name}: {}", quantity_fault(&name, &value)?))
        })
        .collect();

    let pod = workload.pod.clone().unwrap_or_default();
    for (field, entries) in [("labels", &pod.labels), ("annotations", &pod.annotations)] {
        let ours = entries.keys().filter(|key| key.starts_with("kafka.ottla.dev/") || *key == labels::MANAGED_BY);
        faults.extend(ours.map(|key| format!("pod.{field}[{key}]: the operator owns this key; remove it")));
    }
    faults.extend(name_fault("env", pod.env.iter().map(|it| &it.name), |name| name.starts_with("OTTLA_")));
    let is_ours = |name: &str| name == DATA_VOLUME || name.starts_with("ottla-");
    faults.extend(name_fault("volumes", pod.volumes.iter().map(|it| &it.name), is_ours));
    let is_ours = |name: &str| name == CONTAINER;
    faults.extend(name_fault("initContainers", pod.init_containers.iter().map(|it| &it.name), is_ours));
    let is_ours = |path: &str| MOUNTS.iter().any(|(_, ours)| *ours == path);
    faults.extend(name_fault("volumeMounts", pod.volume_mounts.iter().map(|it| &it.mount_path), is_ours));
    faults.first().map(|fault| format!("{}.{fault}", group.path()))
}

fn quantity_fault(name: &str, value: &Quantity) -> Option<String> {
    const LEAST_MEMORY: u64 = 256 << 20;
    match quantity::bytes(value) {
        None => Some(format!("{:?} is not a quantity, such as 500m or 2Gi", value.0)),
        Some(bytes) if name == "memory" && bytes < LEAST_MEMORY => {
            Some(format!("Kafka needs at least 256Mi, not {}", value.0))
        }
        Some(_) => None,
    }
}

fn name_fault<'a>(
    field: &str,
    mut names: impl Iterator<Item = &'a String>,
    is_ours: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut seen = BTreeSet::new();
    names.find_map(|name| match (is_ours(name), seen.insert(name)) {
        (true, _) => Some(format!("pod.{field}: the operator uses {name:?} itself; choose another")),
        (_, false) => Some(format!("pod.{field}: {name:?} is there twice")),
        _ => None,
    })
}
