use std::time::Instant;

use super::plan::{MAX_MOVES, MAX_MOVES_OF_A_TOPIC, Plan, plan, throttle_changes};
use super::*;
use crate::api::cluster::PartitionLimit;
use crate::model::config::{FOLLOWER_THROTTLED_REPLICAS, LEADER_THROTTLED_REPLICAS, Setting};
use crate::model::{Metadata, OngoingMove};
use crate::placement::Snapshot;
use crate::placement::internal;
use crate::placement::tests::{brokers, holding, ids, topic, with_topic};

fn planned(journal: &Journal, factors: &[(&str, u32)], metadata: Metadata) -> Plan {
    let mut snapshot = Snapshot::default();
    snapshot.refresh(metadata, Instant::now());
    let factors = factors.iter().map(|(name, factor)| (name.to_string(), *factor)).collect();
    plan(journal, &factors, &snapshot, PartitionLimit::default())
}

/// A topic of two partitions on broker 0, the first of which is moving to all three brokers.
fn one_moving() -> Metadata {
    let mut metadata = with_topic(brokers(3), "t", topic(1, &[&[0], &[0]]));
    metadata.apply_moves([OngoingMove { topic: "t".into(), partition: 0, from: ids(&[0]), to: ids(&[0, 2, 1]) }]);
    metadata
}

fn ours() -> Journal {
    let mut journal = Journal::default();
    journal.insert("t", 0, ids(&[0, 1, 2]));
    journal
}

#[test]
fn moves_are_bounded_for_a_topic_and_for_the_cluster() {
    let metadata = ["a", "b", "c"].into_iter().fold(brokers(3), |metadata, name| holding(metadata, name, 60, 1));
    let plan = planned(&Journal::default(), &[("a", 3), ("b", 3), ("c", 3)], metadata);
    assert_eq!((plan.targets.len(), plan.journal.len()), (MAX_MOVES, MAX_MOVES));
    assert_eq!(plan.journal.0["a"].len(), MAX_MOVES_OF_A_TOPIC);
}

#[test]
fn a_revert_cancels_our_move_and_leaves_someone_elses() {
    assert_eq!(planned(&ours(), &[("t", 1)], one_moving()).targets, [(("t".into(), 0), None)].into());
    assert_eq!(planned(&Journal::default(), &[("t", 1)], one_moving()), Plan::default());
}

#[test]
fn a_move_whose_topic_asks_for_nothing_runs_to_its_end() {
    assert_eq!(planned(&ours(), &[], one_moving()), Plan { journal: ours(), ..Plan::default() });
}

#[test]
fn a_move_that_was_recorded_and_never_started_is_started() {
    let plan = planned(&ours(), &[("t", 3)], with_topic(brokers(3), "t", topic(1, &[&[0]])));
    assert_eq!(plan.targets, [(("t".into(), 0), Some(ids(&[0, 1, 2])))].into());
}

#[test]
fn no_replica_is_dropped_while_one_that_would_stay_is_behind() {
    let mut behind = topic(1, &[&[0, 1, 2]]);
    behind.partitions[0].isr = ids(&[0]);
    assert_eq!(planned(&Journal::default(), &[("t", 2)], with_topic(brokers(3), "t", behind)), Plan::default());
}

#[test]
fn throttles_cover_our_moves_and_keep_the_entries_of_others() {
    let topic = &one_moving().topics["t"];
    let current = [(LEADER_THROTTLED_REPLICAS.to_string(), Setting::written("0:0,7:1".into()))].into();
    let changes = |leader: Option<&str>, follower: Option<&str>| {
        let both = [(LEADER_THROTTLED_REPLICAS, leader), (FOLLOWER_THROTTLED_REPLICAS, follower)];
        both.map(|(key, value)| (key.to_string(), value.map(String::from))).into()
    };
    let moves = [(1, ids(&[0, 1]))].into();
    assert_eq!(throttle_changes(topic, Some(&moves), &current), changes(Some("0:0,1:0"), Some("1:1")));
    assert_eq!(throttle_changes(topic, None, &current), changes(Some("0:0"), None));
}

#[test]
fn kafkas_own_topics_are_raised_with_the_cluster_and_never_lowered() {
    let spec = serde_json::json!({ "brokers": { "replicas": 2, "storage": { "size": "1Gi" } } });
    let cluster = KafkaCluster::new("main", serde_json::from_value(spec).unwrap());
    let mut snapshot = Snapshot::default();
    let metadata = holding(holding(brokers(3), "__consumer_offsets", 5, 1), "__transaction_state", 5, 3);
    snapshot.refresh(metadata, Instant::now());
    assert_eq!(internal::thin_topics(&cluster, |name| snapshot.topic(name)), [("__consumer_offsets".into(), 2)]);
}
