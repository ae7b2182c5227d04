//! Kafka settings as manifests write them: strings, numbers, booleans and lists of those.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

const MAX_KEYS: usize = 300;
const MAX_KEY_BYTES: usize = 255;
/// Kafka's own limit.
const MAX_VALUE_BYTES: usize = 32_767;
/// Above this a floating-point number stands for several integers.
const MAX_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Config(pub BTreeMap<String, Value>);

impl Config {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each value as the text that Kafka takes. An error starts with the entry's path, which is under `path`.
    pub fn to_text(&self, path: &str) -> Result<BTreeMap<String, String>, String> {
        let entry = |key: &String, value| match text(value)? {
            _ if key.is_empty() || key.len() > MAX_KEY_BYTES => Err(format!("a key has 1 to {MAX_KEY_BYTES} bytes")),
            text if text.len() > MAX_VALUE_BYTES => Err(format!("a value has at most {MAX_VALUE_BYTES} bytes")),
            text => Ok((key.clone(), text)),
        };
        self.0.iter().map(|(key, value)| entry(key, value).map_err(|why| format!("{path}[{key}]: {why}"))).collect()
    }

    /// One value as text, if it is set and well formed.
    pub fn get(&self, key: &str) -> Option<String> {
        text(self.0.get(key)?).ok()
    }
}

fn text(value: &Value) -> Result<String, String> {
    match value {
        Value::Array(items) => Ok(items.iter().map(scalar).collect::<Result<Vec<_>, _>>()?.join(",")),
        other => scalar(other),
    }
}

fn scalar(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(flag) => Ok(flag.to_string()),
        Value::Number(number) => exact(number),
        Value::Object(_) => Err("a value cannot be a map; write nested keys with dots, as in retention.ms".into()),
        Value::Null => Err("it has no value; give it one, or remove the key".into()),
        Value::Array(_) => Err("use a string, a number, a boolean or a list of those".into()),
    }
}

/// Helm turns every number into a float, so 604800000 can arrive as 6.048e+08.
fn exact(number: &Number) -> Result<String, String> {
    match (number.as_i64(), number.as_f64()) {
        (Some(integer), _) => Ok(integer.to_string()),
        (None, Some(float)) if float.abs() < MAX_EXACT_FLOAT => Ok(float.to_string()),
        _ => Err(format!("{number} is too large to be exact as a number; write the digits in quotes")),
    }
}

impl JsonSchema for Config {
    fn schema_name() -> Cow<'static, str> {
        "Config".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "maxProperties": MAX_KEYS,
            // Otherwise a key with no value would be dropped unseen, and with it a setting such as retention.
            "additionalProperties": { "x-kubernetes-preserve-unknown-fields": true, "nullable": true },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(json: &str) -> Result<String, String> {
        let config: Config = serde_json::from_str(&format!(r#"{{"k": {json}}}"#)).unwrap();
        config.to_text("spec.config").map(|mut text| text.remove("k").unwrap())
    }

    #[test]
    fn every_spelling_of_a_value_gives_its_exact_text() {
        let cases = [
            ("604800000", "604800000"),
            ("6.048e+08", "604800000"),
            (r#""604800000""#, "604800000"),
            ("-1", "-1"),
            ("9223372036854775807", "9223372036854775807"),
            ("0.5", "0.5"),
            ("true", "true"),
            (r#"["compact", "delete"]"#, "compact,delete"),
        ];
        for (json, expected) in cases {
            assert_eq!(convert(json).as_deref(), Ok(expected), "{json}");
        }
    }

    #[test]
    fn what_has_no_exact_text_is_refused_by_its_path() {
        let long = format!(r#""{}""#, "x".repeat(40_000));
        let cases = [
            ("9.223372036854776e+18", "in quotes"),
            ("9223372036854776000", "in quotes"),
            (r#"{"ms": 1}"#, "with dots"),
            ("null", "has no value"),
            ("[[1]]", "a list of those"),
            (&long, "32767 bytes"),
        ];
        for (json, expected) in cases {
            let message = convert(json).unwrap_err();
            assert!(message.starts_with("spec.config[k]: ") && message.contains(expected), "{message}");
        }
    }
}
