//! Many topics, and the limit at its real size.

use std::collections::BTreeSet;
use std::thread;

use ottla_e2e::elsewhere::{Door, Elsewhere, Vintage};
use ottla_e2e::prelude::*;

fn topic(index: usize) -> Value {
    manifest::topic(&format!("topic-{index}"), json!({"partitions": 1}))
}

/// Runs eight `kubectl create` at once, and returns their complaints.
fn create_racing(namespace: &Namespace, count: usize) -> String {
    thread::scope(|scope| {
        let create = |first| scope.spawn(move || namespace.creating((first..count).step_by(8).map(topic)).run().stderr);
        Vec::from_iter((0..8).map(create)).into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

/// Leaves the API server no long deletion to work through during the next test.
fn tidy(cluster: &Cluster) {
    cluster.resource.delete();
    cluster.namespace.delete_all("kafkatopics");
}

#[test]
fn three_brokers_take_900_partitions_and_no_more() {
    let cluster = Cluster::start("nine-hundred", json!({}));
    let sized = |name, partitions: u32| manifest::topic(name, json!({"partitions": partitions, "replicas": 3}));
    cluster.topic("thin", json!({"partitions": 1, "replicas": 1})).await_ready();
    cluster.namespace.apply(&sized("views", 839)).within(STARTUP).await_ready();

    let expected = format!(
        "topic \"clicks\" needs 200 partitions but cluster {}/main has room for 60 (840 of 900 used; \
         100 × 3 brokers × 3 replicas = 900 per broker). Use 60 or fewer, or add 1 broker.",
        cluster.namespace.name()
    );
    assert_mentions(&cluster.namespace.applying(&sized("clicks", 200)).refused(), &[&expected]);
    assert_mentions(&cluster.namespace.applying(&sized("clicks", 61)).refused(), &["room for 60"]);
    cluster.namespace.apply(&sized("clicks", 60)).within(STARTUP).await_ready();
    cluster.await_partitions_used(900);
    let admin = cluster.admin();
    eventually("Kafka has them all", STARTUP, || same(admin.topics().values().map(Vec::len).sum::<usize>(), 900));
}

#[test]
fn of_1000_topics_that_race_for_the_last_100_partitions_exactly_100_are_created() {
    let cluster = Cluster::start("race", json!({"brokers": {"replicas": 1}, "partitionLimit": {"factor": 120}}));
    cluster.topic("earlier", json!({"partitions": 20})).await_ready();

    let complaints = create_racing(&cluster.namespace, 1000);
    let refused = complaints.matches("has room for 0").count();
    let stored = cluster.namespace.list("kafkatopics").len() - 1;
    assert_eq!(stored + refused, 1000, "{complaints:.2000}");

    // Those that slipped past the webhook together are the reconciler's to refuse.
    let reasons = [("Reconciled", 101), ("PartitionLimitExceeded", stored - 100)];
    let reasons = Vec::from_iter(reasons.into_iter().filter(|(_, count)| *count > 0));
    cluster.namespace.await_reasons("kafkatopics", &reasons, STARTUP);
    cluster.await_partitions_used(120);
    assert_eq!(cluster.admin().topic_names().len(), 101);
    tidy(&cluster);
}

#[test]
fn a_restart_with_5000_topics_and_large_foreign_secrets_settles_inside_the_memory_limit() {
    let operator = Operator::installed();
    let cluster = Cluster::in_namespace(Namespace::create("thousands"));
    let brokers = json!({"replicas": 1, "resources": {"limits": {"memory": "3Gi"}}});
    cluster.apply(json!({"brokers": brokers, "partitionLimit": {"factor": 6000}})).await_ready();
    let filling = "x".repeat(900_000);
    let secret = |index| manifest::secret(&format!("foreign-{index}"), json!({"filling": filling}));
    cluster.namespace.creating((0..120).map(secret)).ok();
    create_racing(&cluster.namespace, 5000);
    cluster.resource.await_field("/status/partitions/used", 5000);
    cluster.namespace.await_reasons("kafkatopics", &[("Reconciled", 5000)], STARTUP);

    operator.stop();
    let edited = cluster.namespace.object("kafkatopic", "topic-4999");
    edited.edit(json!({"config": {"retention.ms": 60000}}));
    operator.start();
    edited.within(STARTUP).await_ready();
    cluster.namespace.apply(&topic(5000)).await_ready();
    cluster.await_partitions_used(5001);

    // The Secrets alone are larger than this.
    let memory = operator.peak_memory();
    assert!(memory < 100, "the operator took {memory} MiB");
    assert_eq!(operator.restarts(), 0);
    assert_eq!(cluster.admin().topic_names().len(), 5001);
    tidy(&cluster);
}

#[test]
fn twenty_clusters_work_under_one_operator() {
    let kafka = Elsewhere::start(Vintage::Newest);
    let namespace = Namespace::create("twenty");
    for index in 0..20 {
        let name = format!("cluster-{index}");
        if index < 3 {
            namespace.apply(&manifest::cluster(&name, json!({"brokers": {"replicas": 1}})));
        } else {
            kafka.declare(&namespace, &name, Door::Plaintext, Value::Null);
        }
        namespace.apply(&manifest::merged(topic(index), json!({"spec": {"clusterRef": {"name": name}}})));
    }

    namespace.await_reasons("kafkaclusters,kafkatopics", &[("Reconciled", 40)], STARTUP);
    let names = BTreeSet::from_iter(kafka.admin().topic_names());
    assert_eq!(names, (3..20).map(|index| format!("topic-{index}")).collect());
}
