//! A KafkaTopic becomes a topic, and the topic follows its edits.

use ottla_e2e::prelude::*;

#[test]
fn partitions_grow_and_config_follows_the_spec() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let config = json!({"retention.ms": 60000, "cleanup.policy": ["compact", "delete"], "preallocate": true});
    let topic = cluster.topic("orders", json!({"partitions": 3, "replicas": 2, "config": config}));

    topic.await_ready();
    admin.await_shape("orders", 3, 2);
    admin.await_overrides(
        "orders",
        &[("retention.ms", "60000"), ("cleanup.policy", "compact,delete"), ("preallocate", "true")],
    );
    assert_eq!(topic.text("/status/topicId"), admin.java.topic_id("orders"));

    let config = json!({"retention.ms": 90000, "preallocate": null, "min.cleanable.dirty.ratio": 0.25});
    topic.edit(json!({"partitions": 6, "config": config})).await_ready();
    admin.await_shape("orders", 6, 2);
    let expected =
        [("retention.ms", "90000"), ("cleanup.policy", "compact,delete"), ("min.cleanable.dirty.ratio", "0.25")];
    admin.await_overrides("orders", &expected);
    assert_eq!(Vec::from_iter(admin.spread("orders")), [(0, 4), (1, 4), (2, 4)]);

    topic.edit(json!({"partitions": null, "replicas": null, "config": null})).await_ready();
    admin.await_overrides("orders", &[]);
    admin.await_shape("orders", 6, 2);
    let row = topic.kubectl("get").args(&["--no-headers"]).ok();
    assert_eq!(Vec::from_iter(row.split_whitespace().take(6)), ["orders", "main", "6", "2", "True", "Reconciled"]);
}

#[test]
fn a_number_reaches_kafka_exactly_or_is_refused() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    // As YAML, so that each number reaches kubectl as it is written here.
    let apply = |name: &str, number: &str| {
        let topic = manifest::topic(name, json!({"config": {"retention.ms": "NUMBER"}}));
        let text = format!("---\n{}", topic.to_string().replace("\"NUMBER\"", number));
        cluster.namespace.kubectl(&["apply", "-f", "-"]).input(text).ok();
        cluster.namespace.object("kafkatopic", name)
    };
    let cases = [
        ("integer", "604800000", "604800000"),
        ("float", "6.048e+08", "604800000"),
        ("quoted", "\"604800000\"", "604800000"),
        ("negative", "-1", "-1"),
        ("largest", "9223372036854775807", "9223372036854775807"),
    ];
    for (name, number, expected) in cases {
        apply(name, number).await_ready();
        admin.await_overrides(name, &[("retention.ms", expected)]);
    }

    let refusal = apply("inexact", "9.223372036854776e+18").await_stalled("InvalidSpec");
    assert!(refusal.starts_with("spec.config[retention.ms]"), "{refusal}");
    admin.await_topics(&["float", "integer", "largest", "negative", "quoted"]);
}

#[test]
fn every_name_that_kafka_allows_works_and_a_collision_is_reported() {
    let cluster = Cluster::shared();
    let longest = "n".repeat(249);
    let named = |name, topic_name: &str| manifest::topic(name, json!({"topicName": topic_name}));
    let topics = [
        named("capitals", "Orders_V1"),
        named("underscore", "_schemas"),
        manifest::topic(&longest, json!({})),
        manifest::topic("a.b", json!({})),
        named("collider", "a_b"),
        named("internal", "__consumer_offsets"),
    ];
    cluster.namespace.creating(topics).ok();

    let topic = |name| cluster.namespace.object("kafkatopic", name);
    assert_mentions(&topic("collider").await_stalled("Conflict"), &["spec.topicName", "\"a_b\"", "\"a.b\""]);
    assert_mentions(&topic("internal").await_stalled("InvalidSpec"), &["spec.topicName", "Kafka's own"]);
    cluster.namespace.await_reasons("kafkatopics", &[("Reconciled", 4), ("Conflict", 1), ("InvalidSpec", 1)], PROMPTLY);
    cluster.admin().await_topics(&["Orders_V1", "_schemas", "a.b", &longest]);
}

#[test]
fn fewer_partitions_are_refused_while_the_rest_of_the_edit_applies() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let sample = Sample::write(&cluster, "shrunk", json!({"partitions": 6}));

    sample.topic.edit(json!({"partitions": 3, "config": {"retention.ms": 3600000}}));
    let refusal = sample.topic.await_stalled("InvalidSpec");
    assert!(refusal.starts_with("spec.partitions"), "{refusal}");
    assert_eq!(sample.topic.await_warning("InvalidSpec"), refusal);
    admin.await_overrides("shrunk", &[("retention.ms", "3600000")]);
    admin.await_shape("shrunk", 6, 3);

    sample.topic.edit(json!({"partitions": 6})).await_ready();
    sample.assert_intact();
}

#[test]
fn the_replication_factor_goes_up_and_down_but_not_above_the_brokers() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let sample = Sample::write(&cluster, "refactored", json!({"partitions": 6, "replicas": 1}));

    for replicas in [3, 2] {
        sample.topic.edit(json!({"replicas": replicas})).await_ready();
        admin.await_shape("refactored", 6, replicas);
        assert_eq!(Vec::from_iter(admin.spread("refactored").into_values()), [2 * replicas; 3]);
        assert_eq!(sample.topic.field("/status/replicas"), replicas);
    }

    sample.topic.edit(json!({"replicas": 9, "config": {"retention.ms": 3600000}}));
    let refusal = sample.topic.await_stalled("InvalidSpec");
    assert!(refusal.starts_with("spec.replicas") && refusal.contains("3 brokers"), "{refusal}");
    admin.await_overrides("refactored", &[("retention.ms", "3600000")]);
    admin.await_shape("refactored", 6, 2);
    sample.assert_intact();
}

#[test]
fn a_keyed_topic_that_has_had_records_grows_only_with_consent() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let keyed = cluster.topic("keyed", json!({"partitions": 1, "ordering": "Key"}));
    let compacted = cluster.topic("compacted", json!({"partitions": 1, "config": {"cleanup.policy": "compact"}}));
    let plain = cluster.topic("plain", json!({"partitions": 1}));
    for topic in [&keyed, &compacted, &plain] {
        topic.await_ready().edit(json!({"partitions": 2})).await_ready();
        admin.await_shape(topic.name(), 2, 3);
        assert_eq!(admin.client.produce(topic.name(), &["key"]), Ok(()));
    }
    // Consumers may still hold state for keys whose records have expired.
    (0..2).for_each(|partition| admin.delete_records("keyed", partition));

    plain.edit(json!({"partitions": 3})).await_ready();
    for topic in [&keyed, &compacted] {
        let refusal = topic.edit(json!({"partitions": 3})).await_stalled("OrderingAtRisk");
        assert_mentions(&refusal, &["spec.partitions", "spec.ordering", "None"]);
        admin.await_shape(topic.name(), 2, 3);
        topic.edit(json!({"ordering": "None"})).await_ready();
        admin.await_shape(topic.name(), 3, 3);
    }
}

#[test]
fn one_bad_config_in_a_batch_of_500_stalls_only_its_own_topic() {
    let cluster = Cluster::in_namespace(Namespace::create("batch"));
    let topic = |index| {
        let codec = if index == 250 { "rar" } else { "lz4" };
        manifest::topic(&format!("topic-{index}"), json!({"config": {"compression.type": codec}}))
    };
    // They wait for the cluster, and so reach Kafka together.
    cluster.namespace.creating((0..500).map(topic)).ok();
    cluster.apply(json!({"brokers": {"replicas": 1}, "partitionLimit": {"factor": 500}})).await_ready();

    cluster.namespace.await_reasons("kafkatopics", &[("Reconciled", 499), ("RejectedByKafka", 1)], STARTUP);
    let bad = cluster.namespace.object("kafkatopic", "topic-250");
    assert_mentions(&bad.await_stalled("RejectedByKafka"), &["Invalid value rar for configuration compression.type"]);
    let admin = cluster.admin();
    eventually("Kafka has the others", PROMPTLY, || same(admin.topic_names().len(), 499));

    bad.edit(json!({"config": {"compression.type": "zstd"}})).await_ready();
    let unknown = bad.edit(json!({"config": {"retention.millis": 1}})).await_stalled("RejectedByKafka");
    assert_mentions(&unknown, &["Unknown topic config name: retention.millis"]);
    admin.await_overrides("topic-250", &[("compression.type", "zstd")]);
}
