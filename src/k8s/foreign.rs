//! Secrets that specs refer to, and that the operator did not write.
//!
//! Only the metadata of a namespace's Secrets is watched, and only once a spec there refers to one. A Secret's data is
//! fetched when it is asked for, and again when its version changes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;
use kube::core::PartialObjectMeta;

use super::cache::lock;
use super::{Cache, Context, DEADLINE, Error, Result, bounded};
use crate::api::{Key, labels};

#[derive(Default)]
pub struct ForeignSecrets {
    pub metadata: Cache<PartialObjectMeta<Secret>>,
    namespaces: Mutex<HashSet<String>>,
    fetched: Mutex<HashMap<Key, Arc<Secret>>>,
}

impl Context {
    /// `None` if there is no such Secret. The operator's own Secrets count as none, so no spec can copy a CA's key.
    pub async fn foreign_secret(&self, key: &Key) -> Result<Option<Arc<Secret>>> {
        let foreign = &self.caches.foreign;
        if lock(&foreign.namespaces).insert(key.namespace.clone()) {
            let (context, namespace) = (self.clone(), key.namespace.clone());
            tokio::spawn(async move {
                let others = format!("{}!={}", labels::MANAGED_BY, labels::OTTLA);
                context.caches.foreign.metadata.watch(context.client.clone(), &namespace, &others, Ok).await;
            });
        }
        tokio::time::timeout(DEADLINE, foreign.metadata.synced(&key.namespace)).await.map_err(|_| Error::Timeout)?;

        let fetched = lock(&foreign.fetched).remove(key);
        let Some(listed) = foreign.metadata.get(key) else { return Ok(None) };
        let secret = match fetched.filter(|secret| secret.resource_version() == listed.resource_version()) {
            Some(secret) => Some(secret),
            None => bounded(self.api::<Secret>(&key.namespace).get_opt(&key.name)).await?.map(Arc::new),
        };
        lock(&foreign.fetched).extend(secret.clone().map(|secret| (key.clone(), secret)));
        Ok(secret)
    }
}
