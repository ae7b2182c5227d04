//! The operator as a process: its lease, its endpoints, its log and its end.

use ottla_e2e::chart::{NAMESPACE, RELEASE};
use ottla_e2e::command::Command;
use ottla_e2e::manifest::name_of;
use ottla_e2e::prelude::*;

/// What one replica's webhook says about creating `topic`. The API server cannot be told which replica to ask.
fn review(pod: &Value, namespace: &str, topic: &Value) -> Value {
    let ip = pod["status"]["podIP"].as_str().unwrap();
    let selector = format!("kubernetes.io/service-name={RELEASE}-webhook");
    let slice = kubectl(&["get", "endpointslices", "-n", NAMESPACE, "-l", &selector]).items().remove(0);
    assert_mentions(&slice["endpoints"].to_string(), &[ip]);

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
    let headers = "Host: webhook\r\nConnection: close\r\nContent-Type: application/json";
    let post =
        format!("POST /topics HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.to_string().len());
    let address = format!("{ip}:{}", slice["ports"][0]["port"]);
    let output = Command::new("openssl").args(&["s_client", "-quiet", "-connect", &address]).input(post).run();
    let answer = output.stdout.split_once("\r\n\r\n").and_then(|(_, body)| serde_json::from_str::<Value>(body).ok());
    answer.unwrap_or_else(|| panic!("no review in: {}", output.text()))["response"].take()
}

#[test]
fn of_two_replicas_both_serve_the_webhook_and_only_the_leader_acts() {
    let cluster = Cluster::shared();
    let operator = Operator::installed();
    operator.upgrade(&["replicas=2"]);
    cluster.topic("before", json!({})).await_ready();

    let oversize = manifest::topic("oversize", json!({"partitions": 901}));
    for pod in &operator.pods() {
        let answer = eventually(&format!("{} refuses", name_of(pod)), PROMPTLY, || {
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
    let sample = Sample::write(&cluster, "logged", json!({}));
    sample.topic.edit(json!({"replicas": 4})).await_warning("InvalidSpec");

    for path in ["/healthz", "/readyz"] {
        kubectl(&[
            "get",
            "--raw",
            &format!("/api/v1/namespaces/{NAMESPACE}/pods/{}:8080/proxy{path}", operator.leader().name()),
        ])
        .ok();
    }
    let log = operator.log();
    assert_mentions(&log, &["/logged", "InvalidSpec"]);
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
