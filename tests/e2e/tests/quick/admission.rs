//! What `kubectl apply` refuses or warns of, apart from the partition limit.

use ottla_e2e::prelude::*;

#[test]
fn a_misspelt_field_is_refused_by_its_path() {
    let namespace = Namespace::create("misspelt");
    let cases = [
        (manifest::cluster("main", json!({"brokers": {"replica": 3}})), "spec.brokers.replica"),
        (manifest::topic("orders", json!({"partition": 3})), "spec.partition"),
        (manifest::user("shop", json!({"authorisation": {}})), "spec.authorisation"),
    ];
    for (manifest, path) in cases {
        assert_mentions(&namespace.applying(&manifest).refused(), &["unknown field", path]);
    }
}

#[test]
fn a_name_that_cannot_work_is_refused_with_the_cause() {
    let namespace = Namespace::create("names");
    let cases: [(Value, &[&str]); 7] = [
        (manifest::cluster(&"c".repeat(60), json!({})), &["metadata.name", "at most 40"]),
        (manifest::cluster("has.dots", json!({})), &["metadata.name", "letter"]),
        (manifest::cluster("1st", json!({})), &["metadata.name", "letter"]),
        (manifest::topic(&"t".repeat(250), json!({})), &["metadata.name", "249"]),
        (manifest::topic("spaced", json!({"topicName": "chess moves"})), &["spec.topicName", "a-zA-Z0-9._-"]),
        (manifest::topic("long", json!({"topicName": "t".repeat(250)})), &["spec.topicName", "249"]),
        (manifest::user(&"u".repeat(65), json!({})), &["metadata.name", "64"]),
    ];
    for (manifest, phrases) in cases {
        assert_mentions(&namespace.applying(&manifest).refused(), phrases);
    }
    assert_eq!(namespace.list("ottla,secrets"), Vec::<Value>::new());
}

#[test]
fn a_config_key_that_the_operator_owns_is_refused() {
    let site = Cluster::in_namespace(Namespace::create("owned"));
    let keys = [
        "node.id",
        "advertised.listeners",
        "log.dirs",
        "super.users",
        "config.providers",
        "listener.name.tls.ssl.client.auth",
    ];
    for key in keys {
        let cluster = manifest::cluster("main", json!({"config": {key: "1"}}));
        assert_mentions(&site.await_refusal(&cluster), &["spec.config", key, "operator"]);
    }
    let cluster = manifest::cluster("main", json!({"brokers": {"config": {"log.dirs": "/tmp"}}}));
    assert_mentions(&site.await_refusal(&cluster), &["spec.brokers.config", "log.dirs"]);
}

#[test]
fn a_topic_cannot_change_its_name_or_its_cluster() {
    let namespace = Namespace::create("immutable");
    let named = namespace.apply(&manifest::topic("named", json!({"topicName": "Named"})));
    let unnamed = namespace.apply(&manifest::topic("unnamed", json!({})));

    for (topic, name) in [(&named, json!("Other")), (&named, Value::Null), (&unnamed, json!("Other"))] {
        assert_mentions(&topic.editing(json!({"topicName": name})).refused(), &["spec.topicName cannot be changed"]);
    }
    let moved = named.editing(json!({"clusterRef": {"name": "other"}}));
    assert_mentions(&moved.refused(), &["spec.clusterRef", "cannot be changed"]);
}

#[test]
fn a_fragile_topic_is_admitted_with_a_warning_and_a_sound_one_with_none() {
    let cluster = Cluster::shared();
    let warnings = |spec| cluster.namespace.trying(&manifest::topic("fragile", spec)).warnings();

    assert_eq!(warnings(json!({"partitions": 3, "replicas": 3})), "");
    assert_mentions(&warnings(json!({"replicas": 3, "config": {"min.insync.replicas": 3}})), &["no slack"]);
    let two = warnings(json!({"replicas": 2, "config": {"min.insync.replicas": 1}}));
    assert!(two.contains("fewer than three replicas") && !two.contains("no slack"), "{two}");
    assert_mentions(&warnings(json!({"replicas": 4})), &["spec.replicas", "3 brokers"]);
}

#[test]
fn with_the_operator_down_valid_edits_are_accepted_and_invalid_ones_are_never_carried_out() {
    let namespace = Namespace::create("unattended");
    let operator = Operator::installed();
    operator.stop();

    let topic = namespace.apply(&manifest::topic("orders", json!({"clusterRef": {"name": "absent"}})));
    topic.edit(json!({"partitions": 2}));
    assert_mentions(&topic.editing(json!({"partitions": 0})).refused(), &["spec.partitions", "greater than or equal"]);
    let cluster = namespace.apply(&manifest::cluster("main", json!({"config": {"log.dirs": "/tmp"}})));
    // Without this, Helm and Flux would take a resource with no status for a ready one.
    assert_eq!(topic.field("/status/observedGeneration"), -1);
    assert_eq!(cluster.field("/status/observedGeneration"), -1);

    operator.start();
    assert_mentions(&topic.await_waiting("ClusterNotFound"), &["absent"]);
    assert_mentions(&cluster.await_stalled("InvalidSpec"), &["spec.config", "log.dirs"]);
    assert_mentions(&cluster.await_warning("InvalidSpec"), &["log.dirs"]);
    assert_eq!(namespace.list("pods"), Vec::<Value>::new());
}
