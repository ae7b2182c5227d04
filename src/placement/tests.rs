//! Properties of placement, and the clusters that the planners' tests are built from.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use uuid::Uuid;

use super::*;
use crate::api::cluster::{LimitMode, PartitionLimit};
use crate::model::{Address, Broker, Metadata, NodeId, Partition, Topic, TopicId};

pub fn brokers(count: usize) -> Metadata {
    in_racks(&vec![None; count])
}

pub fn in_racks(racks: &[Option<u8>]) -> Metadata {
    let brokers = racks.iter().zip(0..).map(|(rack, id)| {
        let address = Address { host: format!("broker-{id}"), port: 9091 };
        (NodeId(id), Broker { address, rack: rack.map(|rack| rack.to_string()), fenced: false })
    });
    Metadata { brokers: brokers.collect(), ..Metadata::default() }
}

pub fn fenced(mut metadata: Metadata, id: i32) -> Metadata {
    metadata.brokers.get_mut(&NodeId(id)).unwrap().fenced = true;
    metadata
}

pub fn ids(ids: &[i32]) -> Vec<NodeId> {
    ids.iter().copied().map(NodeId).collect()
}

pub fn topic(id: u128, replicas: &[&[i32]]) -> Topic {
    placed(id, replicas.iter().map(|replicas| ids(replicas)).collect())
}

pub fn placed(id: u128, assignment: Vec<Vec<NodeId>>) -> Topic {
    Topic { id: TopicId(Uuid::from_u128(id)), partitions: assignment.into_iter().map(Partition::new).collect() }
}

pub fn with_topic(mut metadata: Metadata, name: &str, topic: Topic) -> Metadata {
    metadata.topics.insert(name.into(), topic);
    metadata
}

/// Adds an evenly placed topic, whatever the limit says.
pub fn holding(metadata: Metadata, name: &str, partitions: u32, factor: u32) -> Metadata {
    let assignment = assign(&mut Load::of(&metadata), UNLIMITED, partitions, factor).unwrap();
    let id = metadata.topics.len() as u128 + 1;
    with_topic(metadata, name, placed(id, assignment))
}

const UNLIMITED: PartitionLimit = PartitionLimit { factor: 1, mode: LimitMode::Warn };

/// The gap between the brokers that `replicas` names most and least.
fn spread<'a>(brokers: usize, replicas: impl Iterator<Item = &'a NodeId>) -> usize {
    let mut counts = vec![0; brokers];
    replicas.for_each(|id| counts[id.0 as usize] += 1);
    counts.iter().max().unwrap() - counts.iter().min().unwrap()
}

fn racks_of(metadata: &Metadata, replicas: &[NodeId]) -> usize {
    replicas.iter().map(|id| &metadata.brokers[id].rack).collect::<BTreeSet<_>>().len()
}

#[test]
fn a_lower_factor_keeps_the_leader_and_what_is_in_sync() {
    let mut topic = topic(1, &[&[0, 1, 2, 3]]);
    topic.partitions[0].leader = Some(NodeId(3));
    topic.partitions[0].isr = ids(&[3, 2]);
    let mut load = Load::of(&with_topic(brokers(4), "t", topic.clone()));
    assert_eq!(refactor(&mut load, UNLIMITED, &topic, 2), Ok(BTreeMap::from([(0, ids(&[3, 2]))])));
}

#[test]
fn a_higher_factor_waits_for_a_broker_that_is_down() {
    let topic = topic(1, &[&[0]]);
    let mut load = Load::of(&with_topic(fenced(brokers(3), 2), "t", topic.clone()));
    assert_eq!(refactor(&mut load, UNLIMITED, &topic, 3), Err(NoRoom::TooFewBrokers { needed: 3, usable: 2 }));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_broker_passes_a_cap_and_a_refusal_places_nothing(
        racks in prop::collection::vec(0..3u8, 1..7),
        requests in prop::collection::vec((1..25u32, 1..4u32), 1..12),
    ) {
        let metadata = in_racks(&racks.iter().copied().map(Some).collect::<Vec<_>>());
        let (rule, b) = (PartitionLimit { factor: 2, mode: LimitMode::Enforce }, racks.len());
        let (mut load, mut all) = (Load::of(&metadata), Vec::new());
        for (count, factor) in requests {
            let before = load.clone();
            match assign(&mut load, rule, count, factor) {
                Ok(assignment) => {
                    prop_assert_eq!(assignment.len(), count as usize);
                    all.extend(assignment.into_iter().map(|replicas| (factor as usize, replicas)));
                }
                Err(_) => prop_assert_eq!(&load, &before),
            }
        }
        let rack_count = racks.iter().collect::<BTreeSet<_>>().len();
        for (factor, replicas) in &all {
            prop_assert_eq!(replicas.iter().collect::<BTreeSet<_>>().len(), *factor);
            prop_assert_eq!(racks_of(&metadata, replicas), rack_count.min(*factor));
        }
        for (id, r) in metadata.brokers.keys().flat_map(|id| (1..4).map(move |r| (id, r))) {
            let hosted = all.iter().filter(|(factor, replicas)| *factor <= r && replicas.contains(id)).count();
            prop_assert!(hosted <= 2 * b * r, "broker {id} hosts {hosted} of factor {r} or less");
        }
    }

    #[test]
    fn without_racks_replicas_are_within_one_of_even(
        b in 3..9usize,
        requests in prop::collection::vec((1..40u32, 1..4u32), 1..10),
    ) {
        let mut load = Load::of(&brokers(b));
        let all: Vec<_> = requests.iter().flat_map(|(n, r)| assign(&mut load, UNLIMITED, *n, *r).unwrap()).collect();
        prop_assert!(spread(b, all.iter().flatten()) <= 1);
    }

    #[test]
    fn a_topic_on_every_broker_has_its_leaders_within_one_of_even(b in 1..6usize, count in 1..60u32) {
        let assignment = assign(&mut Load::of(&brokers(b)), UNLIMITED, count, b as u32).unwrap();
        prop_assert!(spread(b, assignment.iter().map(|replicas| &replicas[0])) <= 1);
    }

    #[test]
    fn a_fenced_broker_leads_nothing_and_is_used_only_when_needed(b in 2..6usize, count in 1..20u32, factor in 1..6u32) {
        prop_assume!(factor as usize <= b);
        for replicas in assign(&mut Load::of(&fenced(brokers(b), 0)), UNLIMITED, count, factor).unwrap() {
            prop_assert_ne!(replicas[0], NodeId(0));
            prop_assert_eq!(replicas.contains(&NodeId(0)), factor as usize == b);
        }
    }

    #[test]
    fn a_new_factor_copies_nothing_needlessly_and_ends_even(
        b in 3..8usize, count in 1..50u32, from in 1..4u32, to in 1..4u32,
    ) {
        prop_assume!(from != to);
        let metadata = holding(brokers(b), "t", count, from);
        let topic = &metadata.topics["t"];
        let targets = refactor(&mut Load::of(&metadata), UNLIMITED, topic, to).unwrap();
        prop_assert_eq!(targets.len(), count as usize);
        for (index, target) in &targets {
            let before = &topic.partitions[*index].replicas;
            prop_assert_eq!(target.iter().collect::<BTreeSet<_>>().len(), to as usize);
            prop_assert_eq!(target[0], before[0]);
            prop_assert_eq!(target.iter().filter(|id| before.contains(id)).count() as u32, from.min(to));
        }
        // On the way down, only brokers that have a replica can keep one.
        let bound = if to > from || b == 3 { 1 } else { 2 };
        prop_assert!(spread(b, targets.values().flatten()) <= bound, "{targets:?}");
    }
}
