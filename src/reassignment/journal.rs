//! The moves that the operator has started, kept in a ConfigMap for as long as there are any.

use std::collections::BTreeMap;

use anyhow::Context as _;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ObjectMeta, PropagationPolicy};
use serde::{Deserialize, Serialize};

use crate::api::{Key, labels, names};
use crate::k8s::{self, Context};
use crate::model::NodeId;

const ENTRY: &str = "moves.json";

/// The replicas that each partition is moving to, by topic and index.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal(pub BTreeMap<String, BTreeMap<usize, Vec<NodeId>>>);

impl Journal {
    pub fn topics(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn len(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }

    pub fn insert(&mut self, topic: &str, index: usize, replicas: Vec<NodeId>) {
        self.0.entry(topic.into()).or_default().insert(index, replicas);
    }

    pub fn exists(context: &Context, cluster: &Key) -> bool {
        context.caches.config_maps.get(&key(cluster)).is_some()
    }

    pub fn load(context: &Context, cluster: &Key) -> anyhow::Result<Self> {
        let stored = context.caches.config_maps.get(&key(cluster));
        let Some(text) = stored.as_ref().and_then(|stored| stored.data.as_ref()?.get(ENTRY)) else {
            return Ok(Self::default());
        };
        serde_json::from_str(text).with_context(|| format!("cannot read {ENTRY} in ConfigMap {}", key(cluster)))
    }

    /// It has no owner, so that a cluster that is deleted and applied again still clears its throttles.
    pub async fn store(&self, context: &Context, cluster: &Key) -> k8s::Result<()> {
        let key = key(cluster);
        let stored = context.caches.config_maps.get(&key);
        if self.0.is_empty() {
            return match stored {
                Some(stored) => context.delete(&*stored, PropagationPolicy::Background).await,
                None => Ok(()),
            };
        }
        let metadata = ObjectMeta {
            name: Some(key.name),
            namespace: Some(key.namespace),
            labels: Some(labels::for_purpose(&cluster.name, "moves")),
            ..ObjectMeta::default()
        };
        let data = Some([(ENTRY.into(), serde_json::to_string(self)?)].into());
        context.store(ConfigMap { metadata, data, ..ConfigMap::default() }, stored.as_deref()).await.map(drop)
    }
}

fn key(cluster: &Key) -> Key {
    cluster.sibling(names::moves_config_map(&cluster.name))
}
