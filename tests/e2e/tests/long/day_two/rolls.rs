//! Nodes restart one at a time, whatever else happens meanwhile.

use std::fs;
use std::io::Write;

use ottla_e2e::command::Command;
use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

use super::restarts::Restarts;
use super::*;

#[test]
fn a_requested_roll_ends_with_the_active_controller_and_restores_leaders() {
    let cluster = Cluster::start("roll", json!({}));
    let ledger = Ledger::open(&cluster);
    cluster.topic("single", json!({"partitions": 3, "replicas": 1})).await_ready();
    cluster.topic("tight", json!({"partitions": 3, "config": {"min.insync.replicas": 3}})).await_ready();
    let admin = cluster.admin();
    let leader = admin.java.quorum().1;
    assert_eq!(active_controller(&cluster), leader);

    let restarts = Restarts::watch(&cluster);
    let first = ask_for_restart(&cluster, "1");
    await_message(&cluster, &[&format!("restarting main-broker-{first}"), "a request by annotation", "waiting for"]);
    await_settled(&cluster);

    restarts.assert_one_at_a_time(&[0, 1, 2]);
    assert_eq!(restarts.order().last(), Some(&leader));
    let warning = cluster.resource.await_warning("NoSlack");
    assert_mentions(&warning, &["single", "tight"]);
    assert!(!warning.contains(NAME), "{warning}");
    eventually("every partition has its preferred leader", seconds(5), || {
        let partitions = admin.partitions(NAME);
        ensure(partitions.iter().all(|partition| partition.leader == partition.replicas[0]), partitions)
    });

    cluster.resource.patching(json!({"metadata": {"annotations": null}})).ok();
    throughout("removing the request restarts nothing", seconds(3), || same(restarts.order().len(), 3));
    let report = ledger.close();
    assert!(report.assert_intact().leaderless.is_empty(), "{report}");
}

#[test]
fn a_bad_change_fails_one_pod_and_its_revert_heals_that_one() {
    let cluster = Cluster::start("bad", json!({}));
    let ledger = Ledger::open(&cluster);
    let changes = [
        (json!({"image": "apache/kafka:missing"}), json!({"image": null}), "apache/kafka:missing"),
        (
            json!({"config": {"queued.max.requests": "many"}}),
            json!({"config": {"queued.max.requests": null}}),
            "queued.max.requests",
        ),
        (
            json!({"brokers": {"jvmOptions": ["-XX:+NoSuchFlag"]}}),
            json!({"brokers": {"jvmOptions": null}}),
            "NoSuchFlag",
        ),
    ];
    for (change, revert, cause) in changes {
        let restarts = Restarts::watch(&cluster);
        assert_mentions(&cluster.resource.edit(change).await_stalled("NodeFailed"), &["main-broker-", cause]);
        throughout("no second pod restarts", seconds(4), || same(restarts.order().len(), 1));
        assert_eq!(Object::condition(&cluster.resource.get(), "Available")["status"], "True");

        cluster.resource.edit(revert).await_ready();
        restarts.assert_one_at_a_time(&[restarts.order()[0]; 2]);
    }
    ledger.close().assert_intact();
}

#[test]
fn draining_two_hosts_takes_down_one_node_until_it_is_in_sync_again() {
    let cluster = Cluster::start("drain", json!({}));
    let ledger = Ledger::open(&cluster);
    let restarts = Restarts::watch(&cluster);
    let hosts = [1, 2].map(|node| faults::host_of(&cluster.pod(node)));
    let drain = |host: &str| {
        let ours = format!(
            "statefulset.kubernetes.io/pod-name,controller-revision-hash={}",
            cluster.pod(0).text("/metadata/labels/controller-revision-hash")
        );
        kubectl(&["drain", host, "--pod-selector", &ours, "--delete-emptydir-data", "--timeout=8s"]).run()
    };
    let evict = |node: i32| {
        let path = format!("/api/v1/namespaces/{}/pods/main-broker-{node}/eviction", cluster.namespace.name());
        let eviction =
            json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": format!("main-broker-{node}")}});
        kubectl(&["create", "--raw", &path, "-f", "-"]).input(eviction).run()
    };
    cluster.namespace.object("pdb", "main").await_field("/status/disruptionsAllowed", 1);

    let cordoned = faults::cordon(&[&hosts[0], &hosts[1]]);
    let drained = std::thread::scope(|scope| {
        hosts.each_ref().map(|host| scope.spawn(|| drain(host))).map(|it| it.join().unwrap())
    });
    let [first] = restarts.order()[..] else { panic!("the drains evicted {:?}", restarts.order()) };
    let second = 3 - first;
    assert_mentions(&drained[second as usize - 1].text(), &["disruption budget"]);

    // It comes back and its pod is ready, but it cannot catch up.
    let slow = faults::stop_replication(&hosts[first as usize - 1]);
    drop(cordoned);
    await_pod_ready(&cluster, first);
    throughout("a second eviction is refused", seconds(8), || mentions(&evict(second).text(), &["disruption budget"]));

    drop(slow);
    eventually("it is allowed once the first is in sync", STARTUP, || evict(second).result());
    eventually("the second pod is deleted", PROMPTLY, || same(restarts.order().len(), 2));
    await_pod_ready(&cluster, second);
    await_settled(&cluster);
    restarts.assert_one_at_a_time(&[1, 2]);
    ledger.close().assert_intact();
}

#[test]
fn no_probe_and_no_roll_kills_a_broker_that_is_recovering_its_logs() {
    let cluster = Cluster::start("recovery", json!({}));
    let ledger = Ledger::open(&cluster);
    let slow = (active_controller(&cluster) + 1) % 3;
    let checkpoint = cluster.volume(slow).path.join("log/recovery-point-offset-checkpoint");

    // Kafka reads this file as it starts on its logs, and a pipe in its place holds it there.
    let cordoned = faults::cordon(&[&faults::host_of(&cluster.pod(slow))]);
    cluster.pod(slow).delete();
    let aside = checkpoint.with_file_name("../checkpoint");
    fs::rename(&checkpoint, &aside).unwrap();
    Command::new("mkfifo").args(&["-m", "666", checkpoint.to_str().unwrap()]).ok();
    drop(cordoned);
    cluster.pod(slow).await_field("/status/containerStatuses/0/started", true);

    let restarts = Restarts::watch(&cluster);
    ask_for_restart(&cluster, "1");
    await_message(&cluster, &[&format!("waiting for main-broker-{slow}: it is starting")]);
    // Longer than the operator waits for a node that hangs.
    throughout("no pod is deleted", seconds(105), || same(restarts.order().len(), 0));
    assert_eq!(cluster.pod(slow).field("/status/containerStatuses/0/restartCount"), 0);

    let mut pipe = fs::OpenOptions::new().write(true).open(&checkpoint).unwrap();
    fs::rename(&aside, &checkpoint).unwrap();
    pipe.write_all(&fs::read(&checkpoint).unwrap()).unwrap();
    drop(pipe);
    await_settled(&cluster);
    restarts.assert_one_at_a_time(&[0, 1, 2]);
    ledger.close().assert_intact();
}
