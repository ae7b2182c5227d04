//! More voters.

use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

use super::restarts::Restarts;
use super::*;

#[test]
fn one_broker_grows_to_three_voters_and_the_defaults_follow() {
    let cluster = Cluster::single("three");
    let ledger = Ledger::open(&cluster);
    let restarts = Restarts::watch(&cluster);

    cluster.resource.kubectl("scale").args(&["--replicas", "3"]).ok();
    await_settled(&cluster);
    assert_eq!(restarts.order(), [0]);
    let admin = cluster.admin();
    assert_eq!(admin.java.quorum().0, [0, 1, 2]);
    admin.await_shape("__consumer_offsets", 3, 3);
    for (key, value) in [("default.replication.factor", "3"), ("min.insync.replicas", "2")] {
        await_setting(&admin, 0, key, value);
    }
    admin.await_shape(NAME, 6, 1);
    ledger.await_progress();
    let report = ledger.close();
    assert!(report.assert_intact().reread < report.acknowledged / 4, "the group lost its offsets: {report}");
}
