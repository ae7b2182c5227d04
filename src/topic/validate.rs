//! What is wrong with a spec whatever Kafka holds.

use std::collections::BTreeMap;

use crate::api::status::counted;
use crate::api::{KafkaCluster, KafkaTopic};
use crate::model::config::{MIN_ISR, is_throttle};
use crate::model::is_internal;

/// Kafka writes at most 10,000 records for one request, and a topic's settings take some of them.
pub const MAX_NEW_PARTITIONS: u32 = 9_000;

pub fn name(resource: &KafkaTopic) -> Result<(), String> {
    let field = resource.name_field();
    match resource.topic_name() {
        name if is_internal(name) => {
            Err(format!("{field}: {name:?} is Kafka's own topic; set it up in the cluster's config"))
        }
        name @ ("." | "..") => Err(format!("{field}: Kafka does not allow a topic named {name:?}")),
        _ => Ok(()),
    }
}

/// The settings as text.
pub fn config(resource: &KafkaTopic) -> Result<BTreeMap<String, String>, String> {
    let config = resource.spec.config.to_text("spec.config")?;
    match config.keys().find(|key| is_throttle(key)) {
        Some(key) => Err(format!("spec.config[{key}]: the operator sets this while replicas move; remove it")),
        None => Ok(config),
    }
}

pub fn min_isr(resource: &KafkaTopic, cluster: &KafkaCluster) -> u32 {
    resource.spec.config.get(MIN_ISR).and_then(|text| text.trim().parse().ok()).unwrap_or(cluster.default_min_isr())
}

pub fn replicas(replicas: u32, brokers: u32) -> Result<(), String> {
    if replicas <= brokers {
        return Ok(());
    }
    let has = counted(brokers, "broker");
    Err(format!(
        "spec.replicas: {replicas} replicas need {replicas} brokers, and the cluster has {has}. Use {brokers} or \
         fewer, or add brokers."
    ))
}

pub fn partitions(from: u32, to: u32) -> Result<(), String> {
    match to.checked_sub(from) {
        None => Err(format!(
            "spec.partitions: the topic has {from} and Kafka cannot remove any, so {to} is too few. Use {from} or more."
        )),
        Some(added) if added > MAX_NEW_PARTITIONS => Err(format!(
            "spec.partitions: at most {MAX_NEW_PARTITIONS} can be added at once, and this adds {added}. Use {} first.",
            from + MAX_NEW_PARTITIONS
        )),
        Some(_) => Ok(()),
    }
}

/// The message names no prefix, which may be another tenant's.
pub fn access(resource: &KafkaTopic, cluster: &KafkaCluster) -> Result<(), String> {
    match resource.spec.access.iter().position(|access| resource.groups(access, cluster).is_none()) {
        Some(index) => Err(format!(
            "spec.access[{index}]: the group is not one that this user may be given, so the entry grants nothing. Use \
             a group under the user's own prefixes, or leave it out."
        )),
        None => Ok(()),
    }
}
