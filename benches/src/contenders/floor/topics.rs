//! The floor for topics: one Kafka request a batch, and one status write a topic.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use kafka_protocol::messages::create_topics_request::{CreatableTopic, CreatableTopicConfig};
use kafka_protocol::messages::incremental_alter_configs_request::{AlterConfigsResource, AlterableConfig};
use kafka_protocol::messages::{CreateTopicsRequest, IncrementalAlterConfigsRequest, TopicName};
use kafka_protocol::protocol::StrBytes;
use kube::api::Object;
use kube::{Api, ResourceExt};
use serde::Deserialize;
use serde_json::json;

use super::{queue, report_ready};
use crate::harness::kafka::Connection;
use crate::harness::load::send_all;

/// Kafka's number for a topic among the things that have configs.
const TOPIC_RESOURCE: i8 = 2;

type Topic = Object<Spec, Status>;

#[derive(Clone, Debug, Deserialize)]
pub struct Spec {
    partitions: i32,
    replicas: i16,
    config: BTreeMap<String, i64>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    observed_generation: Option<i64>,
    topic_id: Option<String>,
}

pub async fn reconcile(api: Api<Topic>, mut kafka: Connection) -> Result<()> {
    let mut dirty = queue(api.clone(), |topic| {
        topic.status.as_ref().and_then(|status| status.observed_generation) != topic.metadata.generation
    });
    let mut batch = Vec::new();
    while dirty.recv_many(&mut batch, usize::MAX).await > 0 {
        let (new, changed): (Vec<_>, Vec<_>) = batch.drain(..).partition(|topic| id(topic).is_none());
        let ids = create(&mut kafka, &new).await?;
        alter(&mut kafka, &changed).await?;
        send_all(new.iter().chain(&changed).map(async |topic| {
            let id = id(topic).or(ids.get(&topic.name_any()));
            let status = json!({"topicId": id, "partitions": topic.spec.partitions, "replicas": topic.spec.replicas});
            report_ready(&api, topic, status).await
        }))
        .await?;
    }
    Ok(())
}

/// Returns the new topics' ids by name.
async fn create(kafka: &mut Connection, topics: &[Topic]) -> Result<BTreeMap<String, String>> {
    if topics.is_empty() {
        return Ok(BTreeMap::new());
    }
    let config = |(name, value)| CreatableTopicConfig::default().with_name(name).with_value(Some(value));
    let creatable = |topic: &Topic| {
        CreatableTopic::default()
            .with_name(TopicName(topic.name_any().into()))
            .with_num_partitions(topic.spec.partitions)
            .with_replication_factor(topic.spec.replicas)
            .with_configs(configs(topic).map(config).collect())
    };
    let request = CreateTopicsRequest::default().with_topics(topics.iter().map(creatable).collect());
    let mut ids = BTreeMap::new();
    for result in kafka.send(7, &request).await?.topics {
        ensure!(result.error_code == 0, "Kafka refused a topic: {result:?}");
        ids.insert(result.name.to_string(), result.topic_id.to_string());
    }
    Ok(ids)
}

async fn alter(kafka: &mut Connection, topics: &[Topic]) -> Result<()> {
    if topics.is_empty() {
        return Ok(());
    }
    let config = |(name, value)| AlterableConfig::default().with_name(name).with_value(Some(value));
    let resource = |topic: &Topic| {
        AlterConfigsResource::default()
            .with_resource_type(TOPIC_RESOURCE)
            .with_resource_name(topic.name_any().into())
            .with_configs(configs(topic).map(config).collect())
    };
    let request = IncrementalAlterConfigsRequest::default().with_resources(topics.iter().map(resource).collect());
    for result in kafka.send(1, &request).await?.responses {
        ensure!(result.error_code == 0, "Kafka refused a config: {result:?}");
    }
    Ok(())
}

fn id(topic: &Topic) -> Option<&String> {
    topic.status.as_ref()?.topic_id.as_ref()
}

fn configs(topic: &Topic) -> impl Iterator<Item = (StrBytes, StrBytes)> {
    topic.spec.config.iter().map(|(name, value)| (name.clone().into(), value.to_string().into()))
}
