//! Changes of replication factor that last long enough to be interrupted.

use ottla_e2e::ledger::NAME;
use ottla_e2e::prelude::*;

const CRAWL: u64 = 10 * 1024;
const RATE: &str = "follower.replication.throttled.rate";

/// Three brokers whose moves barely advance until the throttle is lifted.
fn throttled_cluster(purpose: &str) -> Cluster {
    // Kafka throttles between fetches, so one fetch must not hold a whole partition.
    let config = json!({"replica.fetch.max.bytes": 16384, "replica.fetch.response.max.bytes": 16384});
    Cluster::start(purpose, json!({"rebalance": {"throttle": CRAWL.to_string()}, "config": config}))
}

fn lift_throttle(cluster: &Cluster) {
    cluster.resource.edit(json!({"rebalance": {"throttle": "50Mi"}}));
}

/// Writes about 12 MB in small batches.
fn fill(admin: &Admin, topic: &str) {
    let texts = Vec::from_iter((0..1200).map(|index| format!("{index:x<5000}")));
    let client = admin.client.with("batch.size", "16384");
    assert_eq!(client.produce(topic, &Vec::from_iter(texts.iter().map(String::as_str))), Ok(()));
}

fn await_moves(admin: &Admin, topic: &str) -> Vec<String> {
    eventually(&format!("replicas of {topic} move"), PROMPTLY, || {
        let moves = Vec::from_iter(admin.java.reassignments().into_iter().filter(|line| line.starts_with(topic)));
        ensure(!moves.is_empty(), &moves).map(|()| moves)
    })
}

#[test]
fn a_factor_goes_from_1_to_3_to_2_under_load_though_the_operator_is_killed() {
    let cluster = throttled_cluster("moves");
    let admin = cluster.admin();
    let ledger = Ledger::open_with(&cluster, json!({"partitions": 30, "replicas": 1}));
    let topic = ledger.topic.within(STARTUP);
    let id = admin.java.topic_id(NAME);
    fill(&admin, NAME);

    topic.edit(json!({"replicas": 3})).await_waiting("MovingReplicas");
    assert!(await_moves(&admin, NAME).len() < 30, "every partition moves at once");
    assert!(topic.field("/status/moves/partitionsLeft").as_u64() > Some(20));
    assert!(admin.overrides(NAME).contains_key("follower.replication.throttled.replicas"));
    assert_eq!(admin.broker_config(0).get(RATE), Some(&CRAWL.to_string()));

    Operator::installed().kill();
    topic.await_waiting("MovingReplicas");
    // No follower is in sync yet, and the cluster's min ISR is 2.
    ledger.await_progress();
    lift_throttle(&cluster);
    topic.await_ready();
    admin.await_shape(NAME, 30, 3);
    ledger.await_progress();

    topic.edit(json!({"replicas": 2})).await_ready();
    admin.await_shape(NAME, 30, 2);
    assert_eq!(Vec::from_iter(admin.spread(NAME).into_values()), [20, 20, 20]);
    assert!(topic.field("/status/moves").is_null());
    admin.await_overrides(NAME, &[]);
    eventually("the rate is cleared", PROMPTLY, || same(admin.broker_config(0).remove(RATE), None));

    ledger.await_progress();
    let report = ledger.close();
    assert!(report.assert_intact().leaderless.is_empty(), "{report}");
    assert!(report.longest_stall < seconds(10), "{report}");
    assert_eq!(admin.java.topic_id(NAME), id);
}

#[test]
fn a_change_can_be_altered_or_reverted_midway_and_leaves_foreign_moves_alone() {
    let cluster = throttled_cluster("midway");
    let admin = cluster.admin();
    let ours = cluster.topic("ours", json!({"partitions": 3, "replicas": 1})).within(STARTUP);
    let theirs = cluster.topic("theirs", json!({"partitions": 1, "replicas": 1}));
    for topic in [&ours, &theirs] {
        fill(&admin, topic.await_ready().name());
    }
    let placement = admin.partitions("ours");
    let elsewhere = (admin.partitions("theirs")[0].leader + 1) % 3;
    admin.java.reassign("theirs", 0, &[elsewhere], CRAWL);
    let (foreign_moves, foreign_throttles) = (await_moves(&admin, "theirs"), admin.overrides("theirs"));
    let foreign_rates = admin.broker_overrides(elsewhere);
    assert!(!foreign_throttles.is_empty() && !foreign_rates.is_empty());

    ours.edit(json!({"replicas": 3})).await_waiting("MovingReplicas");
    await_moves(&admin, "ours");
    ours.edit(json!({"replicas": 2})).await_waiting("MovingReplicas");
    eventually("the moves aim at two replicas", PROMPTLY, || {
        same(Vec::from_iter(admin.partitions("ours").iter().map(|partition| partition.replicas.len())), [2, 2, 2])
    });
    ours.edit(json!({"replicas": 1})).await_ready();

    admin.await_shape("ours", 3, 1);
    assert_eq!(admin.partitions("ours"), placement);
    admin.await_overrides("ours", &[]);
    assert_eq!(admin.client.records("ours", "audit").unwrap().len(), 1200);
    assert_eq!(admin.java.reassignments(), foreign_moves);
    assert_eq!((admin.overrides("theirs"), admin.broker_overrides(elsewhere)), (foreign_throttles, foreign_rates));
    theirs.await_ready();
}
