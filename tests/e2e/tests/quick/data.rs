//! Data outlives the resources that describe it.

use std::fs;

use ottla_e2e::Volume;
use ottla_e2e::prelude::*;

fn delete_keeping_volumes(cluster: &Cluster) {
    cluster.resource.delete();
    cluster.await_no_pods();
}

#[test]
fn no_topic_is_deleted_because_its_resource_vanished_while_the_operator_was_stopped() {
    let cluster = Cluster::shared();
    let samples = [("vanished-kept", "Retain"), ("vanished-doomed", "Delete")]
        .map(|(name, policy)| Sample::write(&cluster, name, json!({"deletionPolicy": policy})));
    let operator = Operator::installed();
    operator.stop();
    for sample in &samples {
        sample.topic.remove_finalizers();
        sample.topic.delete();
    }

    operator.start();
    cluster.topic("witness", json!({"partitions": 1})).await_ready();
    cluster.await_partitions_used(7);
    cluster.resource.within(PROMPTLY).await_field("/status/partitions/unmanaged", 6);
    let admin = cluster.admin();
    for sample in &samples {
        sample.assert_intact_for(&admin.client);
    }
}

#[test]
fn a_cluster_applied_again_over_its_volumes_is_the_same_cluster() {
    let cluster = Cluster::start("again", json!({}));
    let sample = Sample::write(&cluster, "orders", json!({"deletionPolicy": "Delete"}));
    let id = cluster.admin().cluster_id();

    delete_keeping_volumes(&cluster);
    sample.topic.await_waiting("ClusterNotFound");
    // With the cluster gone, the finalizers let go and delete nothing.
    sample.topic.delete();
    sample.user.delete();

    cluster.apply(json!({}));
    sample.apply_again(&cluster);
    assert_eq!(cluster.resource.await_ready().text("/status/clusterId"), id);
    let admin = cluster.admin();
    assert_eq!((admin.cluster_id(), admin.java.quorum().0), (id, vec![0, 1, 2]));
    sample.await_ready();
    sample.assert_intact();
}

#[test]
fn a_claim_of_another_cluster_stalls_it_and_no_disk_is_touched() {
    let [cluster, stranger] = ["mixed", "stranger"].map(Cluster::single);
    let ids = [&cluster, &stranger].map(|cluster| cluster.resource.text("/status/clusterId"));
    let volumes = [cluster.volume(0), stranger.volume(0)];
    delete_keeping_volumes(&cluster);
    delete_keeping_volumes(&stranger);
    let before = volumes.each_ref().map(Volume::fingerprint);

    let claim = manifest::merged(stranger.claim(0).backup(), json!({"metadata": {"name": "data-main-broker-1"}}));
    stranger.claim(0).delete();
    volumes[1].resource.edit(json!({"claimRef": null}));
    cluster.namespace.creating([claim]).ok();
    cluster.apply(json!({"brokers": {"replicas": 2}}));

    let message = cluster.resource.await_that("is stalled", |resource| {
        let stalled = Object::condition(resource, "Stalled");
        same(&stalled["status"], "True").map(|()| stalled["message"].to_string())
    });
    assert_mentions(&message, &[&ids[0], &ids[1], "data-main-broker-1"]);
    throughout("no node starts", seconds(3), || same(cluster.pod_uids().len(), 0));
    assert_eq!(volumes.each_ref().map(Volume::fingerprint), before);
}

#[test]
fn without_its_claims_a_cluster_starts_anew_and_leaves_the_old_disk_alone() {
    let one_broker = json!({"brokers": {"replicas": 1}});
    let cluster = Cluster::single("anew");
    cluster.admin().create_topic("old", 1, 1, &[]);
    let (old_id, old_volume) = (cluster.admin().cluster_id(), cluster.volume(0));

    cluster.resource.delete();
    cluster.claim(0).start_deleting();
    cluster.apply(one_broker.clone()).await_ready();
    let admin = cluster.admin();
    assert_ne!(admin.cluster_id(), old_id);
    assert_eq!(cluster.resource.text("/status/clusterId"), admin.cluster_id());
    assert_eq!(admin.topic_names(), Vec::<String>::new());
    Sample::write(&cluster, "new", json!({}));

    // The claim now names the new cluster, and the disk behind it holds the old one.
    delete_keeping_volumes(&cluster);
    let volume = cluster.volume(0);
    fs::remove_dir_all(&volume.path).unwrap();
    fs::rename(&old_volume.path, &volume.path).unwrap();
    let before = volume.fingerprint();
    cluster.apply(one_broker);
    cluster.pod(0).await_that("has failed to start", |pod| {
        ensure(pod["status"]["containerStatuses"][0]["restartCount"].as_u64() > Some(0), &pod["status"])
    });
    cluster.resource.await_that("names the node that is down", |resource| {
        let ready = Object::condition(resource, "Ready");
        ensure(ready["status"] == "False" && ready["message"].to_string().contains("main-broker-0"), ready)
    });
    assert_eq!(volume.fingerprint(), before);
}

#[test]
fn resources_restored_without_their_status_adopt_what_kafka_has() {
    let cluster = Cluster::single("restore");
    let sample = Sample::write(&cluster, "orders", json!({"deletionPolicy": "Delete", "config": {"retention.ms": -1}}));
    let secret = cluster.namespace.object("secret", "orders");
    let (credentials, acls) = (secret.secret_data(), cluster.admin().java.acls());
    let objects = [&secret, &sample.user, &sample.topic, &cluster.resource];
    let backups = objects.map(Object::backup);

    let operator = Operator::installed();
    operator.stop();
    for object in objects {
        object.remove_finalizers();
        object.delete();
    }
    cluster.await_no_pods();
    cluster.namespace.creating(backups).ok();
    operator.start();

    cluster.resource.await_ready();
    sample.await_ready();
    sample.assert_intact();
    assert!(secret.secret_data() == credentials, "the user's credentials changed");
    let admin = cluster.admin();
    assert_eq!(admin.java.acls(), acls);
    admin.await_overrides("orders", &[("retention.ms", "-1")]);
}

#[test]
fn a_deleted_namespace_is_gone_within_two_minutes() {
    let cluster = Cluster::start("doomed", json!({}));
    Sample::write(&cluster, "orders", json!({"deletionPolicy": "Delete"}));

    Object::global("namespace", cluster.namespace.name()).within(seconds(120)).delete();
}
