//! The partition limit, at apply time and in the reconciler.

use ottla_e2e::prelude::*;

fn sized(name: &str, partitions: u32) -> Value {
    manifest::topic(name, json!({"partitions": partitions}))
}

/// One broker with room for `limit` partitions.
fn small_cluster(purpose: &str, limit: u32) -> Cluster {
    Cluster::start(purpose, json!({"brokers": {"replicas": 1}, "partitionLimit": {"factor": limit}}))
}

#[test]
fn one_broker_takes_100_partitions_and_apply_refuses_only_growth_beyond_them() {
    let cluster = Cluster::single("hundred");
    let namespace = &cluster.namespace;
    let expected = format!(
        "topic \"clicks\" needs 101 partitions but cluster {}/main has room for 100 (0 of 100 used; \
         100 × 1 broker × 1 replica = 100 per broker). Use 100 or fewer, or add 1 broker.",
        namespace.name()
    );
    assert_mentions(&cluster.await_refusal(&sized("clicks", 101)), &[&expected]);
    assert_mentions(&namespace.applying(&sized("clicks", 101)).refused(), &[&expected]);
    assert_mentions(&namespace.applying(&sized("clicks", 2_000_000_000)).refused(), &["needs 2000000000 partitions"]);
    assert!(!namespace.trying(&sized("clicks", 79)).warnings().contains("partition limit"));
    assert_mentions(&namespace.trying(&sized("clicks", 80)).warnings(), &["80% of the partition limit"]);

    let clicks = namespace.apply(&sized("clicks", 100));
    clicks.await_ready();
    assert_mentions(&namespace.applying(&sized("views", 1)).refused(), &["room for 0 (100 of 100 used"]);
    assert_mentions(&clicks.editing(json!({"partitions": 101})).refused(), &["needs 1 more partition"]);
    cluster.admin().await_shape("clicks", 100, 1);
    cluster.await_partitions_used(100);

    cluster.resource.edit(json!({"partitionLimit": {"factor": 50}})).await_field("/status/partitions/limit", 50);
    clicks.edit(json!({"config": {"retention.ms": 60000}, "deletionPolicy": "Delete"})).await_ready();
    clicks.delete();
    cluster.await_partitions_used(0);
}

#[test]
fn the_reconciler_holds_the_line_and_admits_the_oldest_when_room_appears() {
    let cluster = small_cluster("queue", 10);
    let filler = cluster.topic("filler", json!({"partitions": 8, "deletionPolicy": "Delete"}));
    filler.await_ready();

    let operator = Operator::installed();
    operator.stop();
    let huge = cluster.namespace.apply(&sized("huge", 2_000_000_000));
    let older = cluster.namespace.apply(&sized("older", 6));
    // Ages are in whole seconds. Its name sorts first, so only its age can put it behind.
    eventually("a second has passed", PROMPTLY, || {
        let now = cluster.namespace.trying(&sized("newer", 6)).json()["metadata"]["creationTimestamp"].take();
        ensure(now != older.field("/metadata/creationTimestamp"), now)
    });
    let newer = cluster.namespace.apply(&sized("newer", 6));
    let small = cluster.namespace.apply(&sized("small", 2));
    operator.start();

    small.await_ready();
    assert_mentions(
        &older.await_stalled("PartitionLimitExceeded"),
        &["topic \"older\" needs 6 partitions", "of 10 used"],
    );
    assert_mentions(&older.await_warning("PartitionLimitExceeded"), &["needs 6 partitions"]);
    huge.await_stalled("PartitionLimitExceeded");
    let admin = cluster.admin();
    admin.await_topics(&["filler", "small"]);
    assert!(operator.peak_memory() < 50 && operator.restarts() == 0, "two billion partitions cost memory");
    // What is stored can still be edited, as long as it does not grow.
    newer.edit(json!({"config": {"retention.ms": 60000}})).await_stalled("PartitionLimitExceeded");

    filler.delete();
    older.await_ready();
    newer.await_stalled("PartitionLimitExceeded");
    admin.await_topics(&["older", "small"]);

    cluster.resource.edit(json!({"partitionLimit": {"factor": 14}}));
    newer.await_ready();
    admin.await_shape("newer", 6, 1);
}

#[test]
fn topics_that_clients_create_are_counted_and_can_be_adopted_over_the_limit() {
    let cluster = small_cluster("unmanaged", 10);
    let rule = json!({"resource": {"type": "topic", "name": "app-", "patternType": "prefix"}, "operations": ["All"]});
    cluster.user("app", json!({"authorization": {"acls": [rule]}}));
    let app = Admin::new(cluster.client("app"));
    app.create_topic("app-state", 12, 1, &[]);

    cluster
        .resource
        .within(PROMPTLY)
        .await_field("/status/partitions", json!({"used": 12, "limit": 10, "unmanaged": 12}));
    assert_mentions(&cluster.await_refusal(&sized("more", 1)), &["room for 0 (12 of 10 used"]);
    assert_eq!(app.client.produce("app-state", &["still working"]), Ok(()));
    cluster.resource.await_ready();

    cluster.namespace.apply(&sized("app-state", 12)).await_ready();
    cluster.resource.within(PROMPTLY).await_field("/status/partitions/unmanaged", 0);

    let lenient =
        Cluster::manifest(json!({"brokers": {"replicas": 1}, "partitionLimit": {"factor": 10, "mode": "Warn"}}));
    let warnings = cluster.namespace.applying(&manifest::list([lenient, sized("more", 1)])).warnings();
    assert_mentions(&warnings, &["Warning: topic \"more\" needs 1 partition", "room for 0"]);
    cluster.namespace.object("kafkatopic", "more").await_ready();

    let larger = Cluster::manifest(json!({"brokers": {"replicas": 1}, "partitionLimit": {"factor": 20}}));
    cluster.namespace.applying(&manifest::list([larger, sized("yet-more", 7)])).ok();
    cluster.await_partitions_used(20);
}

/// With a factor of 10, three brokers take 90 partitions, and each takes 30 replicas of unreplicated topics.
#[test]
fn three_brokers_share_their_budget_and_a_topic_that_cannot_be_placed_waits() {
    let cluster = Cluster::start("thirds", json!({"partitionLimit": {"factor": 10}}));
    let admin = cluster.admin();
    let topic = |name, partitions: u32, replicas: u32| {
        cluster.topic(name, json!({"partitions": partitions, "replicas": replicas, "deletionPolicy": "Delete"}))
    };
    assert_mentions(&cluster.await_refusal(&sized("clicks", 91)), &["10 × 3 brokers × 3 replicas = 90 per broker"]);

    let thin = topic("thin", 31, 1);
    thin.await_ready();
    let mut spread = Vec::from_iter(admin.spread("thin").into_values());
    spread.sort();
    assert_eq!(spread, [10, 10, 11]);
    let rest = topic("rest", 59, 3);
    rest.await_ready();
    cluster.await_partitions_used(90);

    let scale = cluster.resource.kubectl("scale").args(&["--replicas", "2"]);
    for fewer in [scale, cluster.resource.editing(json!({"brokers": {"replicas": 2}}))] {
        assert_mentions(&fewer.refused(), &["spec.brokers.replicas", "holds 90 partitions", "room for 40"]);
    }
    thin.delete();
    rest.delete();

    cluster.resource.edit(json!({"suspend": true})).await_suspended();
    let brokers = cluster.namespace.object("statefulset", "main-broker");
    brokers.kubectl("scale").args(&["--replicas", "2"]).ok();
    cluster.pod(2).await_gone();
    eventually("broker 2 is fenced", PROMPTLY, || same(admin.brokers(), [0, 1]));
    let replicated = topic("replicated", 9, 3);
    replicated.await_ready();
    assert_eq!(Vec::from_iter(admin.spread("replicated")), [(0, 9), (1, 9), (2, 9)]);
    replicated.delete();
    let waiting = topic("waiting", 61, 1);
    assert_mentions(&waiting.await_waiting("BrokerFull"), &["61 partitions", "broker"]);
    admin.await_topics(&[]);
    assert_eq!(brokers.field("/spec/replicas"), 2, "a suspended cluster's nodes are left alone");

    cluster.resource.edit(json!({"suspend": false})).await_ready();
    waiting.await_ready();
    admin.await_shape("waiting", 61, 1);
}
