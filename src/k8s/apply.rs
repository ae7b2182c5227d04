//! Writing and deleting a cluster's children, with no request when nothing would change.

use kube::api::{DeleteParams, Patch, PatchParams, Preconditions, PropagationPolicy};
use kube::{Resource, ResourceExt};
use serde_json::{Value, json};

use super::{Cached, Context, Result, bounded};
use crate::api::cluster::quantity;
use crate::api::{Key, labels};

/// A resource version that no object has. An apply that requires it creates the object, or fails if there is one.
pub const ABSENT: &str = "1";
/// The digest of what was last applied. It shows that a field has been dropped, which comparing fields cannot.
const APPLIED: &str = "kafka.ottla.dev/applied";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applied {
    Unchanged,
    /// The cache now holds something newer than the caller has seen.
    Changed,
    /// The name belongs to an object that is not labelled as this one.
    Foreign,
}

impl Context {
    /// Makes an object have the fields of `wanted`. If `wanted` has a resource version, that is a precondition.
    pub async fn apply<K: Cached>(&self, wanted: &K) -> Result<Applied> {
        let key = Key::of(wanted);
        let cached = self.cache::<K>().get(&key);
        let mut wanted = wanted.clone();
        let precondition = wanted.meta_mut().resource_version.take();
        let applied = digest(serde_json::to_vec(&wanted)?);
        wanted.annotations_mut().insert(APPLIED.into(), applied);

        match cached.as_deref() {
            Some(cached) if !has_same_owner(cached, &wanted) => return Ok(Applied::Foreign),
            Some(cached) if labels::is_deleting(cached) => return Ok(Applied::Unchanged),
            Some(cached) if covers(&json!(cached), &json!(wanted)) => return Ok(Applied::Unchanged),
            Some(cached) => (wanted.meta_mut().uid, wanted.meta_mut().resource_version) = (cached.uid(), precondition),
            // The cache holds only what is labelled, so the name may still be taken.
            None => wanted.meta_mut().resource_version = Some(ABSENT.into()),
        }
        let api = self.api::<K>(&key.namespace);
        let params = PatchParams::apply(labels::OTTLA).force();
        match bounded(api.patch(&key.name, &params, &Patch::Apply(&wanted))).await {
            Ok(written) => Ok(self.take_written(cached.as_deref(), written)),
            Err(error) if error.is_conflict() && cached.is_none() => match bounded(api.get(&key.name)).await? {
                found if has_same_owner(&found, &wanted) => Ok(self.take_written(None, found)),
                _ => Ok(Applied::Foreign),
            },
            Err(error) => Err(error),
        }
    }

    /// Changes a few fields of an object that something else creates, provided that it is still the same object.
    pub async fn merge<K: Cached>(&self, object: &K, mut patch: Value) -> Result<Applied> {
        patch["metadata"]["uid"] = json!(object.uid());
        let key = Key::of(object);
        let params = PatchParams { field_manager: Some(labels::OTTLA.into()), ..PatchParams::default() };
        let written = bounded(self.api::<K>(&key.namespace).patch(&key.name, &params, &Patch::Merge(patch))).await?;
        Ok(self.take_written(Some(object), written))
    }

    /// Deletes this very object, and not one that has taken its name since.
    pub async fn delete<K: Cached>(&self, object: &K, dependents: PropagationPolicy) -> Result<()> {
        let key = Key::of(object);
        let params = DeleteParams {
            preconditions: Some(Preconditions { uid: object.uid(), resource_version: None }),
            propagation_policy: Some(dependents),
            ..DeleteParams::default()
        };
        match bounded(self.api::<K>(&key.namespace).delete(&key.name, &params)).await {
            Ok(answer) => match answer.left().filter(labels::is_deleting) {
                Some(going) => self.cache().put(going),
                None => self.cache().forget(object),
            },
            Err(error) if error.is_not_found() || error.is_conflict() => self.cache().forget(object),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn take_written<K: Cached>(&self, before: Option<&K>, written: K) -> Applied {
        let unchanged = before.is_some_and(|before| before.resource_version() == written.resource_version());
        self.cache().put(written);
        if unchanged { Applied::Unchanged } else { Applied::Changed }
    }
}

/// A short fingerprint, for telling whether something has changed.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = ring::digest::digest(&ring::digest::SHA256, bytes.as_ref());
    hash.as_ref().iter().take(10).map(|byte| format!("{byte:02x}")).collect()
}

fn has_same_owner<K: Resource>(found: &K, wanted: &K) -> bool {
    let same = |label: &&str| found.labels().get(*label) == wanted.labels().get(*label);
    [labels::MANAGED_BY, labels::CLUSTER, labels::PURPOSE].iter().all(same)
}

/// Whether `live` says all that `wanted` does, given that the API server adds defaults, leaves out zero values and
/// respells quantities.
fn covers(live: &Value, wanted: &Value) -> bool {
    match (live, wanted) {
        (Value::Object(_) | Value::Null, Value::Object(fields)) => {
            fields.iter().all(|(name, field)| covers(live.get(name).unwrap_or(&Value::Null), field))
        }
        // Applying leaves others' items in a list that is merged by name, so they must not count as a difference.
        (Value::Array(live), Value::Array(items))
            if !items.is_empty() && items.iter().all(|item| item.get("name").is_some()) =>
        {
            items.iter().all(|item| live.iter().any(|found| covers(found, item)))
        }
        (Value::Array(live), Value::Array(items)) => {
            live.len() == items.len() && live.iter().zip(items).all(|(found, item)| covers(found, item))
        }
        (Value::String(live), Value::String(text)) => {
            live == text || quantity::milli(text).is_some_and(|number| quantity::milli(live) == Some(number))
        }
        (Value::Null, _) => [json!(null), json!(""), json!(false), json!(0), json!([])].contains(wanted),
        _ => live == wanted,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_api_server_does_to_an_object_is_no_difference() {
        let cases = [
            ("a default", json!({"a": 1, "b": 2}), json!({"a": 1})),
            ("a zero value", json!({}), json!({"value": "", "list": [], "map": {}, "readOnly": false})),
            ("a quantity", json!({"memory": "1Gi", "cpu": "500m"}), json!({"memory": "1024Mi", "cpu": "0.5"})),
            ("an injected item", json!([{"name": "x"}, {"name": "a"}]), json!([{"name": "a"}])),
        ];
        for (case, live, wanted) in cases {
            assert!(covers(&live, &wanted), "{case}");
        }
    }

    #[test]
    fn what_a_person_does_to_it_is() {
        let cases = [
            ("a changed field", json!({"replicas": 0}), json!({"replicas": 3})),
            ("a removed field", json!({"data": {}}), json!({"data": {"a": "b"}})),
            ("an added rule", json!([{"from": 1}, {}]), json!([{"from": 1}])),
            ("other text", json!("a"), json!("b")),
        ];
        for (case, live, wanted) in cases {
            assert!(!covers(&live, &wanted), "{case}");
        }
    }
}
