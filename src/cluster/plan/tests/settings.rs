use super::*;
use crate::model::config::{ConfigResource, Source};

fn set(resource: ConfigResource, key: &str, value: Option<&str>) -> Step {
    Step::Configure(resource, [(key.into(), value.map(String::from))].into())
}

#[test]
fn a_live_key_is_bridged_whether_it_is_changed_or_removed() {
    for (value, expected) in [(json!(5), "5"), (json!(null), "604800000")] {
        let mut world = World::running(json!({"config": {"log.retention.ms": -1}}));
        world.edit(json!({"config": {"log.retention.ms": value}}));
        assert_eq!(world.pass().steps, [set(ConfigResource::Cluster, "log.retention.ms", Some(expected))]);
    }
}

#[test]
fn retention_never_falls_to_the_default_on_its_way_to_other_units() {
    for is_override in [false, true] {
        let mut world = World::running(json!({"config": {"log.retention.ms": -1}}));
        world
            .view()
            .overrides
            .extend(is_override.then(|| ("log.retention.ms".into(), override_of("-1", Source::Cluster))));
        world.edit(json!({"config": {"log.retention.ms": null, "log.retention.hours": 9000}}));
        let plan = world.pass();
        assert_eq!((plan.steps.len(), plan.restarts()), (1, vec![0]), "{:?}", plan.steps);
    }
}

#[test]
fn a_groups_value_is_in_place_before_the_clusters_could_hide_it() {
    let mut world = World::running(json!({"brokers": {"config": {"log.retention.ms": -1}}, "controllers": {}}));
    world.edit(json!({"config": {"log.retention.ms": 5}}));
    assert_eq!(
        world.pass().steps,
        [0, 1, 2].map(|id| set(ConfigResource::Node(NodeId(id)), "log.retention.ms", Some("-1")))
    );
}

#[test]
fn drift_is_undone_and_throttles_are_no_drift() {
    let mut world = World::running(json!({}));
    let overrides = ["message.max.bytes", "leader.replication.throttled.rate"];
    world.view().overrides.extend(overrides.map(|key| (key.into(), override_of("1", Source::Cluster))));
    assert_eq!(world.pass().steps, [set(ConfigResource::Cluster, "message.max.bytes", None)]);
}

#[test]
fn a_thread_pool_that_more_than_doubles_takes_a_restart() {
    for (threads, restarts) in [(16, 0), (17, 1), (3, 1)] {
        let mut world = World::running(json!({}));
        world.edit(json!({"config": {"num.io.threads": threads}}));
        assert_eq!(world.pass().restarts().len(), restarts, "{threads}");
    }
}

#[test]
fn a_refused_value_keeps_the_old_one_and_holds_up_no_other() {
    let mut world = World::running(json!({"config": {"log.retention.ms": -1}}));
    world.edit(json!({"config": {"log.retention.ms": "long", "log.dirs": "/", "message.max.bytes": 5}}));
    world.kafka.rejected.insert("log.retention.ms".into(), "Not a number".into());
    let plan = world.pass();
    plan.assert_finds(Reason::RejectedByKafka, "spec.config[log.retention.ms]");
    plan.assert_finds(Reason::InvalidSpec, "spec.config[log.dirs]");
    assert_eq!(plan.steps, [set(ConfigResource::Cluster, "message.max.bytes", Some("5"))]);
    assert_eq!(world.children.template(Group::Brokers).unwrap().inputs.settings["log.retention.ms"], "-1");
}

#[test]
fn the_default_min_isr_rises_after_kafkas_own_topics() {
    let mut world = World::running(json!({"brokers": {"replicas": 1}, "controllers": {}}));
    world.edit(json!({"brokers": {"replicas": 3}}));
    for (replicas, isr, min_isr) in [(&[0][..], &[0][..], "1"), (&[0, 1, 2], &[0], "1"), (&[0, 1, 2], &[0, 1, 2], "2")]
    {
        world.set_topic("__consumer_offsets", replicas, isr);
        world.pass();
        assert_eq!(world.children.template(Group::Brokers).unwrap().inputs.settings["min.insync.replicas"], min_isr);
    }
}
