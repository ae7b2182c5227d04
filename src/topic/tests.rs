use std::time::Instant;

use serde_json::{Value, json};

use super::plan::{Step, plan, without_kafka};
use super::*;
use crate::model::Metadata;
use crate::model::config::Setting;
use crate::placement::tests::{brokers, fenced, holding, ids, in_racks, topic, with_topic};

/// The id of the first topic that `holding` adds, and of `topic(1, ..)`.
const ID: &str = "AAAAAAAAAAAAAAAAAAAAAQ";

fn cluster(brokers: usize) -> KafkaCluster {
    let spec = json!({ "brokers": { "replicas": brokers, "storage": { "size": "1Gi" } },
        "tenants": [{ "namespace": "shop", "prefixes": ["shop."], "maxPartitions": 10 }] });
    serde_json::from_value(json!({ "metadata": { "name": "main", "namespace": "kafka" }, "spec": spec })).unwrap()
}

/// A resource created in the year 2000 + `born`.
fn resource(name: &str, born: u32, mut spec: Value) -> KafkaTopic {
    spec["clusterRef"] = json!({ "name": "main" });
    let created = format!("{}-01-01T00:00:00Z", 2000 + born);
    let metadata = json!({ "name": name, "namespace": "kafka", "creationTimestamp": created, "generation": 1 });
    serde_json::from_value(json!({ "metadata": metadata, "spec": spec })).unwrap()
}

fn owning(mut resource: KafkaTopic, id: &str) -> KafkaTopic {
    resource.status.get_or_insert_default().topic_id = Some(id.into());
    resource
}

fn deleting(mut resource: KafkaTopic) -> KafkaTopic {
    resource.metadata.deletion_timestamp = resource.metadata.creation_timestamp.clone();
    resource.metadata.finalizers = Some(vec![crate::api::labels::FINALIZER.into()]);
    resource
}

#[derive(Default)]
struct Kafka {
    metadata: Metadata,
    overrides: Vec<(&'static str, &'static str)>,
    keys_at_risk: bool,
}

impl From<Metadata> for Kafka {
    fn from(metadata: Metadata) -> Self {
        Self { metadata, ..Self::default() }
    }
}

/// The decisions, in the order of `resources`, which must have the oldest claimant of a name first.
fn decide<const N: usize>(kafka: impl Into<Kafka>, resources: [KafkaTopic; N]) -> [Decision; N] {
    let (kafka, resources) = (kafka.into(), resources.map(Arc::new));
    let cluster = cluster(kafka.metadata.brokers.len());
    let mut snapshot = Snapshot::default();
    snapshot.refresh(kafka.metadata, Instant::now());
    let names: BTreeSet<_> = resources.iter().map(|resource| resource.topic_name()).collect();
    let claims = names.into_iter().map(|name| {
        let claimants = resources.iter().filter(|resource| resource.topic_name() == name).cloned().collect();
        let overrides =
            kafka.overrides.iter().map(|(key, value)| (key.to_string(), Setting::written(value.to_string())));
        Claim {
            overrides: Some(overrides.collect()),
            keys_at_risk: Some(kafka.keys_at_risk),
            ..Claim::new(name, claimants, &cluster, &snapshot)
        }
    });
    let decisions = plan(claims.collect(), &cluster, &snapshot);
    resources
        .each_ref()
        .map(|resource| decisions.iter().find(|one| Arc::ptr_eq(&one.resource, resource)).unwrap().clone())
}

#[track_caller]
fn assert_told(decision: &Decision, reason: Reason, text: &str) {
    let outcome = decision.outcome.as_ref().unwrap();
    assert!(outcome.reason() == reason && outcome.message().contains(text), "{outcome:?}");
}

fn configure(changes: &[(&str, Option<&str>)]) -> Step {
    Step::Configure(changes.iter().map(|(key, value)| (key.to_string(), value.map(String::from))).collect())
}

#[test]
fn the_limit_gives_each_verdict_of_its_table() {
    use Reason::*;
    let racks = || in_racks(&[Some(0), Some(0), Some(1), Some(2)]);
    let cases = [
        (brokers(1), 100, 1, Reconciled, ""),
        (brokers(1), 101, 1, PartitionLimitExceeded, "has room for 100"),
        (brokers(3), 900, 3, Reconciled, ""),
        (brokers(3), 901, 3, PartitionLimitExceeded, "has room for 900"),
        (brokers(3), 301, 1, Reconciled, ""),
        (brokers(3), 1, 4, InvalidSpec, "spec.replicas: 4 replicas need 4 brokers"),
        (holding(brokers(3), "other", 1, 1), 899, 3, Reconciled, ""),
        (fenced(brokers(3), 2), 900, 3, Reconciled, ""),
        (fenced(brokers(3), 2), 600, 1, Reconciled, ""),
        (
            fenced(brokers(3), 2),
            601,
            1,
            BrokerFull,
            "only 600 fit before broker 0 is full (100 × 3 brokers × 1 replica = 300). Bring back broker 2",
        ),
        (racks(), 1_200, 3, Reconciled, ""),
        (racks(), 1_201, 3, BrokerFull, "only 1200 fit before broker 2 is full"),
        (holding(brokers(3), "t", 950, 3), 950, 3, Reconciled, ""),
        (holding(brokers(3), "__consumer_offsets", 50, 3), 900, 3, Reconciled, ""),
        (brokers(3), 2_000_000_000, 3, PartitionLimitExceeded, "needs 2000000000 partitions"),
    ];
    for (metadata, partitions, replicas, reason, text) in cases {
        let [decision] =
            decide(metadata, [resource("t", 0, json!({ "partitions": partitions, "replicas": replicas }))]);
        assert_told(&decision, reason, text);
        assert_eq!(decision.owns, reason == Reconciled, "{partitions} × {replicas}");
        assert!(reason == Reconciled || decision.steps.is_empty(), "{partitions} × {replicas} was placed in part");
    }
}

#[test]
fn room_goes_to_the_oldest_and_one_that_does_not_fit_blocks_no_other() {
    let sized = |name, born, partitions: u32| resource(name, born, json!({ "partitions": partitions }));
    let decisions = decide(brokers(1), [sized("a", 4, 30), sized("b", 3, 30), sized("c", 2, 50), sized("d", 1, 60)]);
    assert_eq!(decisions.map(|decision| decision.owns), [false, true, false, true]);
}

#[test]
fn of_two_claimants_the_owner_wins_and_else_the_older() {
    let named = |name, born| resource(name, born, json!({ "topicName": "t" }));
    let [older, younger] = decide(brokers(1), [named("z", 1), named("a", 2)]);
    assert!(older.owns && younger.steps.is_empty());
    assert_told(&younger, Reason::Conflict, "KafkaTopic kafka/z");

    let [older, owner] = decide(holding(brokers(1), "t", 1, 1), [named("z", 1), owning(named("a", 2), ID)]);
    assert!(owner.owns);
    assert_told(&older, Reason::Conflict, "KafkaTopic kafka/a");
}

#[test]
fn names_that_kafka_confuses_collide_within_a_batch_too() {
    let [first, second] =
        decide(brokers(1), [resource("a.b", 1, json!({})), resource("x", 2, json!({ "topicName": "a_b" }))]);
    assert!(first.owns);
    assert_told(&second, Reason::Conflict, r#""a_b" collides with topic "a.b""#);
}

#[test]
fn adoption_drops_no_override_but_an_owner_does() {
    let kafka = || Kafka { overrides: vec![("retention.ms", "-1")], ..holding(brokers(1), "t", 1, 1).into() };
    for stranger in [resource("t", 0, json!({})), owning(resource("t", 0, json!({})), "an-earlier-topic")] {
        let [decision] = decide(kafka(), [stranger]);
        assert_told(&decision, Reason::AdoptionMismatch, "retention.ms=-1");
        assert!(!decision.owns && decision.steps.is_empty());
    }
    let [owner] = decide(kafka(), [owning(resource("t", 0, json!({})), ID)]);
    assert_eq!(owner.steps, [configure(&[("retention.ms", None)])]);
}

#[test]
fn a_refused_field_holds_up_no_other() {
    let spec = json!({ "partitions": 3, "replicas": 9, "config": { "retention.ms": 5 } });
    let [decision] = decide(holding(brokers(3), "t", 6, 3), [owning(resource("t", 0, spec), ID)]);
    assert_told(&decision, Reason::InvalidSpec, "spec.partitions: the topic has 6");
    assert_eq!((decision.steps, decision.factor), (vec![configure(&[("retention.ms", Some("5"))])], None));
}

#[test]
fn growth_that_would_reorder_keys_is_refused() {
    let kafka = Kafka { keys_at_risk: true, ..holding(brokers(1), "t", 1, 1).into() };
    let [decision] = decide(kafka, [owning(resource("t", 0, json!({ "partitions": 2 })), ID)]);
    assert_told(&decision, Reason::OrderingAtRisk, "spec.ordering to None");
    assert_eq!(decision.steps, []);
}

#[test]
fn a_vanished_topic_returns_in_its_old_shape_with_a_warning() {
    let mut resource = owning(resource("t", 0, json!({})), ID);
    resource.status.as_mut().unwrap().partitions = Some(2);
    let [decision] = decide(brokers(1), [resource]);
    assert_eq!(decision.steps, [Step::Create { assignment: vec![ids(&[0]); 2], config: BTreeMap::new() }]);
    assert_eq!(decision.warning.unwrap().0, Reason::TopicRecreated);
}

#[test]
fn only_the_recorded_topic_is_deleted_and_only_when_asked() {
    let kafka = || holding(brokers(1), "t", 1, 1);
    let gone = |id, spec| deleting(owning(resource("t", 0, spec), id));
    let delete = || json!({ "deletionPolicy": "Delete" });
    let [decision] = decide(kafka(), [gone(ID, delete())]);
    assert_eq!((decision.steps, decision.finalizer), (vec![Step::Delete(kafka().topics["t"].id)], Finalizer::Release));

    let [retained] = decide(kafka(), [gone(ID, json!({}))]);
    let [replaced] = decide(kafka(), [gone("an-earlier-topic", delete())]);
    let [suspended] = decide(kafka(), [gone(ID, json!({ "deletionPolicy": "Delete", "suspend": true }))]);
    let [claimed, _] = decide(kafka(), [gone(ID, delete()), resource("other", 1, json!({ "topicName": "t" }))]);
    for decision in [retained, replaced, suspended, claimed] {
        assert_eq!((decision.steps, decision.finalizer), (vec![], Finalizer::Release));
    }
}

#[test]
fn a_finalizer_waits_for_kafka_but_not_for_a_cluster_that_is_gone() {
    let resource = Arc::new(deleting(owning(resource("t", 0, json!({ "deletionPolicy": "Delete" })), ID)));
    let finalizer = |reason| without_kafka(resource.clone(), &Outcome::Waiting(reason, String::new())).finalizer;
    assert_eq!(finalizer(Reason::KafkaUnavailable), Finalizer::Leave);
    assert_eq!(finalizer(Reason::ClusterNotFound), Finalizer::Release);
}

#[test]
fn min_isr_is_held_down_before_and_only_while_a_lone_replica_is_copied() {
    let three = || [owning(resource("t", 0, json!({ "replicas": 3 })), ID)];
    let held = |replicas: &[i32]| Kafka {
        overrides: vec![("min.insync.replicas", "1")],
        ..with_topic(brokers(3), "t", topic(1, &[replicas])).into()
    };
    let [before] = decide(holding(brokers(3), "t", 1, 1), three());
    assert_eq!((before.steps, before.may_move), (vec![configure(&[("min.insync.replicas", Some("1"))])], false));
    let [during] = decide(held(&[0]), three());
    assert_eq!((during.steps, during.may_move, during.factor), (vec![], true, Some(3)));
    let [after] = decide(held(&[0, 1, 2]), three());
    assert_eq!(after.steps, [configure(&[("min.insync.replicas", None)])]);
    let [from_two] = decide(holding(brokers(3), "t", 1, 2), three());
    assert_eq!((from_two.steps, from_two.may_move), (vec![], true));
}

#[test]
fn admission_refuses_only_growth_that_is_known_not_to_fit() {
    let counted = |used, existing| Some(Count { used, existing, ..Count::default() });
    let (cluster, big) = (cluster(3), resource("t", 0, json!({ "partitions": 200 })));
    assert!(admit(&big, None, &cluster, counted(840, None)).unwrap_err().contains("has room for 60"));
    assert_eq!(admit(&big, None, &cluster, None), Ok(vec![]));
    assert_eq!(admit(&big, Some(&big), &cluster, counted(840, None)), Ok(vec![]));
    assert_eq!(admit(&big, None, &cluster, counted(950, Some(Size { partitions: 200, replicas: 3 }))), Ok(vec![]));

    let warnings = admit(&resource("t", 0, json!({ "replicas": 2 })), None, &cluster, counted(0, None)).unwrap();
    assert!(
        matches!(&warnings[..], [a, b] if a.contains("no slack") && b.contains("fewer than three")),
        "{warnings:?}"
    );
}

fn from(namespace: &str, mut resource: KafkaTopic) -> KafkaTopic {
    resource.metadata.namespace = Some(namespace.into());
    resource.spec.cluster_ref.namespace = Some("kafka".into());
    resource
}

#[test]
fn a_tenant_gets_only_its_prefixes_and_its_partitions() {
    let sized = |name, born, partitions: u32| from("shop", resource(name, born, json!({ "partitions": partitions })));
    let kafka = holding(holding(brokers(1), "shop.by-a-client", 3, 1), "shopping", 20, 1);
    let [fits, over, outside] = decide(kafka, [sized("shop.a", 1, 5), sized("shop.b", 2, 3), sized("bank.a", 3, 1)]);
    assert!(fits.owns && !outside.owns);
    assert_told(&over, Reason::PartitionLimitExceeded, "tenant shop has room for 2 (8 of 10 used)");
    assert_told(&outside, Reason::NotPermitted, r#"Start it with "shop.""#);
}

#[test]
fn an_outsider_neither_holds_nor_deletes_a_topic() {
    let outsider = || from("bank", owning(resource("t", 0, json!({ "deletionPolicy": "Delete" })), ID));
    let [refused, holder] = decide(holding(brokers(1), "t", 1, 1), [outsider(), resource("t", 1, json!({}))]);
    assert_told(&refused, Reason::NotPermitted, "namespace bank is not a tenant");
    assert!(holder.owns);
    let [deleted] = decide(holding(brokers(1), "t", 1, 1), [deleting(outsider())]);
    assert_eq!((deleted.steps, deleted.finalizer), (vec![], Finalizer::Release));
}
