//! The questions about settings that only the nodes raise.

use std::collections::{BTreeMap, BTreeSet};

use kafka_protocol::messages::describe_configs_request::DescribeConfigsResource;
use kafka_protocol::messages::describe_configs_response::DescribeConfigsResourceResult;
use kafka_protocol::messages::incremental_alter_configs_request::{AlterConfigsResource, AlterableConfig};
use kafka_protocol::messages::{DescribeConfigsRequest, IncrementalAlterConfigsRequest};

use crate::api::cluster::settings::{MIN_ISR, Values};
use crate::kafka::{Admin, Result, check, text};
use crate::model::NodeId;

const TOPIC: i8 = 2;
const BROKER: i8 = 4;
const DEFAULT_SOURCE: i8 = 5;

impl Admin {
    /// The min ISR in force for each of `topics` that still exists.
    pub async fn min_isr(&self, topics: impl Iterator<Item = &String>) -> Result<BTreeMap<String, usize>> {
        let resources = topics.map(|topic| described(TOPIC, topic, [MIN_ISR])).collect();
        let response = self.call(&DescribeConfigsRequest::default().with_resources(resources)).await?;
        let values = response.results.iter().filter_map(|result| {
            Some((result.resource_name.to_string(), result.configs.first()?.value.as_ref()?.parse().ok()?))
        });
        Ok(values.collect())
    }

    /// The value that each of `keys` would have on this broker, `node`, if nothing set it.
    pub async fn fallbacks(&self, node: NodeId, keys: &BTreeSet<&str>) -> Result<Values> {
        let resources = vec![described(BROKER, &node.to_string(), keys.iter().copied())];
        let request = DescribeConfigsRequest::default().with_resources(resources).with_include_synonyms(true);
        let mut values = Values::new();
        for result in self.call(&request).await?.results {
            check(result.error_code, result.error_message.as_ref())?;
            values.extend(result.configs.iter().filter_map(|entry| Some((entry.name.to_string(), fallback(entry)?))));
        }
        Ok(values)
    }

    /// Asks whether this broker, `node`, would take `values` while it runs. Nothing changes.
    pub async fn validate_settings(&self, node: NodeId, values: &Values) -> Result<()> {
        let configs = values
            .iter()
            .map(|(key, value)| AlterableConfig::default().with_name(text(key)).with_value(Some(text(value))));
        // Kafka has no min ISR for one broker, and checks every other value more closely for one than for all.
        let name = if values.contains_key(MIN_ISR) { String::new() } else { node.to_string() };
        let resource = AlterConfigsResource::default().with_resource_type(BROKER).with_resource_name(text(&name));
        let request =
            IncrementalAlterConfigsRequest::default().with_resources(vec![resource.with_configs(configs.collect())]);
        for response in self.call(&request.with_validate_only(true)).await?.responses {
            check(response.error_code, response.error_message.as_ref())?;
        }
        Ok(())
    }
}

fn described<'a>(type_: i8, name: &str, keys: impl IntoIterator<Item = &'a str>) -> DescribeConfigsResource {
    let resource = DescribeConfigsResource::default().with_resource_type(type_).with_resource_name(text(name));
    resource.with_configuration_keys(Some(keys.into_iter().map(text).collect()))
}

/// Synonyms come in order of precedence, and may be in other units: log.retention.ms falls back to log.retention.hours.
fn fallback(entry: &DescribeConfigsResourceResult) -> Option<String> {
    let next = entry.synonyms.iter().find(|synonym| synonym.name != entry.name || synonym.source == DEFAULT_SOURCE)?;
    let value = next.value.as_ref()?;
    let milliseconds = match next.name.rsplit('.').next() {
        Some("hours") if next.name != entry.name => 3_600_000,
        Some("minutes") if next.name != entry.name => 60_000,
        _ => return Some(value.to_string()),
    };
    Some(value.trim().parse::<i64>().ok()?.checked_mul(milliseconds)?.max(-1).to_string())
}
