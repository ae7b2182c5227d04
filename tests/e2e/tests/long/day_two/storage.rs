//! Claims: their size, their class, and what becomes of them.

use ottla_e2e::prelude::*;

use super::restarts::Restarts;
use super::*;

const CAPACITY: &str = "/status/capacity/storage";

#[test]
fn claims_grow_and_a_new_broker_gets_the_new_size_and_class_with_no_restart() {
    let cluster = Cluster::start("grow", json!({}));
    let ledger = Ledger::open(&cluster);
    let restarts = Restarts::watch(&cluster);

    let storage = json!({"size": "2Gi", "storageClassName": "fixed"});
    cluster.resource.edit(json!({"brokers": {"replicas": 4, "storage": storage}})).await_ready();
    for (node, class) in [(0, "standard"), (1, "standard"), (2, "standard"), (3, "fixed")] {
        let claim = cluster.claim(node);
        assert_eq!([claim.text(CAPACITY), claim.text("/spec/storageClassName")], ["2Gi", class]);
    }
    let admin = cluster.admin();
    assert_eq!((admin.brokers(), admin.java.quorum().0), (vec![0, 1, 2, 3], vec![0, 1, 2]));
    assert_eq!(cluster.resource.field("/status/partitions/limit"), 1600);

    let shrink = json!({"brokers": {"storage": {"size": "1Gi"}}});
    assert_mentions(&cluster.resource.edit(shrink).await_stalled("InvalidSpec"), &["spec.brokers.storage.size", "2Gi"]);

    // One claim cannot grow, which holds up neither the others nor another edit.
    let edit = json!({"brokers": {"storage": {"size": "3Gi"}}, "config": {"message.max.bytes": 2_000_000}});
    let message = cluster.resource.edit(edit).await_stalled("StorageNotExpandable");
    assert_mentions(&message, &["spec.brokers.storage.size", "data-main-broker-3"]);
    (0..3).for_each(|node| cluster.claim(node).await_field(CAPACITY, "3Gi"));
    await_setting(&admin, 3, "message.max.bytes", "2000000");

    restarts.assert_one_at_a_time(&[]);
    ledger.close().assert_intact();
}

#[test]
fn a_disk_whose_claim_was_lost_is_recovered_by_its_cluster_id_and_delete_removes_claims() {
    let one_broker = json!({"brokers": {"replicas": 1}});
    let cluster = Cluster::single("recover");
    let sample = Sample::write(&cluster, "orders", json!({}));
    let (id, volume, claim) = (cluster.resource.text("/status/clusterId"), cluster.volume(0), cluster.claim(0));

    // The policy can be taken back.
    let policy = |policy: &str| json!({"brokers": {"storage": {"deletionPolicy": policy}}});
    cluster.resource.edit(policy("Delete")).await_ready();
    cluster.resource.edit(policy("Retain")).await_ready();
    cluster.resource.delete();
    cluster.await_no_pods();
    assert_eq!(claim.field("/metadata/deletionTimestamp"), Value::Null);

    claim.delete();
    let name = volume.resource.name();
    volume.resource.edit(json!({"claimRef": null}));
    let spec =
        json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}, "volumeName": name});
    cluster.namespace.apply(
        &json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": claim.name()}, "spec": spec}),
    );
    let before = volume.fingerprint();
    assert_mentions(&cluster.apply(one_broker).await_stalled("Conflict"), &[claim.name(), "label"]);

    claim.kubectl("label").args(&["app.kubernetes.io/managed-by=ottla", "kafka.ottla.dev/cluster=main"]).ok();
    assert_mentions(&cluster.resource.await_stalled("NodeFailed"), &[&id, "spec.clusterId"]);
    assert_eq!(volume.fingerprint(), before);

    cluster.resource.edit(json!({"clusterId": id})).await_ready();
    assert_eq!(cluster.resource.text("/status/clusterId"), id);
    sample.await_ready();
    sample.assert_intact();

    cluster.resource.edit(policy("Delete")).await_ready().delete();
    claim.within(STARTUP).await_gone();
    cluster.namespace.object("secret", "main-cluster-ca").get();
}
