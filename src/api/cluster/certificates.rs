//! `spec.certificates`.

use std::time::Duration;

use jiff::SignedDuration;
use kube::KubeSchema;
use schemars::Schema;
use serde::{Deserialize, Serialize};
use serde_json::json;

const YEAR: Duration = Duration::from_hours(8760);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, KubeSchema)]
#[serde(rename_all = "camelCase")]
pub struct Certificates {
    /// For the nodes and the operator. Renewal restarts the nodes one at a time, which must fit into a third of this.
    /// The default is 8760h.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = duration)]
    pub node_duration: Option<String>,
    /// For KafkaUsers. The default is 8760h.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = duration)]
    pub user_duration: Option<String>,
    /// For the two CAs, which keep their keys when they are renewed. The default is 87600h.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = duration)]
    pub ca_duration: Option<String>,
}

/// [`Certificates`] with its defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lifetimes {
    pub node: Duration,
    pub user: Duration,
    pub ca: Duration,
}

impl Certificates {
    /// The schema admits only durations that parse.
    pub fn lifetimes(&self) -> Lifetimes {
        let parse = |text: &Option<String>| Some(text.as_ref()?.parse::<SignedDuration>().ok()?.unsigned_abs());
        Lifetimes {
            node: parse(&self.node_duration).unwrap_or(YEAR),
            user: parse(&self.user_duration).unwrap_or(YEAR),
            ca: parse(&self.ca_duration).unwrap_or(YEAR * 10),
        }
    }
}

fn duration(schema: &mut Schema) {
    schema.insert("maxLength".into(), json!(24));
    schema.insert("pattern".into(), json!("^([0-9]{1,6}h)?([0-9]{1,6}m)?([0-9]{1,8}s)?$"));
    let rule = "duration(self) >= duration('1m') && duration(self) <= duration('876000h')";
    let message = "must be a duration from 1m to 876000h, such as 2160h";
    schema.insert("x-kubernetes-validations".into(), json!([{ "rule": rule, "message": message }]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_that_the_schema_admits_parses() {
        for (text, seconds) in [("8760h", 31_536_000), ("1h30m", 5400), ("90s", 90), ("0h010m5s", 605)] {
            let certificates = Certificates { node_duration: Some(text.into()), ..Certificates::default() };
            assert_eq!(certificates.lifetimes().node, Duration::from_secs(seconds), "{text}");
        }
    }
}
