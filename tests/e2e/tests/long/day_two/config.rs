//! Settings change live where Kafka allows that, and otherwise restart the nodes that have them.

use ottla_e2e::manifest::elements;
use ottla_e2e::prelude::*;

use super::restarts::Restarts;
use super::*;

#[test]
fn what_kafka_can_change_live_restarts_nothing() {
    let cluster = Cluster::start("live", json!({"config": {"log.retention.ms": 86_400_000, "num.io.threads": 6}}));
    let ledger = Ledger::open(&cluster);
    let (restarts, admin) = (Restarts::watch(&cluster), cluster.admin());
    let expect = |key: &str, value: &str| (0..3).for_each(|broker| await_setting(&admin, broker, key, value));
    let change = |spec: Value, key: &str, value: &str| {
        cluster.resource.edit(spec).await_ready();
        expect(key, value);
    };

    expect("min.insync.replicas", "2");
    change(json!({"config": {"min.insync.replicas": 1}}), "min.insync.replicas", "1");
    change(json!({"config": {"min.insync.replicas": 3}}), "min.insync.replicas", "3");
    change(json!({"config": {"min.insync.replicas": null}}), "min.insync.replicas", "2");

    change(json!({"config": {"message.max.bytes": 2_000_000}}), "message.max.bytes", "2000000");
    change(json!({"brokers": {"config": {"message.max.bytes": 3_000_000}}}), "message.max.bytes", "3000000");
    change(json!({"brokers": {"config": null}}), "message.max.bytes", "2000000");
    change(json!({"config": {"message.max.bytes": null}}), "message.max.bytes", "1048588");

    // The pods started with these two, so removing an override would not do.
    change(json!({"config": {"num.io.threads": 10}}), "num.io.threads", "10");
    change(json!({"config": {"num.io.threads": null, "log.retention.ms": null}}), "num.io.threads", "8");
    expect("log.retention.ms", "604800000");

    let refused = json!({"config": {"log.segment.bytes": "large", "compression.type": "lz4"}});
    let message = cluster.resource.edit(refused).await_stalled("RejectedByKafka");
    assert_mentions(&message, &["spec.config[log.segment.bytes]", "large"]);
    expect("compression.type", "lz4");
    let template = cluster.namespace.object("statefulset", "main-broker").field("/spec/template").to_string();
    assert!(!template.contains("large"), "a pod that restarted now would get the refused value");
    cluster.resource.edit(json!({"config": {"log.segment.bytes": null}})).await_ready();

    for (entity, drift) in
        [(&["--entity-default"][..], "compression.type=gzip"), (&["--entity-name", "1"], "message.max.bytes=1234567")]
    {
        admin
            .java
            .tool("ConfigCommand", &["--alter", "--entity-type", "brokers", "--add-config", drift])
            .args(entity)
            .ok();
    }
    expect("compression.type", "lz4");
    expect("message.max.bytes", "1048588");

    restarts.assert_one_at_a_time(&[]);
    ledger.close().assert_intact();
}

#[test]
fn jvm_options_and_every_field_of_pod_reach_the_node() {
    let cluster = Cluster::single("pod");
    let ledger = Ledger::open(&cluster);
    let host = faults::host_of(&cluster.pod(0));
    let on_host = json!({"key": "kubernetes.io/hostname", "operator": "In", "values": [host]});
    let as_given = json!({
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [on_host]}]}}},
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "topologySpreadConstraints": [{"maxSkew": 2, "topologyKey": "kubernetes.io/os", "whenUnsatisfiable": "ScheduleAnyway"}],
        "priorityClassName": "system-cluster-critical",
        "imagePullSecrets": [{"name": "registry"}],
        "terminationGracePeriodSeconds": 45,
    });
    let toleration = json!({"key": "dedicated", "operator": "Exists"});
    let mount = json!({"name": "plugins", "mountPath": "/plugins"});
    let added = json!({
        "labels": {"team": "chess"},
        "annotations": {"example.com/owner": "chess"},
        "tolerations": [toleration],
        "securityContext": {"runAsGroup": 4321},
        "env": [{"name": "GREETING", "value": "hello"}],
        "volumes": [{"name": "plugins", "emptyDir": {"sizeLimit": "1024Ki"}}],
        "volumeMounts": [mount],
        "initContainers": [{"name": "fetch", "image": "apache/kafka:4.4.0", "command": ["sh", "-c", "echo fetched >/plugins/file"], "volumeMounts": [mount]}],
    });
    let odd_option = "-Dodd=a b $(GREETING) $HOME `id` \"";
    let pod = manifest::merged(as_given.clone(), added);
    cluster.resource.edit(json!({"brokers": {"pod": pod, "jvmOptions": [odd_option, "-Xmx300m"]}})).await_ready();

    let pod = cluster.pod(0).get();
    for (field, value) in as_given.as_object().unwrap() {
        assert_eq!(&pod["spec"][field], value, "{field}");
    }
    assert!(elements(&pod["spec"]["tolerations"]).contains(&toleration), "{pod}");
    assert_eq!(
        (&pod["metadata"]["labels"]["team"], &pod["metadata"]["annotations"]["example.com/owner"]),
        (&json!("chess"), &json!("chess"))
    );
    let script = "cat /plugins/file /proc/1/environ /proc/1/cmdline; id";
    let seen = cluster.namespace.kubectl(&["exec", "main-broker-0", "-c", "kafka", "--", "sh", "-c", script]).ok();
    assert_mentions(&seen, &["fetched", "GREETING=hello", &format!("\0{odd_option}\0-Xmx300m\0"), "gid=4321"]);

    // Kubernetes refuses this template, which must cost no pod.
    let uid = cluster.pod(0).uid();
    let message = cluster
        .resource
        .edit(json!({"brokers": {"pod": {"labels": {"team": "no spaces"}}}}))
        .await_stalled("InvalidSpec");
    assert_mentions(&message, &["no spaces"]);
    cluster.resource.edit(json!({"brokers": {"pod": {"labels": {"team": "chess"}}}})).await_ready();
    assert_eq!(cluster.pod(0).uid(), uid);
    ledger.await_progress();
    ledger.close().assert_intact();
}
