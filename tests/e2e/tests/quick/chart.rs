//! Installing, upgrading and removing the operator, and using Helm for its resources.

use ottla_e2e::Scratch;
use ottla_e2e::chart::{self, CRDS, NAMESPACE, RELEASE};
use ottla_e2e::prelude::*;

#[test]
fn data_and_certificates_outlive_a_failed_upgrade_an_uninstall_and_the_crds() {
    Cluster::discard_shared();
    let cluster = Cluster::single("reinstall");
    let sample = Sample::write(&cluster, "orders", json!({}));
    let (pods, id) = (cluster.pod_uids(), cluster.resource.text("/status/clusterId"));
    let operator = Operator::reinstalled_on_drop();

    let failure = chart::installing(&["image.tag=missing"]).args(&["--timeout", "3s"]).refused();
    assert_mentions(&failure, &["UPGRADE FAILED"]);
    helm(&["rollback", RELEASE, "-n", NAMESPACE, "--force-conflicts", "--wait", "--timeout", "90s"]).ok();
    operator.await_running();

    chart::uninstall();
    assert_eq!(operator.deployment().find(), None);
    assert_eq!(Object::global("validatingwebhookconfiguration", RELEASE).find(), None);
    assert_eq!(cluster.namespace.list("ottla").len(), 3, "the CRDs, and so the resources, stay");
    assert_eq!(cluster.pod_uids(), pods);

    delete_crds();
    cluster.await_no_pods();

    operator.upgrade(&[]);
    cluster.apply(json!({"brokers": {"replicas": 1}}));
    sample.apply_again(&cluster);
    assert_eq!(cluster.resource.await_ready().text("/status/clusterId"), id);
    sample.await_ready();
    sample.assert_intact();

    // The garbage collector takes a while to follow new CRDs, and later tests count on it.
    cluster.resource.delete();
    cluster.await_no_pods();
}

/// With no operator, finalizers are the administrator's to remove.
fn delete_crds() {
    kubectl(&["delete", "crd", "--wait=false"]).args(&CRDS).ok();
    for crd in CRDS {
        eventually(&format!("{crd} is gone"), PROMPTLY, || {
            let held = kubectl(&["get", crd, "--all-namespaces", "-o", "json"]).run().stdout;
            kubectl(&["patch", "-f", "-", "--type", "merge", "-p", r#"{"metadata": {"finalizers": null}}"#])
                .input(held)
                .run();
            same(Object::global("crd", crd).find().map(|crd| crd["status"].to_string()), None)
        });
    }
}

#[test]
fn the_rendered_chart_is_always_the_same_and_works_with_plain_kubectl() {
    let rendered = chart::render(&[]);
    assert_eq!(rendered, chart::render(&[]));
    let namespace = Namespace::create("rendered");
    let operator = Operator::reinstalled_on_drop();
    chart::uninstall();

    kubectl(&["apply", "-f", "-"]).input(&rendered).ok();
    operator.await_running();
    namespace.apply(&manifest::topic("orders", json!({}))).await_waiting("ClusterNotFound");
    let owned = manifest::cluster("main", json!({"config": {"log.dirs": "/tmp"}}));
    eventually("the webhook refuses", PROMPTLY, || ensure(!namespace.trying(&owned).run().succeeded, "admitted"));
    // What the operator adds to its own objects, such as the webhook's CA, must not show as drift.
    kubectl(&["diff", "-f", "-"]).input(&rendered).ok();

    kubectl(&["delete", "-f", "-"]).input(chart::render(&["crds.enabled=false"])).ok();
    assert_eq!(namespace.list("kafkatopics").len(), 1, "crds.enabled=false leaves the CRDs out");
}

#[test]
fn helm_waits_until_a_chart_of_resources_works_and_fails_on_one_that_stalls() {
    let cluster = Cluster::in_namespace(Namespace::create("helm"));
    let folder = Scratch::create();
    folder.write("Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
    folder.write("values.yaml", "retention: 604800000");
    folder.write("templates/cluster.yaml", &Cluster::manifest(json!({"brokers": {"replicas": 1}})).to_string());
    folder.write("templates/user.yaml", &manifest::user("shop", json!({})).to_string());
    folder.write(
        "templates/topic.yaml",
        "apiVersion: kafka.ottla.dev/v1
kind: KafkaTopic
metadata: {name: orders}
spec:
  clusterRef: {name: main}
  access: [{user: shop, role: Producer}, {user: shop, role: Consumer}]
  config:
    retention.ms: {{ .Values.retention }}
",
    );
    let release =
        |verb| helm(&[verb, "shop", &folder.path(""), "-n", cluster.namespace.name(), "--wait", "--timeout", "120s"]);
    assert_mentions(&helm(&["template", &folder.path("")]).ok(), &["6.048e+08"]);

    release("install").ok();
    let client = Client::from_secret(&cluster.namespace.object("secret", "shop"));
    assert_eq!(client.produce("orders", &["first"]), Ok(()));
    assert_eq!(client.consume("orders", "shop").unwrap(), ["first"]);
    assert_eq!(cluster.admin().overrides("orders")["retention.ms"], "604800000");

    let failure = release("upgrade").args(&["--set", "retention=soon"]).deadline(PROMPTLY).refused();
    assert_mentions(&failure, &["UPGRADE FAILED", "orders", "Failed"]);
}

#[test]
fn with_watch_namespaces_the_operator_needs_no_cluster_role_and_sees_only_those() {
    let cluster = Cluster::in_namespace(Namespace::create("watched"));
    let unwatched = Namespace::create("unwatched");
    let operator = Operator::installed();
    operator.upgrade(&[&format!("watchNamespaces={{{}}}", cluster.namespace.name())]);

    let account = format!("system:serviceaccount:{NAMESPACE}:{RELEASE}");
    let may_list = unwatched.kubectl(&["auth", "can-i", "list", "secrets", "--as", &account]).run().stdout;
    assert_eq!(may_list.trim(), "no");
    assert_eq!(Object::global("clusterrolebinding", RELEASE).find(), None);
    let ignored = unwatched.apply(&manifest::topic("orders", json!({})));

    cluster.apply(json!({"brokers": {"replicas": 1}})).await_ready();
    Sample::write(&cluster, "orders", json!({}));
    assert_eq!(ignored.field("/status/observedGeneration"), -1);
}
