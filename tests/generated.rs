//! Files that are generated from the Rust types. `UPDATE_GENERATED=1 cargo test --test generated` rewrites them.

use std::{env, fs};

use serde_json::Value;

fn assert_current(path: &str, expected: &str) {
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(path, expected).unwrap();
    }
    let stale = format!("{path} is stale; run UPDATE_GENERATED=1 cargo test --test generated");
    assert!(fs::read_to_string(path).is_ok_and(|found| found == expected), "{stale}");
}

#[test]
fn the_crds_and_their_copies_in_the_chart_are_current() {
    for crd in ottla::api::crds() {
        let (file, yaml) = (format!("{}.yaml", crd.spec.names.plural), serde_saphyr::to_string(&crd).unwrap());
        let text = format!("# Generated from src/api by tests/generated.rs.\n{yaml}");
        assert_current(&format!("crds/{file}"), &text);
        let template = format!("{{{{- if .Values.crds.enabled }}}}\n{text}{{{{- end }}}}\n");
        assert_current(&format!("charts/ottla/templates/crds/{file}"), &template);
    }
}

#[test]
fn each_crd_fits_the_annotation_of_client_side_apply() {
    for crd in ottla::api::crds() {
        let size = serde_json::to_string(&crd).unwrap().len();
        assert!(size < 262_144, "{} has {size} bytes", crd.spec.names.kind);
    }
}

#[test]
fn every_field_has_a_description() {
    fn undescribed(schema: &Value, path: &str, found: &mut Vec<String>) {
        let properties = schema["properties"].as_object().or(schema["items"]["properties"].as_object());
        for (name, field) in properties.into_iter().flatten() {
            let path = format!("{path}.{name}");
            if field.get("description").is_none() {
                found.push(path.clone());
            }
            undescribed(field, &path, found);
        }
    }
    let mut found = Vec::new();
    for crd in ottla::api::crds() {
        let schema = serde_json::to_value(&crd.spec.versions[0].schema).unwrap();
        undescribed(&schema["openAPIV3Schema"], &crd.spec.names.kind, &mut found);
    }
    assert_eq!(found, Vec::<String>::new());
}

/// The least that `schema` admits, with every key that may be empty left so, but for those on the way to `depth`.
fn with_empty_keys(schema: &Value, depth: usize) -> Value {
    let fields = schema["properties"].as_object().into_iter().flatten().map(|(name, field)| {
        let is_empty =
            field["nullable"] == true && (depth == 0 || field["properties"].is_null() && field["items"].is_null());
        (name.clone(), if is_empty { Value::Null } else { with_empty_keys(field, depth.saturating_sub(1)) })
    });
    match schema["type"].as_str() {
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        Some("object") => fields.collect(),
        Some("array") => vec![with_empty_keys(&schema["items"], depth)].into(),
        Some("integer" | "number") => 1.into(),
        Some("boolean") => false.into(),
        _ => "1".into(),
    }
}

#[test]
fn whatever_keys_the_schemas_allow_to_be_empty_can_be_read() {
    use ottla::api::{cluster::KafkaClusterSpec, topic::KafkaTopicSpec, user::KafkaUserSpec};
    for depth in 0..6 {
        let [cluster, topic, user] = ottla::api::crds().map(|crd| {
            let schema = serde_json::to_value(&crd.spec.versions[0].schema).unwrap();
            with_empty_keys(&schema["openAPIV3Schema"]["properties"]["spec"], depth)
        });
        serde_json::from_value::<KafkaClusterSpec>(cluster).unwrap();
        serde_json::from_value::<KafkaTopicSpec>(topic).unwrap();
        serde_json::from_value::<KafkaUserSpec>(user).unwrap();
    }
}
