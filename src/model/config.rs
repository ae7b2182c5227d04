//! Settings as Kafka reports them. Kafka parses each value and prints it again, so values compare by type.

use std::collections::BTreeMap;

use super::NodeId;

pub const MIN_ISR: &str = "min.insync.replicas";
pub const LEADER_THROTTLED_REPLICAS: &str = "leader.replication.throttled.replicas";
pub const FOLLOWER_THROTTLED_REPLICAS: &str = "follower.replication.throttled.replicas";
pub const THROTTLED_RATES: [&str; 2] = ["leader.replication.throttled.rate", "follower.replication.throttled.rate"];

/// Whether `key` belongs to a replica move. Such a key is never drift, and no spec may set it.
pub fn is_throttle(key: &str) -> bool {
    key == LEADER_THROTTLED_REPLICAS || key == FOLLOWER_THROTTLED_REPLICAS || THROTTLED_RATES.contains(&key)
}

/// What a set of settings belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ConfigResource {
    Topic(String),
    /// Requests about one node must go to that node.
    Node(NodeId),
    /// The dynamic defaults of every node.
    Cluster,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Topic,
    Node,
    Cluster,
    /// The properties file.
    Static,
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Boolean,
    Integer,
    Double,
    List,
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// `None` if it is unset or sensitive.
    pub value: Option<String>,
    pub type_: ValueType,
    pub source: Source,
    /// On a node: changing it takes a restart.
    pub read_only: bool,
    pub sensitive: bool,
}

pub type Settings = BTreeMap<String, Setting>;

/// Keys to set, and with `None`, keys to remove.
pub type Changes = BTreeMap<String, Option<String>>;

impl Setting {
    /// A topic override that Kafka has acknowledged and not yet printed.
    pub fn written(value: String) -> Self {
        Self { value: Some(value), type_: ValueType::Text, source: Source::Topic, read_only: false, sensitive: false }
    }

    /// Whether Kafka would read `text` as this value.
    pub fn is(&self, text: &str) -> bool {
        let Some(value) = &self.value else { return false };
        let (left, right) = (value.trim(), text.trim());
        left == right
            || match self.type_ {
                ValueType::Boolean => left.eq_ignore_ascii_case(right),
                ValueType::Integer => matches!((left.parse::<i64>(), right.parse::<i64>()), (Ok(a), Ok(b)) if a == b),
                ValueType::Double => matches!((double(left), double(right)), (Some(a), Some(b)) if a == b),
                ValueType::List => items(left) == items(right),
                ValueType::Text => false,
            }
    }
}

/// Java allows a suffix that names the type.
fn double(text: &str) -> Option<f64> {
    text.trim_end_matches(['d', 'D', 'f', 'F']).parse().ok()
}

/// A list's items in order, each once.
pub fn items(list: &str) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    list.split(',').map(str::trim).filter(|item| !item.is_empty() && seen.insert(*item)).collect()
}

/// What turns the overrides `actual` into `wanted`. Throttles stay.
pub fn changes(actual: &Settings, wanted: &BTreeMap<String, String>) -> Changes {
    let set = wanted.iter().filter(|(key, text)| !actual.get(*key).is_some_and(|setting| setting.is(text)));
    let removed = actual.keys().filter(|key| !wanted.contains_key(*key) && !is_throttle(key));
    set.map(|(key, text)| (key.clone(), Some(text.clone()))).chain(removed.map(|key| (key.clone(), None))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting(type_: ValueType, value: &str) -> Setting {
        Setting { type_, ..Setting::written(value.into()) }
    }

    #[test]
    fn values_compare_as_kafka_reads_them() {
        let cases = [
            (ValueType::Boolean, "true", " True", true),
            (ValueType::Boolean, "true", "false", false),
            (ValueType::Integer, "5", "+005", true),
            (ValueType::Integer, "9223372036854775807", "9223372036854775806", false),
            (ValueType::Double, "1.0E-4", "0.0001", true),
            (ValueType::Double, "0.5", "0.50d", true),
            (ValueType::Double, "0.5", "half", false),
            (ValueType::List, "compact,delete", "compact , delete,compact", true),
            (ValueType::List, "compact,delete", "delete,compact", false),
            (ValueType::Text, "lz4", "LZ4", false),
        ];
        for (type_, printed, written, same) in cases {
            assert_eq!(setting(type_, printed).is(written), same, "{printed} and {written}");
        }
    }

    #[test]
    fn changes_set_what_differs_remove_the_rest_and_leave_throttles() {
        let actual = [("same", "1"), ("differs", "1"), ("extra", "1"), (LEADER_THROTTLED_REPLICAS, "0:1")];
        let actual = actual.map(|(key, value)| (key.to_string(), setting(ValueType::Integer, value))).into();
        let wanted = [("same", "01"), ("differs", "2"), ("new", "3")].map(|(k, v)| (k.into(), v.into())).into();
        let expected = [("differs", Some("2")), ("new", Some("3")), ("extra", None)];
        assert_eq!(changes(&actual, &wanted), expected.map(|(k, v)| (k.into(), v.map(String::from))).into());
    }
}
