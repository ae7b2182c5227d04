//! The floor: the least that any topic operator must do. One Kafka request a batch, one status write a topic, and no
//! checks, so its times are what the API server and Kafka cost.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use futures::StreamExt;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kafka_protocol::messages::create_topics_request::{CreatableTopic, CreatableTopicConfig};
use kafka_protocol::messages::incremental_alter_configs_request::{AlterConfigsResource, AlterableConfig};
use kafka_protocol::messages::{CreateTopicsRequest, IncrementalAlterConfigsRequest, TopicName};
use kafka_protocol::protocol::StrBytes;
use kube::api::{ApiResource, GroupVersionKind, Object, Patch, PatchParams};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, ResourceExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::sync::mpsc;

use super::Contender;
use crate::harness::command::{parse_manifest, read_project_file};
use crate::harness::kafka::Connection;
use crate::harness::load::send_all;

/// Kafka's number for a topic among the things that have configs.
const TOPIC_RESOURCE: i8 = 2;

type Topic = Object<Spec, Status>;

#[derive(Clone, Debug, Deserialize)]
struct Spec {
    partitions: i32,
    replicas: i16,
    config: BTreeMap<String, i64>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    observed_generation: Option<i64>,
    topic_id: Option<String>,
}

/// Ottla's own schema under another group, so that validating a topic costs the API server the same.
pub async fn crd_spec() -> Result<Value> {
    let mut spec = parse_manifest(&read_project_file("crds/kafkatopics.yaml")?).await?["spec"].take();
    spec["group"] = json!(Contender::Floor.group());
    spec["names"] = json!({"kind": "KafkaTopic", "plural": "kafkatopics"});
    Ok(spec)
}

pub fn command(namespace: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["floor", namespace]);
    Ok(command)
}

pub async fn reconcile(namespace: &str) -> Result<()> {
    let client = Client::try_default().await?;
    let mut kafka = Connection::open(&client, namespace).await?;
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(Contender::Floor.group(), "v1", "KafkaTopic"));
    let api = Api::<Topic>::namespaced_with(client, namespace, &resource);
    let (sender, mut dirty) = mpsc::unbounded_channel();
    tokio::spawn(queue_dirty(api.clone(), sender));

    let params = PatchParams::default();
    let mut batch = Vec::new();
    while dirty.recv_many(&mut batch, usize::MAX).await > 0 {
        let (new, changed): (Vec<_>, Vec<_>) = batch.drain(..).partition(|topic| id(topic).is_none());
        let ids = create(&mut kafka, &new).await?;
        alter(&mut kafka, &changed).await?;
        send_all(new.iter().chain(&changed).map(async |topic| {
            let name = topic.name_any();
            api.patch_status(&name, &params, &Patch::Merge(ready(topic, id(topic).or(ids.get(&name))))).await
        }))
        .await?;
    }
    Ok(())
}

async fn queue_dirty(api: Api<Topic>, queue: mpsc::UnboundedSender<Topic>) -> Result<()> {
    let mut topics = watcher(api, watcher::Config::default()).default_backoff().applied_objects().boxed();
    while let Some(topic) = topics.next().await {
        match topic {
            Ok(topic) if topic.status.as_ref().and_then(|it| it.observed_generation) == topic.metadata.generation => {}
            Ok(topic) => queue.send(topic)?,
            Err(error) => eprintln!("watching topics: {error}"),
        }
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

fn ready(topic: &Topic, id: Option<&String>) -> Value {
    let generation = topic.metadata.generation;
    let condition = json!({
        "type": "Ready", "status": "True", "reason": "Reconciled", "message": "",
        "observedGeneration": generation, "lastTransitionTime": Time(Timestamp::now()),
    });
    json!({"status": {
        "observedGeneration": generation, "conditions": [condition],
        "topicId": id, "partitions": topic.spec.partitions, "replicas": topic.spec.replicas,
    }})
}
