//! Access ends with its grant or its user, whatever was down or suspended at that moment.

use ottla_e2e::prelude::*;

/// Two users who may write: one about to be deleted, and one about to lose its grant.
struct Doomed([Sample; 2]);

impl Doomed {
    fn create(cluster: &Cluster, prefix: &str) -> Self {
        Self(["deleted", "ungranted"].map(|fate| Sample::write(cluster, &format!("{prefix}-{fate}"), json!({}))))
    }

    fn revoke(&self) {
        let [deleted, ungranted] = &self.0;
        deleted.user.start_deleting();
        ungranted.topic.edit(json!({"access": null}));
    }

    fn await_denied(&self) {
        self.0[0].user.within(STARTUP).await_gone();
        for sample in &self.0 {
            sample.client.await_denied(sample.topic.name());
        }
    }
}

#[test]
fn access_ends_though_the_operator_was_down() {
    let cluster = Cluster::shared();
    let doomed = Doomed::create(&cluster, "unattended");
    let operator = Operator::installed();
    operator.stop();
    doomed.revoke();
    operator.start();
    doomed.await_denied();
}

#[test]
fn access_ends_though_kafka_was_down() {
    let cluster = Cluster::single("outage");
    let doomed = Doomed::create(&cluster, "outage");
    cluster.resource.edit(json!({"suspend": true})).await_suspended();
    cluster.namespace.object("statefulset", "main-broker").kubectl("scale").args(&["--replicas", "0"]).ok();
    cluster.await_no_pods();

    doomed.revoke();
    cluster.topic("meanwhile", json!({})).await_waiting("KafkaUnavailable");
    assert!(doomed.0[0].user.find().is_some(), "the user went before its ACLs did");
    cluster.resource.edit(json!({"suspend": false})).await_ready();
    doomed.await_denied();
    cluster.namespace.object("kafkatopic", "meanwhile").await_ready();
}

#[test]
fn access_ends_though_the_deleted_user_or_the_granting_topic_is_suspended() {
    let cluster = Cluster::shared();
    let doomed = Doomed::create(&cluster, "suspended");
    for object in [&doomed.0[0].user, &doomed.0[1].topic] {
        object.edit(json!({"suspend": true})).await_suspended();
    }
    doomed.revoke();
    doomed.await_denied();
}
