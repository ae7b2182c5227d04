//! The ACLs that a user should have, and the rules that it may not have.

use std::net::IpAddr;
use std::sync::Arc;

use crate::api::tenant::Tenant;
use crate::api::topic::Role;
use crate::api::user::{AclRule, Operation, PatternType, Permission, ResourceType, StreamsApplication};
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, Outcome, Reason};
use crate::model::acl::{ANY, Acl, Acls, CLUSTER_NAME};

/// The user's own sound rules and what `topics` grant it, with the first fault among its rules.
pub fn wanted(
    user: &KafkaUser,
    tenant: Option<&Tenant>,
    topics: &[Arc<KafkaTopic>],
    cluster: &KafkaCluster,
) -> (Acls, Option<Outcome>) {
    let rules = user
        .acls()
        .iter()
        .enumerate()
        .map(|(index, rule)| of_rule(rule, &format!("spec.authorization.acls[{index}]"), tenant));
    let streams = user.streams().iter().enumerate();
    let streams = streams.map(|(index, one)| of_streams(one, &format!("spec.authorization.streams[{index}]"), tenant));
    let mut acls: Acls = topics.iter().flat_map(|topic| granted(user, topic, cluster)).collect();
    let mut fault = None;
    for rule in rules.chain(streams) {
        match rule {
            Ok(sound) => acls.extend(sound),
            Err(outcome) => fault = fault.or(Some(outcome)),
        }
    }
    (acls, fault)
}

fn of_rule(rule: &AclRule, path: &str, tenant: Option<&Tenant>) -> Result<Vec<Acl>, Outcome> {
    let resource = &rule.resource;
    let (name, pattern) =
        (resource.name.as_deref().unwrap_or(CLUSTER_NAME), resource.pattern_type.unwrap_or(PatternType::Literal));
    let permission = rule.type_.unwrap_or(Permission::Allow);
    if let Some(tenant) = tenant {
        if resource.type_ == ResourceType::Cluster {
            return Err(not_permitted(format!(
                "{path}.resource: a tenant gets no right to the cluster; remove the rule"
            )));
        }
        tenant.check(&format!("{path}.resource.name"), name).map_err(not_permitted)?;
        let administers = |operation: &&Operation| {
            use Operation::*;
            matches!(operation, All | Create | Delete | Alter | AlterConfigs) && permission == Permission::Allow
        };
        if let Some(operation) = rule.operations.iter().find(administers) {
            may_create_topics(tenant, &format!("{path}.operations: {operation:?}"))?;
        }
    }

    // Kafka would take these two, and then never match them.
    let invalid = |message| Outcome::Stalled(Reason::InvalidSpec, message);
    let given = rule.host.as_deref().unwrap_or(ANY);
    let host = java_host(given).ok_or_else(|| {
        invalid(format!(
            "{path}.host: Kafka matches a client by one IP address, and {given:?} is not one. Use an address, or \"*\"."
        ))
    })?;
    if resource.type_ == ResourceType::Topic && name.contains(ANY) && (name, pattern) != (ANY, PatternType::Literal) {
        return Err(invalid(format!(
            "{path}.resource.name: {name:?} matches no topic. Use \"*\" alone for all, or leave it out and set \
             patternType to prefix."
        )));
    }
    let entry = |operation: &Operation| Acl {
        permission: permission as i8,
        host: host.clone(),
        ..Acl::allow(*operation, resource.type_, pattern, name)
    };
    Ok(rule.operations.iter().map(entry).collect())
}

/// Kafka Streams names its group after the application, and starts its topics and transactional ids with that and "-".
fn of_streams(application: &StreamsApplication, path: &str, tenant: Option<&Tenant>) -> Result<Vec<Acl>, Outcome> {
    use Operation::*;
    let id = &application.application_id;
    if let Some(tenant) = tenant {
        tenant.check(&format!("{path}.applicationId"), id).map_err(not_permitted)?;
        may_create_topics(tenant, &format!("{path}: Kafka Streams"))?;
    }
    let own = |resource| move |operation| Acl::allow(operation, resource, PatternType::Prefix, &format!("{id}-"));
    let topics = [Create, Delete, Read, Write, Describe, DescribeConfigs].map(own(ResourceType::Topic));
    let transactions = [Write, Describe].map(own(ResourceType::TransactionalId));
    let group = [Read, Describe, DescribeConfigs]
        .map(|operation| Acl::allow(operation, ResourceType::Group, PatternType::Literal, id));
    Ok([&topics[..], &transactions, &group].concat())
}

fn may_create_topics(tenant: &Tenant, subject: &str) -> Result<(), Outcome> {
    if tenant.clients_may_create_topics {
        return Ok(());
    }
    Err(not_permitted(format!(
        "{subject} needs clientsMayCreateTopics for namespace {}. Ask the cluster's owner to set it.",
        tenant.namespace
    )))
}

pub fn not_permitted(message: String) -> Outcome {
    Outcome::Stalled(Reason::NotPermitted, message)
}

/// Kafka compares a host, as text, with the way that Java prints the client's address.
fn java_host(host: &str) -> Option<String> {
    match host.parse().map(|address: IpAddr| address.to_canonical()) {
        Ok(IpAddr::V4(address)) => Some(address.to_string()),
        Ok(IpAddr::V6(address)) => Some(address.segments().map(|part| format!("{part:x}")).join(":")),
        Err(_) => (host == ANY).then(|| ANY.into()),
    }
}

fn granted(user: &KafkaUser, topic: &KafkaTopic, cluster: &KafkaCluster) -> Vec<Acl> {
    let on_topic = |operation| Acl::allow(operation, ResourceType::Topic, PatternType::Literal, topic.topic_name());
    let entries = topic.spec.access.iter().filter(|access| topic.grantee(access) == Key::of(user));
    let acls = entries.map(|access| match (access.role, topic.groups(access, cluster)) {
        (Role::Producer, _) => vec![on_topic(Operation::Write), on_topic(Operation::Describe)],
        (Role::Consumer, Some((pattern, group))) => {
            let group = Acl::allow(Operation::Read, ResourceType::Group, pattern, &group);
            vec![on_topic(Operation::Read), on_topic(Operation::Describe), group]
        }
        (Role::Consumer, None) => Vec::new(),
    });
    acls.flatten().collect()
}
