//! The ACLs that a user should have.

use std::sync::Arc;

use crate::api::topic::Role;
use crate::api::user::{AclRule, Operation, PatternType, Permission, ResourceType};
use crate::api::{KafkaTopic, KafkaUser, Key};
use crate::model::acl::{ANY, Acl, Acls, CLUSTER_NAME};

/// The user's own rules, and what `topics` grant it.
pub fn wanted(user: &KafkaUser, topics: &[Arc<KafkaTopic>]) -> Acls {
    user.acls().iter().flat_map(of_rule).chain(topics.iter().flat_map(|topic| granted(user, topic))).collect()
}

/// The first rule that Kafka would take and then never match.
pub fn validate(user: &KafkaUser) -> Result<(), String> {
    for (index, rule) in user.acls().iter().enumerate() {
        let path = format!("spec.authorization.acls[{index}]");
        if let Some(host) = rule.host.as_ref().filter(|host| java_host(host).is_none()) {
            return Err(format!(
                "{path}.host: Kafka matches clients by one IP address, and {host:?} is not one. Use an address, or \"*\"."
            ));
        }
        let name = rule.resource.name.as_deref().unwrap_or_default();
        let is_wildcard = name == ANY && rule.resource.pattern_type != Some(PatternType::Prefix);
        if !is_wildcard && name.ends_with(ANY) && rule.resource.type_ == ResourceType::Topic {
            return Err(format!(
                "{path}.resource.name: {name:?} matches no topic. Use \"*\" alone for all, or leave it out and set patternType to prefix."
            ));
        }
    }
    Ok(())
}

fn of_rule(rule: &AclRule) -> impl Iterator<Item = Acl> {
    let resource = &rule.resource;
    let name = resource.name.as_deref().unwrap_or(CLUSTER_NAME);
    rule.operations.iter().map(move |operation| Acl {
        permission: rule.type_.unwrap_or(Permission::Allow) as i8,
        host: rule.host.as_deref().map_or(ANY.into(), |host| java_host(host).unwrap_or(host.into())),
        ..Acl::allow(*operation, resource.type_, resource.pattern_type.unwrap_or(PatternType::Literal), name)
    })
}

/// Kafka compares a host, as text, with the way that Java prints the client's address.
fn java_host(host: &str) -> Option<String> {
    match host.parse().map(|address: std::net::IpAddr| address.to_canonical()) {
        Ok(std::net::IpAddr::V4(address)) => Some(address.to_string()),
        Ok(std::net::IpAddr::V6(address)) => Some(address.segments().map(|part| format!("{part:x}")).join(":")),
        Err(_) => (host == ANY).then(|| ANY.into()),
    }
}

fn granted(user: &KafkaUser, topic: &KafkaTopic) -> Vec<Acl> {
    let on_topic = |operation| Acl::allow(operation, ResourceType::Topic, PatternType::Literal, topic.topic_name());
    let mut acls = Vec::new();
    for access in topic.spec.access.iter().filter(|access| topic.grantee(access) == Key::of(user)) {
        acls.push(on_topic(Operation::Describe));
        match access.role {
            Role::Producer => acls.push(on_topic(Operation::Write)),
            Role::Consumer => {
                let (pattern, group) = match &access.group_prefix {
                    Some(prefix) => (PatternType::Prefix, prefix),
                    None => (PatternType::Literal, access.group.as_ref().unwrap_or(&access.user)),
                };
                acls.extend([
                    on_topic(Operation::Read),
                    Acl::allow(Operation::Read, ResourceType::Group, pattern, group),
                ]);
            }
        }
    }
    acls
}
