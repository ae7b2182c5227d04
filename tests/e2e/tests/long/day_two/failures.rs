//! Lost disks, and a platform that is down.

use std::fs;

use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

use super::restarts::Restarts;
use super::*;

/// As an administrator replaces a dead disk.
#[track_caller]
fn replace_disk(cluster: &Cluster, node: i32) {
    cluster.claim(node).start_deleting();
    cluster.pod(node).delete();
}

/// Waits until the quorum's voters are these nodes, each with the disk that it has now.
#[track_caller]
fn await_voters(cluster: &Cluster, nodes: &[i32]) {
    nodes.iter().for_each(|node| await_pod_ready(cluster, *node));
    await_settled(cluster);
    let status = cluster.admin().java.tool("MetadataQuorumCommand", &["describe", "--status"]).ok();
    let voters = status.lines().find(|line| line.starts_with("CurrentVoters:")).expect("the voters are listed");
    assert_eq!(voters.matches("directoryId").count(), nodes.len(), "{voters}");
    for node in nodes {
        let meta = fs::read_to_string(cluster.volume(*node).path.join("log/meta.properties")).unwrap();
        let directory = meta.lines().find_map(|line| line.strip_prefix("directory.id=")).unwrap();
        assert_mentions(voters, &[directory]);
    }
}

#[test]
fn a_voter_that_loses_its_disk_rejoins_and_a_lost_majority_starts_no_new_quorum() {
    let cluster = Cluster::start("disks", json!({}));
    let ledger = Ledger::open(&cluster);
    let (admin, id) = (cluster.admin(), cluster.resource.text("/status/clusterId"));

    // Node 0 started the quorum, and must not do so again.
    replace_disk(&cluster, 0);
    await_voters(&cluster, &[0, 1, 2]);
    admin.await_shape(NAME, 6, 3);

    // This disk is emptied behind a claim that stays.
    let cordoned = faults::cordon(&[&faults::host_of(&cluster.pod(1))]);
    cluster.pod(1).delete();
    fs::remove_dir_all(cluster.volume(1).path.join("log")).unwrap();
    drop(cordoned);
    await_voters(&cluster, &[0, 1, 2]);
    admin.await_shape(NAME, 6, 3);
    ledger.close().assert_intact();

    [0, 1].into_iter().for_each(|node| cluster.claim(node).start_deleting());
    cluster.namespace.kubectl(&["delete", "pod", "main-broker-0", "main-broker-1", "--grace-period=1"]).ok();
    assert_mentions(&cluster.resource.await_stalled("QuorumLost"), &["only 1 of the quorum's 3 voters"]);
    for node in [0, 1] {
        eventually("it has formatted its new disk, and not as a voter's", STARTUP, || {
            mentions(
                &cluster.namespace.kubectl(&["logs", cluster.pod(node).name()]).run().text(),
                &["metadata directory"],
            )
        });
    }
    throughout("there is no quorum", seconds(15), || {
        let resource = cluster.resource.get();
        same(Object::reason(&resource), Some("QuorumLost"))?;
        same(&Object::condition(&resource, "Available")["status"], "False")?;
        same(&resource["status"]["clusterId"], &json!(id))
    });
}

#[test]
fn nodes_that_start_while_dns_is_down_recover_unaided() {
    let cluster = Cluster::start("dns", json!({}));
    let ledger = Ledger::open(&cluster);

    let outage = faults::stop_dns();
    cluster.namespace.kubectl(&["delete", "pods", "--all", "--grace-period=5"]).ok();
    (0..3).for_each(|node| cluster.pod(node).await_field("/status/containerStatuses/0/started", true));
    cluster.resource.await_waiting("QuorumUnavailable");
    let restarts = Restarts::watch(&cluster);
    throughout("it is not ready", seconds(20), || {
        same(Object::reason(&cluster.resource.get()), Some("QuorumUnavailable"))
    });

    drop(outage);
    await_settled(&cluster);
    assert_eq!(restarts.order(), Vec::<i32>::new());
    assert_nothing_lost(ledger);
}
