//! Creating, growing and deleting topics.

use std::collections::{BTreeMap, HashMap};

use kafka_protocol::messages::create_partitions_request::{CreatePartitionsAssignment, CreatePartitionsTopic};
use kafka_protocol::messages::create_topics_request::{
    CreatableReplicaAssignment, CreatableTopic, CreatableTopicConfig,
};
use kafka_protocol::messages::delete_topics_request::DeleteTopicState;
use kafka_protocol::messages::list_offsets_request::{ListOffsetsPartition, ListOffsetsTopic};
use kafka_protocol::messages::{
    BrokerId, CreatePartitionsRequest, CreateTopicsRequest, DeleteTopicsRequest, ListOffsetsRequest,
};

use super::{Admin, MAX_RECORDS, Rejection, Result, TIMEOUT_MS, broker_ids, by_records, check, text, topic_name};
use crate::model::{Address, NodeId, TopicId};

const LATEST_OFFSET: i64 = -1;
const CONSUMER: BrokerId = BrokerId(-1);

#[derive(Clone, Copy, Debug)]
pub struct NewTopic<'a> {
    pub name: &'a str,
    /// The replicas of each partition.
    pub assignment: &'a [Vec<NodeId>],
    pub config: &'a BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug)]
pub struct NewPartitions<'a> {
    pub name: &'a str,
    /// How many partitions the topic will have.
    pub total: u32,
    /// The replicas of each added partition.
    pub assignment: &'a [Vec<NodeId>],
}

impl Admin {
    pub async fn create_topics(&self, topics: &[NewTopic<'_>]) -> Result<HashMap<String, Result<TopicId, Rejection>>> {
        let mut results = HashMap::new();
        for chunk in by_records(topics, |topic| 1 + topic.assignment.len() + topic.config.len()) {
            let topics = chunk.iter().map(creatable).collect();
            let request = CreateTopicsRequest::default().with_topics(topics).with_timeout_ms(TIMEOUT_MS);
            for topic in self.call(&request).await?.topics {
                let id = check(topic.error_code, topic.error_message.as_ref()).map(|()| TopicId(topic.topic_id));
                results.insert(topic.name.to_string(), id);
            }
        }
        Ok(results)
    }

    pub async fn add_partitions(&self, topics: &[NewPartitions<'_>]) -> Result<HashMap<String, Result<(), Rejection>>> {
        let mut results = HashMap::new();
        for chunk in by_records(topics, |topic| topic.assignment.len()) {
            let topics = chunk.iter().map(grown).collect();
            let request = CreatePartitionsRequest::default().with_topics(topics).with_timeout_ms(TIMEOUT_MS);
            for topic in self.call(&request).await?.results {
                results.insert(topic.name.to_string(), check(topic.error_code, topic.error_message.as_ref()));
            }
        }
        Ok(results)
    }

    /// By id, so that a newer topic of the same name is safe.
    pub async fn delete_topics(&self, ids: &[TopicId]) -> Result<HashMap<TopicId, Result<(), Rejection>>> {
        let mut results = HashMap::new();
        for chunk in ids.chunks(MAX_RECORDS) {
            let topics = chunk.iter().map(|id| DeleteTopicState::default().with_name(None).with_topic_id(id.0));
            let request = DeleteTopicsRequest::default().with_topics(topics.collect()).with_timeout_ms(TIMEOUT_MS);
            for topic in self.call(&request).await?.responses {
                results.insert(TopicId(topic.topic_id), check(topic.error_code, topic.error_message.as_ref()));
            }
        }
        Ok(results)
    }

    /// Whether a record was ever written to any of `partitions`, all of which the broker at `leader` leads.
    pub async fn has_had_records(&self, leader: &Address, topic: &str, partitions: &[i32]) -> Result<bool> {
        let partitions = partitions
            .iter()
            .map(|index| ListOffsetsPartition::default().with_partition_index(*index).with_timestamp(LATEST_OFFSET));
        let topic = ListOffsetsTopic::default().with_name(topic_name(topic)).with_partitions(partitions.collect());
        let request = ListOffsetsRequest::default().with_replica_id(CONSUMER).with_topics(vec![topic]);
        let response = self.call_node(leader, &request).await?;
        for partition in response.topics.iter().flat_map(|topic| &topic.partitions) {
            check(partition.error_code, None)?;
            if partition.offset > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn creatable(topic: &NewTopic) -> CreatableTopic {
    let assignments = topic.assignment.iter().zip(0..).map(|(replicas, index)| {
        CreatableReplicaAssignment::default().with_partition_index(index).with_broker_ids(broker_ids(replicas))
    });
    let configs = topic
        .config
        .iter()
        .map(|(key, value)| CreatableTopicConfig::default().with_name(text(key)).with_value(Some(text(value))));
    CreatableTopic::default()
        .with_name(topic_name(topic.name))
        .with_num_partitions(-1)
        .with_replication_factor(-1)
        .with_assignments(assignments.collect())
        .with_configs(configs.collect())
}

fn grown(topic: &NewPartitions) -> CreatePartitionsTopic {
    let assignments = topic
        .assignment
        .iter()
        .map(|replicas| CreatePartitionsAssignment::default().with_broker_ids(broker_ids(replicas)));
    CreatePartitionsTopic::default()
        .with_name(topic_name(topic.name))
        .with_count(topic.total as i32)
        .with_assignments(Some(assignments.collect()))
}
