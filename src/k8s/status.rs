//! Writing a resource's status.

use kube::api::{Patch, PatchParams};
use serde_json::json;

use super::{Cached, Context, Result, bounded};
use crate::api::status::{Reported, STALLED, find};
use crate::api::{Key, labels};

impl Context {
    /// Replaces the status of `object` if it differs, and announces a new stall with an event.
    ///
    /// It succeeds even if the spec has changed meanwhile, since what Kafka confirmed must be recorded.
    pub async fn write_status<K: Cached + Reported>(&self, object: &K, status: &K::Status) -> Result<()> {
        self.write_status_if(object, status, "/metadata/uid", &object.meta().uid).await
    }

    /// Like [`Self::write_status`], but it fails if anyone has written to `object` since it was read.
    pub async fn claim_status<K: Cached + Reported>(&self, object: &K, status: &K::Status) -> Result<()> {
        self.write_status_if(object, status, "/metadata/resourceVersion", &object.meta().resource_version).await
    }

    async fn write_status_if<K: Cached + Reported>(
        &self,
        object: &K,
        status: &K::Status,
        path: &str,
        expected: &Option<String>,
    ) -> Result<()> {
        if object.status() == Some(status) {
            return Ok(());
        }
        let patch = Patch::<()>::Json(serde_json::from_value(json!([
            { "op": "test", "path": path, "value": expected },
            { "op": "add", "path": "/status", "value": status },
        ]))?);
        let key = Key::of(object);
        let params = PatchParams { field_manager: Some(labels::OTTLA.into()), ..PatchParams::default() };
        self.cache().put(bounded(self.api::<K>(&key.namespace).patch_status(&key.name, &params, &patch)).await?);

        let before = find(object.conditions(), STALLED).map(|old| (&old.reason, old.observed_generation));
        if let Some(stall) = find(K::conditions_in(status), STALLED)
            && before != Some((&stall.reason, stall.observed_generation))
        {
            self.events.warning(object, &stall.reason, &stall.message).await;
        }
        Ok(())
    }
}
