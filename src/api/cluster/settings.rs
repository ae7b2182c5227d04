//! Kafka's broker settings: the operator's defaults, and the keys that `config` may not set.

use std::collections::BTreeMap;

use crate::api::config::Config;

pub const MIN_ISR: &str = "min.insync.replicas";
pub const PARTITIONS: &str = "num.partitions";
pub const REPLICATION_FACTOR: &str = "default.replication.factor";

/// Settings as Kafka's text.
pub type Values = BTreeMap<String, String>;

/// What the operator decides, and the keys for it. A key that ends in a dot is a prefix.
const OWNED: [(&str, &[&str]); 6] = [
    ("the nodes' ids and roles", &["node.id", "broker.id", "broker.rack", "process.roles"]),
    (
        "the quorum",
        &["controller.quorum.voters", "controller.quorum.bootstrap.servers", "controller.quorum.auto.join.enable"],
    ),
    (
        "the listeners",
        &[
            "listeners",
            "advertised.listeners",
            "listener.security.protocol.map",
            "inter.broker.listener.name",
            "controller.listener.names",
            "early.start.listeners",
        ],
    ),
    (
        "storage and replica moves",
        &[
            "log.dir",
            "log.dirs",
            "metadata.log.dir",
            "cordoned.log.dirs",
            "leader.replication.throttled.rate",
            "follower.replication.throttled.rate",
        ],
    ),
    (
        "security",
        &[
            "ssl.",
            "sasl.",
            "security.",
            "authorizer.class.name",
            "super.users",
            "allow.everyone.if.no.acl.found",
            "principal.builder.class",
        ],
    ),
    ("config providers", &["config.providers", "config.providers."]),
];
/// These only narrow what TLS accepts.
const OPEN: [&str; 2] = ["ssl.cipher.suites", "ssl.enabled.protocols"];

/// Where a `config` applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Cluster,
    Group,
}

pub fn replication_factor(brokers: u32) -> u32 {
    brokers.min(3)
}

pub fn min_isr(brokers: u32) -> u32 {
    replication_factor(brokers).saturating_sub(1).max(1)
}

/// What a cluster of `brokers` gets unless `config` says otherwise.
pub fn defaults(brokers: u32) -> Values {
    let factors = [
        REPLICATION_FACTOR,
        "offsets.topic.replication.factor",
        "transaction.state.log.replication.factor",
        "share.coordinator.state.topic.replication.factor",
    ];
    let minimums = [MIN_ISR, "transaction.state.log.min.isr", "share.coordinator.state.topic.min.isr"];
    let factors = factors.map(|key| (key, replication_factor(brokers).to_string()));
    let minimums = minimums.map(|key| (key, min_isr(brokers).to_string()));
    let rest = [("auto.create.topics.enable", "false".to_owned())];
    factors.into_iter().chain(minimums).chain(rest).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// Each entry of `config` as text, or why it is refused. A refusal starts with the entry's path.
pub fn read(config: &Config, path: &str, scope: Scope) -> BTreeMap<String, Result<String, String>> {
    let entry = |key: &String, value: &serde_json::Value| {
        if let Some(why) = refusal(key, scope) {
            return Err(format!("{path}[{key}]: {why}"));
        }
        let text = Config([(key.clone(), value.clone())].into()).to_text(path)?;
        Ok(text.into_values().collect())
    };
    config.0.iter().map(|(key, value)| (key.clone(), entry(key, value))).collect()
}

fn refusal(key: &str, scope: Scope) -> Option<String> {
    if !key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)) {
        return Some("a key has only letters, digits, dots, hyphens and underscores".into());
    }
    if scope == Scope::Group && [MIN_ISR, PARTITIONS, REPLICATION_FACTOR].contains(&key) {
        return Some("this holds for the whole cluster; move it to spec.config".into());
    }
    let listener = key.strip_prefix("listener.name.").and_then(|rest| rest.split_once('.'));
    let bare = listener.map_or(key, |(_, bare)| bare);
    let matches = |owned: &&str| if owned.ends_with('.') { bare.starts_with(owned) } else { bare == *owned };
    // Under a listener, SASL keys have the mechanism in front.
    let is_mechanism = listener.is_some() && bare.contains(".sasl.");
    let owner = OWNED.iter().find(|(_, keys)| keys.iter().any(matches)).map(|(what, _)| *what);
    let what = owner.or(is_mechanism.then_some("security")).filter(|_| !OPEN.contains(&bare))?;
    Some(format!("the operator owns this key, as it manages {what}; remove it"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_operators_keys_are_refused_under_a_listener_too() {
        let cases = [
            ("log.dirs", "storage"),
            ("super.users", "security"),
            ("listener.name.tls.ssl.client.auth", "security"),
            ("listener.name.tls.plain.sasl.jaas.config", "security"),
            ("listener.name.tls.principal.builder.class", "security"),
            ("config.providers.file.class", "config providers"),
            ("a\nsuper.users", "only letters"),
            ("super.users ", "only letters"),
        ];
        for (key, expected) in cases {
            assert!(refusal(key, Scope::Cluster).is_some_and(|why| why.contains(expected)), "{key}");
        }
        for key in ["log.dir.failure.timeout.ms", "listener.name.tls.max.connections", "ssl.cipher.suites", MIN_ISR] {
            assert_eq!(refusal(key, Scope::Cluster), None, "{key}");
        }
        assert!(refusal(MIN_ISR, Scope::Group).unwrap().contains("spec.config"));
    }

    #[test]
    fn min_isr_is_one_less_than_the_factor_and_at_least_one() {
        assert_eq!([1, 2, 3, 9].map(|n| (replication_factor(n), min_isr(n))), [(1, 1), (2, 1), (3, 2), (3, 2)]);
    }
}
