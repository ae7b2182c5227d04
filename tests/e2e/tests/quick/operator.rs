//! The operator as a process: its lease, its endpoints, its log and its end.

use ottla_e2e::Scratch;
use ottla_e2e::chart::{NAMESPACE, RELEASE};
use ottla_e2e::manifest::{elements, name_of};
use ottla_e2e::prelude::*;

/// A path on one pod, through the API server. `pod` is like `name:8080` or `https:name:9443`.
fn proxy(pod: &str, path: &str) -> String {
    format!("/api/v1/namespaces/{NAMESPACE}/pods/{pod}/proxy{path}")
}

/// What one replica's webhook says about creating `topic`.
fn review(pod: &str, namespace: &str, topic: &Value) -> Value {
    let webhooks = Object::global("validatingwebhookconfiguration", RELEASE).field("/webhooks");
    let is_for_topics = |webhook: &&Value| webhook["rules"].to_string().contains("kafkatopics");
    let service = &elements(&webhooks).iter().find(is_for_topics).unwrap()["clientConfig"]["service"];
    let selector = format!("kubernetes.io/service-name={}", service["name"].as_str().unwrap());
    let slices = kubectl(&["get", "endpointslices", "-n", NAMESPACE, "-l", &selector]).items();
    assert_mentions(&slices[0]["endpoints"].to_string(), &[pod]);
    let port = elements(&slices[0]["ports"]).iter().find(|port| port["name"] == "webhook").unwrap();

    let request = json!({
        "uid": "00000000-0000-0000-0000-000000000001",
        "kind": {"group": "kafka.ottla.dev", "version": "v1", "kind": "KafkaTopic"},
        "resource": {"group": "kafka.ottla.dev", "version": "v1", "resource": "kafkatopics"},
        "name": name_of(topic),
        "namespace": namespace,
        "operation": "CREATE",
        "userInfo": {},
        "dryRun": true,
        "object": manifest::merged(topic.clone(), json!({"metadata": {"namespace": namespace}})),
    });
    let body = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    let folder = Scratch::create();
    let url = proxy(&format!("https:{pod}:{}", port["port"]), service["path"].as_str().unwrap());
    let answer = kubectl(&["create", "--raw", &url, "-f", &folder.write("review.json", &body.to_string())]).ok();
    serde_json::from_str::<Value>(&answer).unwrap()["response"].take()
}

#[test]
fn of_two_replicas_both_serve_the_webhook_and_only_the_leader_acts() {
    let cluster = Cluster::shared();
    let operator = Operator::installed();
    operator.upgrade(&["replicas=2"]);
    cluster.topic("before", json!({})).await_ready();

    let oversize = manifest::topic("oversize", json!({"partitions": 901}));
    for pod in operator.pods().iter().map(name_of) {
        let answer = eventually(&format!("{pod} refuses"), PROMPTLY, || {
            let answer = review(pod, cluster.namespace.name(), &oversize);
            same(&answer["allowed"], &json!(false)).map(|()| answer.clone())
        });
        assert_mentions(&answer["status"]["message"].to_string(), &["needs 901 partitions"]);
    }

    // A frozen leader keeps its lease until that runs out.
    let holder = operator.lease().text("/spec/holderIdentity");
    let frozen = operator.signal("STOP");
    let during = cluster.topic("during", json!({}));
    during.within(seconds(60)).await_that("is seen", |topic| ensure(Object::reason(topic).is_some(), &topic["status"]));
    assert_ne!(operator.lease().text("/spec/holderIdentity"), holder, "a replica acted without the lease");
    during.await_ready();
    frozen.kubectl("delete").args(&["--grace-period=1", "--wait=false"]).ok();
}

#[test]
fn it_answers_probes_logs_json_without_keys_and_ends_cleanly() {
    let cluster = Cluster::shared();
    let operator = Operator::installed();
    operator.restart();
    Sample::write(&cluster, "logged", json!({}));

    for path in ["/healthz", "/readyz"] {
        kubectl(&["get", "--raw", &proxy(&format!("{}:8080", operator.leader().name()), path)]).ok();
    }
    let log = operator.log();
    assert_mentions(&log, &["logged"]);
    for line in log.lines() {
        assert!(serde_json::from_str::<Value>(line).is_ok_and(|entry| entry["level"].is_string()), "{line}");
    }
    let public = log + &cluster.namespace.kubectl(&["get", "ottla,configmaps,events,pods", "-o", "json"]).ok();
    let key = cluster.namespace.object("secret", "logged").secret_data().remove("user.key").unwrap();
    assert!(!public.contains("PRIVATE KEY") && !public.contains(key.lines().nth(2).unwrap()), "a key is in the open");

    let pod = operator.signal("TERM");
    pod.within(seconds(10)).await_field("/status/containerStatuses/0/lastState/terminated/exitCode", 0);
    operator.await_running();
    cluster.topic("restarted", json!({})).await_ready();
    operator.stop();
    let holder = operator.lease().field("/spec/holderIdentity");
    assert!(holder.is_null() || holder == "", "the lease is still held by {holder}");
}

#[test]
fn without_the_webhook_the_reconciler_refuses() {
    let cluster = Cluster::shared();
    let operator = Operator::installed();
    operator.upgrade(&["webhook.enabled=false"]);

    assert_eq!(Object::global("validatingwebhookconfiguration", RELEASE).find(), None);
    let topic = cluster.topic("oversize", json!({"partitions": 901}));
    assert_mentions(&topic.await_stalled("PartitionLimitExceeded"), &["needs 901 partitions"]);
}
