//! Reading and changing the settings of topics and nodes.

use std::collections::BTreeMap;

use kafka_protocol::messages::describe_configs_request::DescribeConfigsResource;
use kafka_protocol::messages::describe_configs_response::DescribeConfigsResourceResult;
use kafka_protocol::messages::incremental_alter_configs_request::{AlterConfigsResource, AlterableConfig};
use kafka_protocol::messages::{DescribeConfigsRequest, IncrementalAlterConfigsRequest};
use kafka_protocol::protocol::StrBytes;

use super::{Admin, Rejection, Result, by_records, check, text};
use crate::model::config::{Changes, ConfigResource, Setting, Settings, Source, ValueType};
use crate::model::{Address, NodeId};

const TOPIC: i8 = 2;
const BROKER: i8 = 4;
const SET: i8 = 0;
const DELETE: i8 = 1;
/// Kafka answers with every setting of each topic, about 2 KiB of them.
const DESCRIBED_AT_ONCE: usize = 250;

pub type PerResource<T> = BTreeMap<ConfigResource, Result<T, Rejection>>;

impl Admin {
    /// The settings of `resources` for which `keep` holds, from the node at `via` or else from any broker.
    pub async fn describe_configs(
        &self,
        via: Option<&Address>,
        resources: &[ConfigResource],
        keep: impl Fn(&str, Source) -> bool,
    ) -> Result<PerResource<Settings>> {
        let mut results = PerResource::new();
        for chunk in resources.chunks(DESCRIBED_AT_ONCE) {
            let asked = chunk.iter().map(to_wire).map(|(type_, name)| {
                DescribeConfigsResource::default()
                    .with_resource_type(type_)
                    .with_resource_name(name)
                    .with_configuration_keys(None)
            });
            let request = DescribeConfigsRequest::default().with_resources(asked.collect());
            for result in self.call_via(via, &request).await?.results {
                let kept = result.configs.iter().filter(|entry| keep(&entry.name, source(entry.config_source)));
                let settings = check(result.error_code, result.error_message.as_ref())
                    .map(|()| kept.map(|entry| (entry.name.to_string(), setting(entry))).collect());
                results.insert(from_wire(result.resource_type, &result.resource_name), settings);
            }
        }
        Ok(results)
    }

    /// Changes only the keys named. All of one resource's changes apply, or none.
    pub async fn alter_configs(
        &self,
        via: Option<&Address>,
        changes: &[(ConfigResource, Changes)],
    ) -> Result<PerResource<()>> {
        let mut results: PerResource<()> =
            changes.iter().map(|(resource, _)| (resource.clone(), Err(Rejection::transient("no answer")))).collect();
        for chunk in by_records(changes, |(_, changes)| changes.len()) {
            let request = IncrementalAlterConfigsRequest::default().with_resources(chunk.iter().map(altered).collect());
            for response in self.call_via(via, &request).await?.responses {
                let result = check(response.error_code, response.error_message.as_ref());
                results.insert(from_wire(response.resource_type, &response.resource_name), result);
            }
        }
        Ok(results)
    }
}

fn altered((resource, changes): &(ConfigResource, Changes)) -> AlterConfigsResource {
    let (type_, name) = to_wire(resource);
    let configs = changes.iter().map(|(key, value)| {
        AlterableConfig::default()
            .with_name(text(key))
            .with_config_operation(if value.is_some() { SET } else { DELETE })
            .with_value(value.as_deref().map(text))
    });
    AlterConfigsResource::default().with_resource_type(type_).with_resource_name(name).with_configs(configs.collect())
}

fn to_wire(resource: &ConfigResource) -> (i8, StrBytes) {
    match resource {
        ConfigResource::Topic(name) => (TOPIC, text(name)),
        ConfigResource::Node(id) => (BROKER, text(&id.to_string())),
        ConfigResource::Cluster => (BROKER, StrBytes::new()),
    }
}

fn from_wire(type_: i8, name: &str) -> ConfigResource {
    match type_ {
        TOPIC => ConfigResource::Topic(name.into()),
        _ => name.parse().map_or(ConfigResource::Cluster, |id| ConfigResource::Node(NodeId(id))),
    }
}

fn source(code: i8) -> Source {
    match code {
        1 => Source::Topic,
        2 => Source::Node,
        3 => Source::Cluster,
        4 => Source::Static,
        _ => Source::Default,
    }
}

fn setting(entry: &DescribeConfigsResourceResult) -> Setting {
    let type_ = match entry.config_type {
        1 => ValueType::Boolean,
        3..=5 => ValueType::Integer,
        6 => ValueType::Double,
        7 => ValueType::List,
        _ => ValueType::Text,
    };
    Setting {
        value: entry.value.as_ref().map(ToString::to_string),
        type_,
        source: source(entry.config_source),
        read_only: entry.read_only,
        sensitive: entry.is_sensitive,
    }
}
