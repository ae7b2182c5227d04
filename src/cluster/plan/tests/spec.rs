use super::*;
use crate::cluster::admit;

#[test]
fn the_webhook_and_the_reconciler_refuse_alike_and_nothing_is_created() {
    let pod = |pod| json!({"brokers": {"pod": pod}});
    let cases = [
        (json!({"version": "3.9.1"}), "spec.version: the operator runs Kafka 4.1 and later"),
        (json!({"version": "4.3.2", "metadataVersion": "4.4"}), "spec.metadataVersion: Kafka 4.3.2 has no 4.4"),
        (json!({"metadataVersion": "4.3-IV7"}), "spec.metadataVersion: 4.3-IV7 is not"),
        (json!({"config": {"node.id": 1}}), "spec.config[node.id]: the operator owns"),
        (
            json!({"brokers": {"resources": {"limits": {"memory": "2GB"}}}}),
            "spec.brokers.resources.limits.memory: \"2GB\"",
        ),
        (json!({"brokers": {"resources": {"limits": {"memory": "512m"}}}}), "at least 256Mi"),
        (pod(json!({"labels": {"kafka.ottla.dev/cluster": "x"}})), "spec.brokers.pod.labels[kafka.ottla.dev/cluster]"),
        (pod(json!({"annotations": {"kafka.ottla.dev/bootstrap-permit": "latest"}})), "the operator owns this key"),
        (pod(json!({"volumes": [{"name": "data"}]})), "spec.brokers.pod.volumes: the operator uses \"data\""),
        (pod(json!({"env": [{"name": "A"}, {"name": "A"}]})), "\"A\" is there twice"),
        (json!({"tenants": [{"namespace": "kafka", "prefixes": ["a"]}]}), "spec.tenants[0].namespace"),
    ];
    for (spec, phrase) in cases {
        let world = World::unborn(spec);
        assert!(admit(&world.cluster, None).is_err_and(|refusal| refusal.contains(phrase)), "{phrase}");
        assert!(admit(&world.cluster, Some(&world.cluster)).is_ok(), "a known fault blocks no other edit");
        let plan = plan(&world);
        plan.assert_finds(Reason::InvalidSpec, phrase);
        assert!(plan.writes.is_empty());
    }
}

#[test]
fn fewer_nodes_are_refused_even_while_the_stateful_set_is_gone() {
    let mut world = World::running(json!({"brokers": {"replicas": 4}}));
    world.edit(json!({"brokers": {"replicas": 3}}));
    world.children.stateful_sets.clear();
    let plan = world.pass();
    plan.assert_finds(Reason::InvalidSpec, "has 4 brokers and cannot go down to 3");
    assert_eq!((plan.status.brokers, plan.status.partitions.unwrap().limit), (Some(4), 1600));
}

#[test]
fn a_downgrade_is_refused_by_the_record_while_kafka_is_down() {
    let mut world = World::running(json!({}));
    world.kafka = Default::default();
    world.edit(json!({"version": "4.2.2", "image": "older"}));
    let plan = world.pass();
    plan.assert_finds(Reason::InvalidSpec, "needs 4.3 or later");
    assert_eq!(plan.status.restart, None);
}

#[test]
fn a_lowered_metadata_version_does_not_reopen_the_way_back() {
    let mut world = World::running(json!({}));
    for level in [31, 30] {
        let report = world.kafka.brokers.get_mut(&NodeId(0)).unwrap();
        report.features.finalized.insert("metadata.version".into(), level);
        world.pass();
    }
    world.edit(json!({"version": "4.3.2", "metadataVersion": "4.3"}));
    let plan = world.pass();
    plan.assert_finds(Reason::InvalidSpec, "needs 4.4 or later");
    assert_eq!(plan.steps, []);
}

#[test]
fn the_metadata_version_rises_after_the_last_node() {
    let mut world = World::running(json!({"version": "4.3.2"}));
    world.edit(json!({"version": "4.4.0", "metadataVersion": "4.4"}));
    let raise = Step::ChangeMetadataVersion { from: 30, to: 33 };
    for id in 0..3 {
        assert!(!world.pass().steps.contains(&raise));
        world.start(id);
    }
    assert_eq!(world.pass().steps, [raise]);
}

#[test]
fn the_budget_and_the_disks_are_warned_of() {
    let mut world = World::running(json!({"partitionLimit": {"factor": 1}}));
    (0..9).for_each(|index| world.set_topic(&format!("topic-{index}"), &[0], &[0]));
    for (used, shown) in [(12, 10), (79, 79), (80, 80)] {
        world.kafka.brokers.get_mut(&NodeId(1)).unwrap().disk_used_percent = Some(used);
        assert_eq!(world.pass().status.nodes[1].disk_used_percent, Some(shown));
    }
    let warnings = world.pass().status.warnings.join("\n");
    assert!(warnings.contains("main-broker-1 is 80% full") && warnings.contains("over its limit of 9"), "{warnings}");
}
