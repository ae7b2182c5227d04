//! Reading brokers and topics.

use std::collections::BTreeMap;

use kafka_protocol::messages::metadata_response::{MetadataResponsePartition, MetadataResponseTopic};
use kafka_protocol::messages::{DescribeClusterRequest, MetadataRequest};

use super::{Admin, Result, check, node_ids};
use crate::model::{Address, Broker, Metadata, NodeId, Partition, Topic, TopicId};

impl Admin {
    /// Every registered broker, fenced ones too, and every topic.
    pub async fn metadata(&self) -> Result<Metadata> {
        let request = |version| DescribeClusterRequest::default().with_include_fenced_brokers(version >= 2);
        let cluster = self.call_as::<DescribeClusterRequest, _>(request).await?;
        check(cluster.error_code, cluster.error_message.as_ref())?;
        let brokers = cluster.brokers.iter().map(|broker| {
            let address = Address { host: broker.host.to_string(), port: broker.port as u16 };
            let rack = broker.rack.as_ref().map(ToString::to_string);
            (NodeId(broker.broker_id.0), Broker { address, rack, fenced: broker.is_fenced })
        });
        let mut brokers: BTreeMap<_, _> = brokers.collect();
        if !self.is_kraft() {
            self.set_controller(brokers.get(&NodeId(cluster.controller_id.0)).map(|broker| broker.address.clone()));
        }

        let request = MetadataRequest::default().with_topics(None).with_allow_auto_topic_creation(false);
        let all = self.call(&request).await?;
        check(all.error_code, None)?;
        let topics = all.topics.into_iter().map(topic).collect::<Result<BTreeMap<_, _>>>()?;
        // Kafka 3.9 names only the brokers that are up, so one that is down is known by its replicas.
        for id in topics.values().flat_map(|topic| &topic.partitions).flat_map(|partition| &partition.replicas) {
            brokers.entry(*id).or_insert_with(|| Broker { address: Address::default(), rack: None, fenced: true });
        }
        Ok(Metadata { cluster_id: cluster.cluster_id.to_string(), brokers, topics })
    }
}

fn topic(mut topic: MetadataResponseTopic) -> Result<(String, Topic)> {
    // Leaving the topic out would say that it is absent.
    check(topic.error_code, None)?;
    topic.partitions.sort_unstable_by_key(|partition| partition.partition_index);
    let partitions = topic.partitions.iter().map(partition).collect();
    Ok((topic.name.unwrap_or_default().to_string(), Topic { id: TopicId(topic.topic_id), partitions }))
}

fn partition(partition: &MetadataResponsePartition) -> Partition {
    Partition {
        leader: (partition.leader_id.0 >= 0).then_some(NodeId(partition.leader_id.0)),
        replicas: node_ids(&partition.replica_nodes),
        isr: node_ids(&partition.isr_nodes),
        moving_from: None,
    }
}
