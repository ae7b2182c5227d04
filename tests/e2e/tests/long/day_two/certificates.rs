//! Renewal, replacement of a CA, and expiry.

use std::time::Instant;

use ottla_e2e::command::Command;
use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

use super::restarts::Restarts;
use super::*;

const CERTIFICATE: &str = "-----BEGIN CERTIFICATE-----";

/// The certificate in PEM that a port of a broker presents, by OpenSSL.
#[track_caller]
fn served(cluster: &Cluster, broker: u64, port: u16) -> String {
    let address = cluster.internal_address(broker).replace(":9091", &format!(":{port}"));
    let text = Command::new("openssl").args(&["s_client", "-connect", &address]).deadline(seconds(10)).run().stdout;
    let body = text.split_once(CERTIFICATE).and_then(|(_, rest)| rest.split_once("-----END"));
    body.unwrap_or_else(|| panic!("{address} presents no certificate: {text}")).0.trim().into()
}

#[track_caller]
fn entry(cluster: &Cluster, secret: &str, key: &str) -> String {
    cluster.namespace.object("secret", secret).secret_data()[key].clone()
}

#[track_caller]
fn await_new_entry(cluster: &Cluster, secret: &str, key: &str, old: &str) {
    eventually(&format!("{key} of {secret} has changed"), ROLL, || {
        ensure(entry(cluster, secret, key) != old, "it has not")
    });
}

#[track_caller]
fn await_trusted(cluster: &Cluster, secret: &str, key: &str, count: usize) {
    eventually(&format!("{secret} trusts {count} CAs"), ROLL, || {
        same(entry(cluster, secret, key).matches(CERTIFICATE).count(), count)
    });
}

#[test]
fn short_lived_certificates_are_all_renewed_under_load() {
    // Equal lifetimes fall due together, and so cost one roll.
    let durations = json!({"nodeDuration": "200s", "userDuration": "200s", "caDuration": "200s"});
    let started = Instant::now();
    let cluster = Cluster::start("renew", json!({"certificates": durations}));
    let mut ledger = Ledger::open(&cluster);
    let restarts = Restarts::watch(&cluster);
    let before = [9091, 9093].map(|port| served(&cluster, 0, port));
    let [user, ca] = ["user.crt", "ca.crt"].map(|key| entry(&cluster, NAME, key));

    await_new_entry(&cluster, NAME, "user.crt", &user);
    await_new_entry(&cluster, NAME, "ca.crt", &ca);
    ledger.reconnect();
    await_settled(&cluster);
    assert!(started.elapsed() < seconds(200), "the renewals ended after the first certificates had expired");
    restarts.assert_one_at_a_time(&[0, 1, 2]);
    for broker in 0..3 {
        assert_ne!(served(&cluster, broker, 9091), before[0]);
        assert_ne!(served(&cluster, broker, 9093), before[1]);
    }
    let report = ledger.close();
    let refused = report.assert_intact().client_errors.iter().find(|error| error.contains("certificate"));
    assert_eq!(refused, None);
}

#[test]
fn an_operator_that_was_down_past_the_expiry_recovers_the_cluster() {
    let cluster = Cluster::start("expiry", json!({"certificates": {"nodeDuration": "100s"}}));
    let ledger = Ledger::open(&cluster);
    let (operator, client) = (Operator::installed(), cluster.client(NAME));
    operator.stop();
    let restarts = Restarts::watch(&cluster);

    eventually("the brokers' certificates have expired", ROLL, || {
        let pem = format!("{CERTIFICATE}\n{}\n-----END CERTIFICATE-----\n", served(&cluster, 0, 9091));
        mentions(
            &Command::new("openssl").args(&["x509", "-noout", "-checkend", "0"]).input(pem).run().text(),
            &["will expire"],
        )
    });
    assert_mentions(&client.await_refused(), &["certificate"]);

    operator.start();
    eventually("every node is replaced", STARTUP, || same(restarts.sorted(), [0, 1, 2]));
    (0..3).for_each(|node| await_pod_ready(&cluster, node));
    await_settled(&cluster);
    // No further renewal is to fall into the audit.
    cluster.resource.edit(json!({"suspend": true}));
    assert_nothing_lost(ledger);
}

#[test]
fn the_clients_ca_is_replaced_and_listeners_reload_with_no_restart() {
    let listeners = json!([{"name": "tls", "port": 9093}, {"name": "scram", "port": 9094, "authentication": {"type": "scram-sha-512"}}]);
    let cluster = Cluster::start("clients-ca", json!({"listeners": listeners}));
    let mut ledger = Ledger::open(&cluster);
    let restarts = Restarts::watch(&cluster);
    let (old_client, old_certificate) = (cluster.client(NAME), entry(&cluster, NAME, "user.crt"));

    let old_listener = entry(&cluster, "main-listeners", "tls.pem");
    cluster.namespace.object("secret", "main-listeners").delete();
    cluster.namespace.object("secret", "main-listeners").await_that("is back", |_| Ok(()));
    await_new_entry(&cluster, "main-listeners", "tls.pem", &old_listener);
    let renewed = entry(&cluster, "main-listeners", "tls.pem");
    for (broker, port) in [(0, 9093), (1, 9093), (2, 9093), (0, 9094)] {
        eventually("the new certificate is served", PROMPTLY, || {
            ensure(renewed.contains(&served(&cluster, broker, port)), (broker, port))
        });
    }

    annotate(&cluster, "replace-clients-ca", "leak");
    await_status_warning(&cluster, &["kafka.ottla.dev/retire-clients-ca=leak"]);
    await_new_entry(&cluster, NAME, "user.crt", &old_certificate);
    assert!(old_client.records(NAME, NAME).is_ok(), "the old CA is trusted until the user says otherwise");
    ledger.reconnect();

    annotate(&cluster, "retire-clients-ca", "leak");
    await_trusted(&cluster, "main-listeners", "clients-ca.crt", 1);
    await_settled(&cluster);
    old_client.await_refused();

    restarts.assert_one_at_a_time(&[]);
    let report = ledger.close();
    assert!(report.assert_intact().client_errors.is_empty(), "{report}");
}

#[test]
fn a_lost_ca_is_not_replaced_until_the_user_accepts_that() {
    let cluster = Cluster::single("lost-ca");
    let ledger = Ledger::open(&cluster);
    let old_ca = entry(&cluster, NAME, "ca.crt");

    cluster.namespace.object("secret", "main-cluster-ca").delete();
    assert_mentions(&cluster.resource.await_stalled("AuthorityUnusable"), &["main-cluster-ca", "main-node"]);
    ledger.await_progress();
    let acknowledged = ledger.close().assert_intact().acknowledged;

    let uid = cluster.pod(0).uid();
    cluster.namespace.object("secret", "main-node").delete();
    await_new_entry(&cluster, NAME, "ca.crt", &old_ca);
    await_settled(&cluster);
    assert_ne!(cluster.pod(0).uid(), uid);
    assert_eq!(cluster.client(NAME).records(NAME, NAME).unwrap().len(), acknowledged);
}
