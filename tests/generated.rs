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
