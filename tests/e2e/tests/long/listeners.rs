//! Changing the listeners of a cluster that is in use.

use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

#[test]
fn adding_a_listener_rolls_the_brokers_and_loses_nothing() {
    let cluster = Cluster::start("listener", json!({}));
    let rule = json!({"resource": {"type": "topic", "name": NAME}, "operations": ["Write"]});
    let user =
        cluster.user("newcomer", manifest::merged(manifest::scram(), json!({"authorization": {"acls": [rule]}})));
    user.await_waiting("ClusterNotReady");
    let ledger = Ledger::open(&cluster);

    cluster.resource.edit(json!({"listeners": [{"name": "tls", "port": 9093}, manifest::scram_listener()]}));
    // The user is Ready only once every broker serves its listener, so these reach every leader.
    let client = Client::of_user(&user.within(seconds(180)));
    assert_eq!(client.produce(NAME, &["a", "b", "c", "d", "e", "f", "g", "h"]), Ok(()));
    cluster.resource.await_ready();
    ledger.await_progress();
    ledger.close().assert_intact();
}
