//! What the operator does when nobody edits anything. Each test waits out a sweep, so each checks many things.

use ottla_e2e::Requests;
use ottla_e2e::prelude::*;

#[test]
fn drift_is_undone_unless_the_resource_is_suspended() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let spec = json!({"partitions": 2, "config": {"retention.ms": 60000, "segment.ms": 600000}});
    let [drifted, vanished, paused] = ["drifted", "vanished", "paused"].map(|name| cluster.topic(name, spec.clone()));
    let rule = json!({"resource": {"type": "topic", "name": "drifted"}, "operations": ["Write"]});
    let [writer, idler] = ["writer", "idler"].map(|name| {
        cluster.user(name, json!({"authorization": {"acls": [rule]}, "quotas": {"producerByteRate": 4096}}))
    });
    for object in [&drifted, &vanished, &paused, &writer, &idler] {
        object.await_ready();
    }
    let old_id = vanished.text("/status/topicId");
    paused.edit(json!({"suspend": true, "partitions": 3})).await_suspended();
    idler.edit(json!({"suspend": true})).await_suspended();

    let change_acls = |args: &[&str]| admin.java.tool("AclCommand", &["--force", "--topic", "drifted"]).args(args).ok();
    change_acls(&["--remove"]);
    let principals = ["--allow-principal", "User:CN=writer", "--allow-principal", "User:CN=outsider"];
    change_acls(&[&["--add", "--operation", "Delete"], &principals[..]].concat());
    admin.java.alter_user("CN=writer", "--add-config", "producer_byte_rate=1,consumer_byte_rate=1");
    let throttle = ("leader.replication.throttled.replicas", "0:0");
    let meddling = [("retention.ms", "1000"), ("cleanup.policy", "compact"), throttle];
    admin.replace_overrides("paused", &meddling);
    admin.await_overrides("paused", &meddling);
    admin.replace_overrides("drifted", &meddling);
    admin.delete_topics(&["vanished"]);

    assert_mentions(&vanished.within(SWEEP).await_warning("TopicRecreated"), &[&old_id]);
    assert_eq!(vanished.await_ready().text("/status/topicId"), admin.java.topic_id("vanished"));
    admin.await_shape("vanished", 2, 3);
    eventually("the config is restored", SWEEP, || {
        ensure(!admin.overrides("drifted").contains_key("cleanup.policy"), ())
    });
    admin.await_overrides("drifted", &[("retention.ms", "60000"), ("segment.ms", "600000"), throttle]);
    let acls = || Vec::from_iter(admin.java.acls().into_iter().filter(|acl| acl.contains(" drifted ")));
    let restored =
        ["User:CN=outsider ALLOW DELETE TOPIC LITERAL drifted *", "User:CN=writer ALLOW WRITE TOPIC LITERAL drifted *"];
    eventually("the ACLs are restored", SWEEP, || same(acls(), restored));
    eventually("the quotas are restored", SWEEP, || {
        let quotas = admin.java.describe_user("CN=writer");
        ensure(quotas.contains("producer_byte_rate=4096") && !quotas.contains("consumer_byte_rate"), quotas)
    });
    admin.await_overrides("paused", &meddling);
    admin.await_shape("paused", 2, 3);

    paused.edit(json!({"suspend": false})).await_ready();
    admin.await_overrides("paused", &[("retention.ms", "60000"), ("segment.ms", "600000"), throttle]);
    admin.await_shape("paused", 3, 3);
    idler.edit(json!({"suspend": false}));
    assert_eq!(cluster.client("idler").produce("drifted", &["back"]), Ok(()));
}

#[test]
fn a_settled_system_makes_no_request_of_kubernetes_and_no_change_in_kafka() {
    Requests::start_counting();
    let cluster = Cluster::shared();
    let at_first = Requests::so_far();
    // Kafka prints each of these values differently from how it is written.
    let config = json!({
        "min.cleanable.dirty.ratio": "0.00010",
        "retention.ms": "+060000",
        "preallocate": "FALSE",
        "cleanup.policy": "compact , delete",
    });
    Sample::write(&cluster, "settled", json!({"config": config, "deletionPolicy": "Delete"}));
    cluster.topic("rejected", json!({"config": {"retention.ms": "soon"}})).await_stalled("RejectedByKafka");
    cluster.topic("impossible", json!({"replicas": 4})).await_stalled("InvalidSpec");
    cluster.topic("orphan", json!({"clusterRef": {"name": "absent"}})).await_waiting("ClusterNotFound");
    cluster.await_partitions_used(3);
    eventually("other tests' namespaces are gone", STARTUP, || {
        let leaving = kubectl(&["get", "namespaces", "--field-selector", "status.phase=Terminating", "-o", "name"]);
        same(leaving.ok(), "")
    });

    let volume = cluster.volume(0);
    let (records, requests) = (volume.metadata_records(), Requests::so_far());
    assert!(requests.writes > at_first.writes, "the operator's writes are not being counted");
    assert!(records.iter().any(|record| record.contains("settled")), "Kafka's changes are not being read");

    // It may renew its watches.
    std::thread::sleep(SWEEP);
    let after = Requests::so_far();
    assert_eq!((after.writes, after.reads), (requests.writes, requests.reads));
    assert_eq!(volume.metadata_records()[records.len()..], Vec::<String>::new());
}
