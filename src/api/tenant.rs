//! `spec.tenants` of a KafkaCluster: other namespaces that may use it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::or_default;
use super::status::listed;
use super::{KafkaCluster, Key};

/// A namespace whose KafkaTopics and KafkaUsers may name this cluster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tenant {
    /// The namespace.
    #[schemars(length(max = 63), regex(pattern = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"))]
    pub namespace: String,
    /// Its topics, consumer groups and transactional ids start with one of these. No two prefixes may overlap.
    #[schemars(length(min = 1, max = 16), inner(length(max = 100), regex(pattern = "^[a-zA-Z0-9][a-zA-Z0-9._-]*$")))]
    pub prefixes: Vec<String>,
    /// The most partitions that topics under its prefixes may have. Left out: only the cluster's limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 2_147_483_647), extend("format" = "int32"))]
    pub max_partitions: Option<u32>,
    /// Lets its users have Create, Delete, Alter and AlterConfigs under its prefixes, as Kafka Streams needs. What
    /// clients create is counted, but cannot be refused.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
    pub clients_may_create_topics: bool,
}

/// What a tenant uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TenantStatus {
    /// The namespace.
    pub namespace: String,
    /// The partitions of the topics under its prefixes.
    pub partitions: u64,
    /// The most that it may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_partitions: Option<u32>,
}

impl Tenant {
    /// Whether `name`, and so every name that starts with it, is this tenant's.
    pub fn covers(&self, name: &str) -> bool {
        self.prefixes.iter().any(|prefix| name.starts_with(prefix))
    }

    /// Why `name`, at the field `path`, is not this tenant's to use.
    pub fn check(&self, path: &str, name: &str) -> Result<(), String> {
        if self.covers(name) {
            return Ok(());
        }
        let prefixes = listed(self.prefixes.iter().map(|prefix| format!("{prefix:?}")));
        Err(format!(
            "{path}: {name:?} is not under the prefixes of namespace {}. Start it with {prefixes}.",
            self.namespace
        ))
    }

    /// The faults in `tenants`, each with the index of its entry. Of two entries that clash, the later has the fault.
    pub fn faults<'a>(tenants: &'a [Self], home: &'a str) -> impl Iterator<Item = (usize, String)> {
        tenants.iter().enumerate().filter_map(move |(index, tenant)| Some((index, tenant.fault(index, tenants, home)?)))
    }

    fn fault(&self, index: usize, tenants: &[Self], home: &str) -> Option<String> {
        if self.namespace == home {
            return Some(format!(
                "spec.tenants[{index}].namespace: the cluster's own namespace is not limited; remove the entry"
            ));
        }
        let earlier = tenants.iter().take(index).flat_map(|other| &other.prefixes);
        self.prefixes.iter().enumerate().find_map(|(position, prefix)| {
            let other =
                earlier.clone().chain(self.prefixes.iter().take(position)).find(|other| overlap(prefix, other))?;
            Some(format!(
                "spec.tenants[{index}].prefixes: {prefix:?} overlaps {other:?}. Choose prefixes of which \
                neither starts the other."
            ))
        })
    }
}

/// Whether a topic's name could be under both prefixes. Kafka takes "." and "_" for the same in names.
fn overlap(a: &str, b: &str) -> bool {
    a.bytes().zip(b.bytes()).all(|pair| pair.0 == pair.1 || matches!(pair, (b'.', b'_') | (b'_', b'.')))
}

impl KafkaCluster {
    /// What limits `namespace`: nothing in the cluster's own, and otherwise its entry. An error says that it has none.
    pub fn tenant(&self, namespace: &str) -> Result<Option<&Tenant>, String> {
        let (key, tenants) = (Key::of(self), &self.spec.tenants);
        if namespace == key.namespace {
            return Ok(None);
        }
        match tenants.iter().enumerate().find(|(_, tenant)| tenant.namespace == namespace) {
            Some((index, tenant)) if tenant.fault(index, tenants, &key.namespace).is_none() => Ok(Some(tenant)),
            _ => Err(format!(
                "spec.clusterRef: namespace {namespace} is not a tenant of KafkaCluster {key}. Ask its owner to list \
                 it in spec.tenants."
            )),
        }
    }
}
