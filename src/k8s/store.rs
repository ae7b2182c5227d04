//! Writing what belongs to topics and users, in one request each.

use kube::api::PostParams;

use super::{Cached, Context, Result, bounded};
use crate::api::{Key, labels};

impl Context {
    /// Creates `object`, or puts it in the place of `current`, keeping the labels and annotations that others added.
    /// It is a conflict if the name is taken, or if `current` has changed. Returns the new resource version.
    pub async fn store<K: Cached>(&self, mut object: K, current: Option<&K>) -> Result<Option<String>> {
        let key = Key::of(&object);
        let api = self.api::<K>(&key.namespace);
        let params = PostParams { field_manager: Some(labels::OTTLA.into()), ..PostParams::default() };
        let stored = match current {
            None => bounded(api.create(&params, &object)).await?,
            Some(current) => {
                let ours = std::mem::replace(object.meta_mut(), current.meta().clone());
                object.meta_mut().labels.get_or_insert_default().extend(ours.labels.into_iter().flatten());
                object.meta_mut().annotations.get_or_insert_default().extend(ours.annotations.into_iter().flatten());
                bounded(api.replace(&key.name, &params, &object)).await?
            }
        };
        let version = stored.meta().resource_version.clone();
        self.cache().put(stored);
        Ok(version)
    }
}
