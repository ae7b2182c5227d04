//! A KafkaCluster becomes running nodes.

use ottla_e2e::manifest::{elements, name_of};
use ottla_e2e::prelude::*;

/// Every kind that the operator creates for a cluster.
const CHILDREN: &str = "statefulsets,services,configmaps,secrets,poddisruptionbudgets,networkpolicies";

#[test]
fn three_brokers_are_three_voters_with_safe_defaults() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();

    assert_eq!(admin.brokers(), [0, 1, 2]);
    assert_eq!(admin.java.quorum().0, [0, 1, 2]);
    let config = admin.broker_config(1);
    let defaults = [
        ("default.replication.factor", "3"),
        ("offsets.topic.replication.factor", "3"),
        ("transaction.state.log.replication.factor", "3"),
        ("min.insync.replicas", "2"),
        ("auto.create.topics.enable", "false"),
        ("log.dirs", "/var/lib/kafka/data/log"),
    ];
    for (key, value) in defaults {
        assert_eq!(config[key], value, "{key}");
    }

    let resource = cluster.resource.get();
    let bootstrap = format!("main-bootstrap.{}.svc:9093", cluster.namespace.name());
    assert_eq!(resource["status"]["clusterId"], admin.cluster_id());
    assert_eq!(resource["status"]["bootstrapServers"], bootstrap);
    assert_eq!(resource["status"]["partitions"]["limit"], 900);
    assert_eq!(Object::condition(&resource, "Available")["status"], "True");
    assert_mentions(&cluster.resource.kubectl("get").ok(), &["READY", "BROKERS", "VERSION", "PARTITIONS", "True"]);

    let mut hosts = [0, 1, 2].map(|node| cluster.pod(node).text("/spec/nodeName"));
    hosts.sort();
    assert_eq!(hosts, ["node-1", "node-2", "node-3"]);
    let budgets = cluster.namespace.list("poddisruptionbudgets");
    assert_eq!(budgets.len(), 1);
    cluster.namespace.object("pdb", name_of(&budgets[0])).await_field("/status/disruptionsAllowed", 1);
}

#[test]
fn one_broker_follows_version_image_resources_config_and_pod() {
    let image = "docker.io/apache/kafka:4.3.2";
    let pod = json!({
        "labels": {"team": "chess"},
        "annotations": {"example.com/owner": "chess"},
        "nodeSelector": {"kubernetes.io/hostname": "node-2"},
        "env": [{"name": "GREETING", "value": "hello"}],
    });
    let brokers = json!({
        "replicas": 1,
        "resources": {"limits": {"memory": "800Mi"}},
        "config": {"num.io.threads": 5},
        "pod": pod,
    });
    let config = json!({"log.retention.hours": 72, "num.io.threads": 4, "num.partitions": 2});
    let cluster =
        Cluster::start("one", json!({"version": "4.3.2", "image": image, "config": config, "brokers": brokers}));

    let admin = cluster.admin();
    assert_eq!(admin.brokers(), [0]);
    let config = admin.broker_config(0);
    assert_eq!(config["log.retention.hours"], "72");
    assert_eq!(config["num.io.threads"], "5", "the group's config outranks the cluster's");
    assert_eq!(config["min.insync.replicas"], "1");
    cluster.topic("defaults", json!({})).await_ready();
    admin.await_shape("defaults", 2, 1);

    let pod = cluster.pod(0).get();
    assert_eq!(pod["metadata"]["labels"]["team"], "chess");
    assert_eq!(pod["metadata"]["annotations"]["example.com/owner"], "chess");
    assert_eq!(pod["spec"]["nodeName"], "node-2");
    let [container] = elements(&pod["spec"]["containers"]) else { panic!("a node has no sidecar: {pod}") };
    assert_eq!(container["image"], image);
    assert_eq!(container["resources"]["limits"]["memory"], "800Mi");
    assert_eq!(container["securityContext"]["readOnlyRootFilesystem"], true);
    let process = cluster.namespace.kubectl(&["exec", "main-broker-0", "--", "cat", "/proc/1/environ"]).ok();
    assert_mentions(&process, &["GREETING=hello"]);
}

#[test]
fn dedicated_controllers_form_the_quorum_and_stay_dedicated() {
    let controllers = json!({"replicas": 3, "storage": {"size": "1Gi"}});
    let cluster = Cluster::start("dedicated", json!({"brokers": {"replicas": 1}, "controllers": controllers}));

    let admin = cluster.admin();
    assert_eq!(admin.java.quorum().0, [9000, 9001, 9002]);
    assert_eq!(admin.brokers(), [0]);
    let pods = cluster.pod_uids();
    let names = ["main-broker-0", "main-controller-9000", "main-controller-9001", "main-controller-9002"];
    assert_eq!(Vec::from_iter(pods.keys()), names);
    let sample = Sample::write(&cluster, "orders", json!({}));

    assert_mentions(&cluster.resource.editing(json!({"controllers": null})).refused(), &["spec.controllers"]);
    let fewer = cluster.resource.edit(json!({"controllers": {"replicas": 1}})).await_stalled("InvalidSpec");
    assert_mentions(&fewer, &["spec.controllers.replicas"]);
    cluster.resource.edit(json!({"controllers": {"replicas": 3}})).await_ready();
    assert_eq!(cluster.pod_uids(), pods);
    sample.assert_intact();
}

#[test]
fn removing_a_broker_that_is_a_controller_is_refused_and_can_be_reverted() {
    let cluster = Cluster::shared();
    let pods = cluster.pod_uids();

    cluster.resource.kubectl("scale").args(&["--replicas", "2"]).ok();
    assert_mentions(&cluster.resource.await_stalled("InvalidSpec"), &["spec.brokers.replicas"]);
    cluster.topic("meanwhile", json!({"replicas": 3})).await_ready();
    assert_eq!(cluster.resource.field("/status/partitions/limit"), 900);

    cluster.resource.kubectl("scale").args(&["--replicas", "3"]).ok();
    cluster.resource.await_ready();
    assert_eq!(cluster.pod_uids(), pods);
    assert_eq!(cluster.admin().brokers(), [0, 1, 2]);
}

#[test]
fn a_deleted_child_comes_back() {
    let cluster = Cluster::single("children");
    let sample = Sample::write(&cluster, "orders", json!({}));
    let children = cluster.namespace.kubectl(&["get", CHILDREN, "-l", "kafka.ottla.dev/cluster=main"]).items();
    let kind = |child: &Value| child["kind"].as_str().unwrap().to_string();
    let kinds = std::collections::BTreeSet::from_iter(children.iter().map(kind));
    assert_eq!(kinds.len(), CHILDREN.split(',').count(), "{kinds:?}");

    // A CA's key exists nowhere else, so its Secret cannot come back as it was.
    let is_ca = |child: &&Value| ["main-cluster-ca", "main-clients-ca"].contains(&name_of(child));
    for child in children.iter().filter(|child| !is_ca(child)) {
        let child = cluster.namespace.object(&kind(child), name_of(child));
        child.delete();
        child.await_that("is back", |_| Ok(()));
    }

    let pod = cluster.pod(0);
    pod.delete();
    pod.await_that("is ready", |pod| same(&Object::condition(pod, "Ready")["status"], "True"));
    cluster.resource.await_ready();
    sample.await_ready();
    sample.assert_intact();
    cluster.topic("afterwards", json!({})).await_ready();
}

#[test]
fn a_foreign_object_is_a_conflict_until_it_is_removed() {
    let cluster = Cluster::in_namespace(Namespace::create("foreign"));
    cluster.namespace.kubectl(&["create", "service", "clusterip", "main-bootstrap", "--tcp", "80"]).ok();
    let service = cluster.namespace.object("service", "main-bootstrap");
    let before = service.get();

    cluster.apply(json!({"brokers": {"replicas": 1}}));
    assert_mentions(&cluster.resource.await_stalled("Conflict"), &["Service", "main-bootstrap"]);
    assert_mentions(&cluster.resource.await_warning("Conflict"), &["main-bootstrap"]);
    assert_eq!(service.get(), before);

    service.delete();
    cluster.resource.await_ready();
    Sample::write(&cluster, "orders", json!({}));
}

#[test]
fn no_child_carries_the_tracking_marks_of_argo_cd() {
    const MARK: &str = "tracked-by-argo";
    let cluster = Cluster::in_namespace(Namespace::create("argo"));
    let marks = json!({"metadata": {
        "labels": {"app.kubernetes.io/instance": MARK},
        "annotations": {"argocd.argoproj.io/tracking-id": format!("{MARK}:kafka.ottla.dev/KafkaCluster:kafka/main")},
    }});
    for manifest in [manifest::user("shop", json!({})), Cluster::manifest(json!({"brokers": {"replicas": 1}}))] {
        cluster.namespace.apply(&manifest::merged(manifest, marks.clone()));
    }
    cluster.resource.await_ready();
    cluster.namespace.object("kafkauser", "shop").await_ready();

    for child in cluster.namespace.list(&format!("{CHILDREN},pods,pvc")) {
        assert!(!child.to_string().contains(MARK), "{} {}", child["kind"], child["metadata"]);
    }
    // Argo CD would prune an ownerless object whose instance label happened to name an application.
    for (kind, name) in [("pvc", "data-main-broker-0"), ("secret", "main-cluster-ca"), ("secret", "main-clients-ca")] {
        let metadata = cluster.namespace.object(kind, name).field("/metadata");
        assert!(metadata["ownerReferences"].is_null(), "{metadata}");
        assert!(metadata["labels"]["app.kubernetes.io/instance"].is_null(), "{metadata}");
    }
}
