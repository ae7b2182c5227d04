//! Adding and removing the operator's finalizer.

use kube::ResourceExt;
use kube::api::{Patch, PatchParams};
use serde_json::json;

use super::{Cached, Context, Result, bounded};
use crate::api::{Key, labels};

impl Context {
    /// Makes `object` carry the finalizer, or not. It fails if `object` has changed since it was read.
    pub async fn set_finalizer<K: Cached>(&self, object: &K, wanted: bool) -> Result<()> {
        if labels::has_finalizer(object) == wanted {
            return Ok(());
        }
        let others = object.finalizers().iter().map(String::as_str).filter(|name| *name != labels::FINALIZER);
        let finalizers: Vec<_> = others.chain(wanted.then_some(labels::FINALIZER)).collect();
        let patch = json!({ "metadata": { "resourceVersion": object.resource_version(), "finalizers": finalizers } });
        let key = Key::of(object);
        let params = PatchParams { field_manager: Some(labels::OTTLA.into()), ..PatchParams::default() };
        match bounded(self.api::<K>(&key.namespace).patch(&key.name, &params, &Patch::Merge(patch))).await {
            Ok(_) if labels::is_deleting(object) && finalizers.is_empty() => self.cache().forget(object),
            Ok(patched) => self.cache().put(patched),
            Err(error) if error.is_not_found() && !wanted => self.cache().forget(object),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
