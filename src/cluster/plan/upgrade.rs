//! Kafka's version and its metadata version. The metadata follows the nodes up, and bars their way back down.

use super::health::Node;
use super::{BUSY, Plan, Step};
use crate::api::Reason;
use crate::api::cluster::KafkaClusterSpec;
use crate::api::cluster::version::{self, MetadataVersion, OLDEST, Release, Version};
use crate::cluster::record::Record;
use crate::cluster::render::Desired;
use crate::cluster::world::World;
use crate::model::nodes::METADATA_VERSION;

fn wanted_version(spec: &KafkaClusterSpec) -> Option<Version> {
    Version::parse(spec.version.as_ref()?)
}

fn wanted_metadata(spec: &KafkaClusterSpec) -> Option<MetadataVersion> {
    MetadataVersion::parse(spec.metadata_version.as_ref()?)
}

pub fn faults(spec: &KafkaClusterSpec) -> impl Iterator<Item = String> {
    let too_old = wanted_version(spec).filter(|version| version.release < OLDEST);
    let too_old =
        too_old.map(|version| format!("spec.version: the operator runs Kafka {OLDEST} and later, not {version}"));
    too_old.into_iter().chain(metadata_fault(spec, wanted_version(spec)))
}

fn metadata_fault(spec: &KafkaClusterSpec, version: Option<Version>) -> Option<String> {
    let metadata = wanted_metadata(spec)?;
    match version {
        Some(version) if metadata.release > version.release => Some(format!(
            "spec.metadataVersion: Kafka {version} has no {metadata}; use {} or less, or raise spec.version",
            version.release
        )),
        _ if metadata.level().is_none() && !metadata.is_future() => Some(format!(
            "spec.metadataVersion: {metadata} is not a metadata version that the operator knows; use one such as \"{OLDEST}\""
        )),
        _ => None,
    }
}

/// The oldest release that has every feature level which the cluster uses.
pub fn oldest_release(world: &World, cluster_id: &str) -> Option<Release> {
    world.kafka.metadata().filter(|metadata| metadata.cluster_id == cluster_id)?;
    let features = &world.kafka.report()?.features;
    let level = *features.finalized.get(METADATA_VERSION)?;
    // A level that this operator does not know yet is taken to be the running release's.
    let running =
        || Some(Version::parse(&world.children.pods.get(&world.kafka.view.as_ref()?.from)?.inputs.version)?.release);
    let others = features.finalized.iter().filter_map(|(name, level)| Release::of_feature(name, *level));
    others.chain(Release::of_level(level).or_else(running)).max()
}

/// Why `spec.version` could not read the cluster's metadata.
pub fn refused_downgrade(spec: &KafkaClusterSpec, oldest: Option<Release>) -> Option<String> {
    let (version, oldest) = wanted_version(spec).zip(oldest).filter(|(version, oldest)| version.release < *oldest)?;
    Some(format!(
        "spec.version: Kafka {version} cannot read this cluster's metadata log, which needs {oldest} or later even if \
         the metadata version is lowered. Keep {oldest}"
    ))
}

/// The version that the pods are to run.
pub fn version(world: &World, record: &Record, plan: &mut Plan) -> Version {
    let spec = &world.cluster.spec;
    let present = record.version.unwrap_or(version::DEFAULT);
    if let Some(refusal) = refused_downgrade(spec, record.oldest_release) {
        plan.stall(Reason::InvalidSpec, refusal);
        return present;
    }
    wanted_version(spec).filter(|version| version.release >= OLDEST).unwrap_or(present)
}

pub fn plan(world: &World, desired: &Desired, nodes: &[Node], plan: &mut Plan) {
    let spec = &world.cluster.spec;
    let runs_version =
        |node: &Node| node.pod.is_some_and(|pod| Version::parse(&pod.inputs.version) == Some(desired.version));
    let all_run_it = nodes.iter().all(|node| node.is_ready() && runs_version(node));
    if all_run_it {
        plan.status.version = Some(desired.version.to_string());
    }
    let Some(&level) = world.kafka.report().and_then(|report| report.features.finalized.get(METADATA_VERSION)) else {
        return;
    };
    let supported = world.kafka.brokers.values().map(|broker| broker.features.supported.get(METADATA_VERSION).copied());
    let top = supported.min().flatten().filter(|_| all_run_it);
    let name =
        |level: i16| MetadataVersion::of_level(level).map_or_else(|| format!("level {level}"), |it| it.to_string());
    plan.status.metadata_version = Some(name(level));
    plan.status.available_metadata_version =
        top.filter(|top| *top > level).map(|top| match MetadataVersion::of_level(top) {
            Some(known) => known.to_string(),
            None => desired.version.release.to_string(),
        });

    let Some(wanted) = wanted_metadata(spec) else { return };
    if let Some(fault) = metadata_fault(spec, wanted_version(spec).or(Some(desired.version))) {
        return plan.stall(Reason::InvalidSpec, fault);
    }
    match wanted.level().or(top.filter(|_| wanted.release == desired.version.release)) {
        Some(to) if to == level => {}
        Some(to) if to < level || all_run_it => {
            plan.steps.push(Step::ChangeMetadataVersion { from: level, to });
            plan.wait(
                Reason::Reconfiguring,
                format!("changing the metadata version from {} to {}", name(level), name(to)),
            );
            plan.hurry(BUSY);
        }
        None if all_run_it => {}
        _ => plan.wait(
            Reason::Reconfiguring,
            format!("metadata version {wanted} waits for every node to run Kafka {}", desired.version),
        ),
    }
}
