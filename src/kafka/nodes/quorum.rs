//! The quorum and its voters. Of the controllers, only the leader answers these.

use kafka_protocol::messages::describe_quorum_request::{PartitionData, TopicData};
use kafka_protocol::messages::describe_quorum_response::ReplicaState;
use kafka_protocol::messages::{
    AddRaftVoterRequest, DescribeQuorumRequest, RemoveRaftVoterRequest, add_raft_voter_request,
};

use crate::kafka::{Admin, Error, Result, check, text, topic_name};
use crate::model::nodes::{Quorum, Replica};
use crate::model::{Address, NodeId};

/// How long the leader may wait for a new voter to answer and catch up.
const ADD_VOTER_MS: i32 = 3_000;

impl Admin {
    pub async fn quorum(&self) -> Result<Quorum> {
        let log = TopicData::default().with_topic_name(topic_name("__cluster_metadata"));
        let log = log.with_partitions(vec![PartitionData::default()]);
        let response = self.call(&DescribeQuorumRequest::default().with_topics(vec![log])).await?;
        check(response.error_code, response.error_message.as_ref())?;
        let partition = response.topics.iter().flat_map(|topic| &topic.partitions).next();
        let partition = partition.ok_or_else(|| Error::Protocol("the quorum's description is empty".into()))?;
        check(partition.error_code, partition.error_message.as_ref())?;
        Ok(Quorum {
            leader: NodeId(partition.leader_id.0),
            voters: partition.current_voters.iter().map(replica).collect(),
            observers: partition.observers.iter().map(replica).collect(),
        })
    }

    /// Makes an observer a voter, which the others reach at `address` on the listener named `listener`.
    pub async fn add_voter(&self, cluster_id: &str, voter: &Replica, listener: &str, address: &Address) -> Result<()> {
        let listener = add_raft_voter_request::Listener::default().with_name(text(listener));
        let request = AddRaftVoterRequest::default()
            .with_cluster_id(Some(text(cluster_id)))
            .with_timeout_ms(ADD_VOTER_MS)
            .with_voter_id(voter.id.0)
            .with_voter_directory_id(voter.directory)
            .with_listeners(vec![listener.with_host(text(&address.host)).with_port(address.port)]);
        let response = self.call(&request).await?;
        Ok(check(response.error_code, response.error_message.as_ref())?)
    }

    pub async fn remove_voter(&self, cluster_id: &str, voter: &Replica) -> Result<()> {
        let request = RemoveRaftVoterRequest::default()
            .with_cluster_id(Some(text(cluster_id)))
            .with_voter_id(voter.id.0)
            .with_voter_directory_id(voter.directory);
        let response = self.call(&request).await?;
        Ok(check(response.error_code, response.error_message.as_ref())?)
    }
}

fn replica(state: &ReplicaState) -> Replica {
    Replica {
        id: NodeId(state.replica_id.0),
        directory: state.replica_directory_id,
        last_fetch: state.last_fetch_timestamp,
        last_caught_up: state.last_caught_up_timestamp,
    }
}
