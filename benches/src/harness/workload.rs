//! The topics and users that the client asks for.

use std::ops::Range;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Topic,
    User,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Topic => "topic",
            Self::User => "user",
        }
    }

    pub fn in_api(self) -> &'static str {
        match self {
            Self::Topic => "KafkaTopic",
            Self::User => "KafkaUser",
        }
    }

    pub fn plural(self) -> String {
        format!("kafka{}s", self.noun())
    }

    /// Where its CRD is, in this checkout and in the folder of Strimzi's jars alike.
    pub fn crd_file(self) -> String {
        format!("crds/{}.yaml", self.plural())
    }

    pub fn names(self, numbers: Range<usize>) -> Vec<String> {
        numbers.map(|number| format!("{}-{number:04}", self.noun())).collect()
    }
}

/// The spec of a topic unless a row says otherwise.
pub fn usual_spec() -> Value {
    json!({"partitions": 1, "replicas": 3, "config": {"retention.ms": 86_400_000}})
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "type")]
pub enum Authentication {
    #[serde(rename = "tls")]
    Tls,
    #[serde(rename = "scram-sha-512")]
    Scram,
}

/// How many of Kafka's ACLs the rules of [`user_spec`] come to.
pub const ACLS_A_USER: usize = 3;

pub fn user_spec(authentication: Authentication) -> Value {
    json!({"authentication": authentication, "authorization": {"acls": [
        {"resource": {"type": "topic", "name": "orders"}, "operations": ["Describe", "Read"]},
        {"resource": {"type": "group", "name": "billing"}, "operations": ["Read"]},
    ]}})
}
