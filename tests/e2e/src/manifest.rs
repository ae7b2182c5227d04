//! Manifests as a user would write them. Each builder lays the given spec over the least that is valid.

use serde_json::{Value, json};

/// The name of the cluster that topics and users refer to, unless their spec says otherwise.
pub const CLUSTER: &str = "main";

pub fn cluster(name: &str, spec: Value) -> Value {
    resource("KafkaCluster", name, merged(json!({"brokers": {"storage": {"size": "1Gi"}}}), spec))
}

pub fn external_cluster(name: &str, external: Value) -> Value {
    resource("KafkaCluster", name, json!({"external": external}))
}

pub fn topic(name: &str, spec: Value) -> Value {
    resource("KafkaTopic", name, merged(json!({"clusterRef": {"name": CLUSTER}}), spec))
}

pub fn user(name: &str, spec: Value) -> Value {
    resource("KafkaUser", name, merged(json!({"clusterRef": {"name": CLUSTER}}), spec))
}

pub fn secret(name: &str, data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data})
}

/// The spec of a user with a generated password.
pub fn scram() -> Value {
    json!({"authentication": {"type": "scram-sha-512"}})
}

/// An entry of `spec.listeners` for users with passwords.
pub fn scram_listener() -> Value {
    json!({"name": "scram", "port": 9094, "authentication": {"type": "scram-sha-512"}})
}

/// An entry of `spec.access` for each role, so that `user` may write, and read in the group of its own name.
pub fn full_access(user: &str) -> Value {
    json!([{"user": user, "role": "Producer"}, {"user": user, "role": "Consumer"}])
}

pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
    json!({"apiVersion": "v1", "kind": "List", "items": Vec::from_iter(items)})
}

/// Lays `overlay` over `base`, object by object.
pub fn merged(mut base: Value, overlay: Value) -> Value {
    match overlay {
        Value::Object(fields) if base.is_object() => {
            for (key, value) in fields {
                base[&key] = merged(base[&key].take(), value);
            }
            base
        }
        other => other,
    }
}

#[track_caller]
pub fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().expect("an object has a name")
}

/// The elements of an array that may be left out.
pub fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

fn resource(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "kafka.ottla.dev/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}
