//! Clusters that are set up differently.

use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

#[test]
fn another_cluster_domain_and_an_arbitrary_uid_work() {
    // Another domain gives every cluster new certificates, and so a roll.
    Cluster::discard_shared();
    let operator = Operator::installed();
    operator.upgrade(&["clusterDomain=corp.test"]);
    let context = json!({"runAsUser": 1_000_680_000, "fsGroup": 1_000_680_000});
    let cluster = Cluster::start("platform", json!({"brokers": {"replicas": 1, "pod": {"securityContext": context}}}));
    let ledger = Ledger::open(&cluster);

    assert_mentions(&cluster.namespace.kubectl(&["exec", "main-broker-0", "--", "id"]).ok(), &["uid=1000680000"]);
    let qualified = format!("main-bootstrap.{}.svc.corp.test:9093", cluster.namespace.name());
    let client = cluster.client(NAME).with("bootstrap.servers", &qualified);
    assert!(!client.records(NAME, NAME).expect("reading through the qualified name").is_empty());
    ledger.close().assert_intact();
}
