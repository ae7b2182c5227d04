//! Listing, starting and cancelling reassignments.

use std::collections::BTreeMap;

use kafka_protocol::messages::alter_partition_reassignments_request::{ReassignablePartition, ReassignableTopic};
use kafka_protocol::messages::{AlterPartitionReassignmentsRequest, BrokerId, ListPartitionReassignmentsRequest};

use super::{Admin, Rejection, Result, TIMEOUT_MS, broker_ids, check, topic_name};
use crate::model::{NodeId, OngoingMove};

impl Admin {
    /// Everyone's moves. The controller answers, so this does not lag.
    pub async fn ongoing_moves(&self) -> Result<Vec<OngoingMove>> {
        let request = ListPartitionReassignmentsRequest::default().with_topics(None).with_timeout_ms(TIMEOUT_MS);
        let response = self.call(&request).await?;
        check(response.error_code, response.error_message.as_ref())?;
        let without = |all: &[BrokerId], these: &[BrokerId]| {
            all.iter().filter(|id| !these.contains(id)).map(|id| NodeId(id.0)).collect()
        };
        let moves = response.topics.iter().flat_map(|topic| {
            topic.partitions.iter().map(|partition| OngoingMove {
                topic: topic.name.to_string(),
                partition: partition.partition_index as usize,
                from: without(&partition.replicas, &partition.adding_replicas),
                to: without(&partition.replicas, &partition.removing_replicas),
            })
        });
        Ok(moves.collect())
    }

    /// Moves each partition to its replicas, or with `None` cancels its move.
    pub async fn reassign(
        &self,
        targets: &BTreeMap<(String, usize), Option<Vec<NodeId>>>,
    ) -> Result<BTreeMap<(String, usize), Result<(), Rejection>>> {
        let mut by_topic = BTreeMap::<_, Vec<_>>::new();
        for ((topic, index), replicas) in targets {
            let partition = ReassignablePartition::default()
                .with_partition_index(*index as i32)
                .with_replicas(replicas.as_deref().map(broker_ids));
            by_topic.entry(topic).or_default().push(partition);
        }
        let topics = by_topic.into_iter().map(|(name, partitions)| {
            ReassignableTopic::default().with_name(topic_name(name)).with_partitions(partitions)
        });
        let request =
            AlterPartitionReassignmentsRequest::default().with_topics(topics.collect()).with_timeout_ms(TIMEOUT_MS);
        let response = self.call(&request).await?;
        check(response.error_code, response.error_message.as_ref())?;
        let results = response.responses.iter().flat_map(|topic| {
            topic.partitions.iter().map(|partition| {
                let result = check(partition.error_code, partition.error_message.as_ref());
                ((topic.name.to_string(), partition.partition_index as usize), result)
            })
        });
        Ok(results.collect())
    }
}
