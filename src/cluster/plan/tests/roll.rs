use super::*;
use crate::cluster::inputs::Inputs;

fn asked_to_restart(spec: serde_json::Value) -> World {
    let mut world = World::running(spec);
    world.annotate("restart", "1");
    world
}

fn fail_to_pull(world: &mut World, id: i32) {
    world.set_container(id, json!({"waiting": {"reason": "ImagePullBackOff"}}), false);
}

#[test]
fn each_node_restarts_once_with_evictions_shut_and_the_leader_last() {
    let mut world = asked_to_restart(json!({"brokers": {"replicas": 4}}));
    world.quorum().leader = NodeId(0);
    for expected in [3, 1, 2, 0] {
        let plan = world.pass();
        assert_eq!((plan.restarts(), plan.allows_eviction()), (vec![expected], false));
        world.children.pods.remove(&NodeId(expected));
        assert_eq!(world.pass().steps, []);
        world.start(expected);
    }
    let plan = world.pass();
    assert!(plan.findings.is_empty() && plan.allows_eviction(), "{:?}", plan.findings);
}

#[test]
fn no_pod_is_deleted_before_its_claim_is_in_the_status() {
    let mut world = asked_to_restart(json!({}));
    world.pass();
    world.cluster.status.as_mut().unwrap().restart = None;
    let plan = plan(&world);
    assert_eq!((plan.restarts(), plan.status.restart.map(|it| it.node)), (vec![], Some(0)));
}

#[test]
fn a_healthy_node_waits_for_whatever_is_wrong_or_unknown() {
    type Harm = fn(&mut World);
    let cases: [(Harm, &str); 8] = [
        (|world| world.set_topic("__consumer_offsets", &[0], &[0]), "more replicas of __consumer_offsets"),
        (|world| drop(world.children.pods.remove(&NodeId(1))), "main-broker-1: it has no pod"),
        (|world| drop(world.kafka.brokers.remove(&NodeId(1))), "main-broker-1: it does not answer"),
        (|world| world.view().metadata.brokers.get_mut(&NodeId(1)).unwrap().fenced = true, "it is fenced"),
        (|world| world.quorum().voters[1].last_caught_up -= 10_000, "not keeping up"),
        (|world| world.kafka.quorum = None, "no leader"),
        (|world| world.children.evicted = [NodeId(1)].into(), "being evicted"),
        (|world| world.set_topic("orders", &[0, 1, 2], &[0, 2]), "below min ISR: orders-0"),
    ];
    for (harm, phrase) in cases {
        let mut world = asked_to_restart(json!({}));
        world.pass();
        world.start(1);
        harm(&mut world);
        let plan = world.pass();
        assert_eq!(plan.restarts(), [0; 0], "{phrase}");
        plan.assert_finds(Reason::Restarting, phrase);
    }
}

#[test]
fn a_min_isr_that_could_not_be_read_restarts_no_broker() {
    let mut world = asked_to_restart(json!({}));
    world.kafka.min_isr = None;
    assert_eq!(world.pass().restarts(), [0; 0]);
}

#[test]
fn the_node_that_lags_goes_first_since_it_takes_nothing_away() {
    let mut world = asked_to_restart(json!({}));
    world.set_topic("orders", &[0, 1, 2], &[0, 2]);
    assert_eq!(world.pass().restarts(), [1]);
}

#[test]
fn what_has_no_slack_is_named_and_not_waited_for() {
    let mut world = asked_to_restart(json!({}));
    world.set_topic("single", &[0], &[0]);
    world.set_topic("tight", &[0, 1], &[0, 1]);
    let [Step::Restart { warning: Some(warning), .. }] = &world.pass().steps[..] else { panic!("no warning") };
    assert!(warning.ends_with("single, tight"), "{warning}");
}

#[test]
fn leaders_return_once_the_node_is_in_sync() {
    let mut world = asked_to_restart(json!({}));
    world.pass();
    world.start(0);
    world.set_topic("orders", &[0, 1, 2], &[1, 2]);
    world.pass().assert_finds(Reason::Restarting, "1 replica to catch up");
    world.set_topic("orders", &[0, 1, 2], &[1, 2, 0]);
    assert_eq!(world.pass().steps, [Step::RestoreLeaders(vec![("orders".into(), 0)])]);
}

#[test]
fn a_bad_template_costs_one_pod_even_if_another_crashes_and_the_fix_lands() {
    let mut world = World::running(json!({}));
    world.edit(json!({"image": "missing"}));
    assert_eq!(world.pass().restarts(), [0]);
    world.start(0);
    fail_to_pull(&mut world, 0);
    world.set_container(1, json!({"terminated": {"exitCode": 137}}), false);
    let plan = world.pass();
    assert_eq!(plan.restarts(), [0; 0]);
    plan.assert_finds(Reason::NodeFailed, "cannot be pulled");

    world.edit(json!({"image": null}));
    assert_eq!(world.pass().restarts(), [0]);
}

#[test]
fn a_starting_node_is_replaced_only_if_it_hangs_and_never_while_it_recovers() {
    let mut world = asked_to_restart(json!({}));
    world.set_container(1, json!({"running": {"startedAt": world.now.to_string()}}), false);
    world.wait(3600);
    assert_eq!(world.pass().restarts(), [0; 0]);
    world.quorum().voters[1].last_fetch = -1;
    assert_eq!(world.pass().restarts(), [1]);
}

#[test]
fn a_broker_that_kafka_never_heard_of_holds_up_nothing() {
    let mut world = asked_to_restart(json!({}));
    world.edit(json!({"brokers": {"replicas": 30}}));
    assert_eq!(world.pass().restarts(), [0]);
}

#[test]
fn evictions_are_shut_while_a_replica_lags() {
    let mut world = World::running(json!({}));
    world.set_topic("orders", &[0, 1, 2], &[0, 1]);
    let plan = world.pass();
    assert!(!plan.allows_eviction() && plan.findings.is_empty());
}

/// A new digest here restarts every node of every cluster when the operator is upgraded. Change it only for that.
#[test]
fn the_default_pods_are_what_they_were() {
    let world = World::running(json!({"controllers": {}}));
    let Inputs { pod, .. } = world.children.template(Group::Brokers).unwrap().inputs;
    let controller = world.children.template(Group::Controllers).unwrap().inputs.pod;
    assert_eq!([pod, controller], ["06c6f04bed5a58608a6b", "f51e22d22688f11d8d13"]);
}
