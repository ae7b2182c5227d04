//! Which resource a topic follows, and what deleting one does.

use ottla_e2e::prelude::*;

#[test]
fn a_topic_is_deleted_only_with_the_policy_delete() {
    let cluster = Cluster::shared();
    let kept = Sample::write(&cluster, "kept", json!({}));
    let [doomed, spared, suspended] =
        ["doomed", "spared", "suspended"].map(|name| cluster.topic(name, json!({"deletionPolicy": "Delete"})));
    for topic in [&doomed, &spared, &suspended] {
        assert!(topic.await_ready().field("/metadata/finalizers").is_array());
    }
    assert!(kept.topic.field("/metadata/finalizers").is_null());
    spared.edit(json!({"deletionPolicy": "Retain"})).await_field("/metadata/finalizers", Value::Null);
    suspended.edit(json!({"suspend": true})).await_suspended();

    for topic in [&kept.topic, &spared, &suspended, &doomed] {
        topic.delete();
    }
    cluster.admin().await_topics(&["kept", "spared", "suspended"]);

    kept.apply_again(&cluster);
    kept.await_ready();
    kept.client.await_allowed("kept", "kept");
    kept.assert_intact();
}

#[test]
fn the_policy_delete_spares_another_topic_of_the_same_name() {
    let cluster = Cluster::shared();
    let topic = cluster.topic("replaced", json!({"deletionPolicy": "Delete"}));
    topic.await_ready();
    let admin = cluster.admin();

    let operator = Operator::installed();
    operator.stop();
    admin.delete_topics(&["replaced"]);
    admin.create_topic("replaced", 2, 3, &[]);
    topic.start_deleting();
    operator.start();

    topic.await_gone();
    throughout("the other topic stays", seconds(2), || same(admin.try_partitions("replaced")?.len(), 2));
}

#[test]
fn adoption_drops_no_override() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    admin.create_topic("legacy", 2, 2, &[("retention.ms", "-1"), ("compression.type", "lz4")]);
    let id = admin.java.topic_id("legacy");

    let topic = cluster.topic("legacy", json!({"config": {"compression.type": "zstd"}}));
    assert_mentions(&topic.await_stalled("AdoptionMismatch"), &["retention.ms=-1", "spec.config"]);
    admin.await_overrides("legacy", &[("retention.ms", "-1"), ("compression.type", "lz4")]);

    topic.edit(json!({"config": {"retention.ms": -1}})).await_ready();
    assert_eq!(topic.text("/status/topicId"), id);
    admin.await_overrides("legacy", &[("retention.ms", "-1"), ("compression.type", "zstd")]);
    admin.await_shape("legacy", 2, 2);
}

#[test]
fn a_second_claimant_changes_and_grants_nothing_and_keeps_the_topic_from_deletion() {
    let cluster = Cluster::shared();
    let owner = Sample::write(&cluster, "contested", json!({"deletionPolicy": "Delete"}));
    let spec = json!({"topicName": "contested", "partitions": 5, "access": manifest::full_access("rival")});
    let rival = cluster.topic("a-rival", spec);
    cluster.user("rival", json!({}));

    assert_mentions(&rival.await_stalled("Conflict"), &["belongs to KafkaTopic", "/contested"]);
    let client = cluster.client("rival");
    assert_eq!(client.produce("contested", &["intrusion"]), Err(TopicAuthorizationFailed));
    let admin = cluster.admin();
    admin.await_shape("contested", 3, 3);
    owner.topic.await_ready();

    owner.topic.delete();
    rival.await_ready();
    admin.await_shape("contested", 5, 3);
    owner.assert_intact_for(&admin.client);
}
