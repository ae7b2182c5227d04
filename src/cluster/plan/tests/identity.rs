use kube::ResourceExt;

use super::*;
use crate::cluster::inputs::PERMIT;

fn permits(world: &World) -> Vec<i32> {
    world
        .children
        .pods
        .iter()
        .filter(|(_, pod)| pod.object.annotations().contains_key(PERMIT))
        .map(|(id, _)| id.0)
        .collect()
}

fn started(spec: serde_json::Value) -> World {
    let mut world = World::unborn(spec);
    world.pass();
    (0..3).for_each(|id| world.start(id));
    world
}

#[test]
fn voters_are_added_only_after_the_quorum_is_recorded_and_the_permit_is_gone() {
    let mut world = started(json!({}));
    assert_eq!((world.pass().status.cluster_id, permits(&world)), (None, vec![0]));

    world.answer();
    let quorum = world.quorum();
    (quorum.leader, quorum.observers) = (NodeId(0), quorum.voters.split_off(1));
    let first = plan(&world);
    assert_eq!((first.steps, first.status.cluster_id), (vec![], None));

    let last = world.pass();
    assert_eq!(permits(&world), [0; 0]);
    assert_eq!(last.steps, [Step::AddVoter(replica(1, 1, world.now))]);
    assert_eq!(last.status.cluster_id, Some(world.unused_id));
}

#[test]
fn any_one_record_keeps_the_id_and_forbids_a_second_quorum() {
    for keeps_config_map in [true, false] {
        let mut world = World::running(json!({"version": "4.3.2"}));
        (world.kafka, world.unused_id, world.cluster.status) = (Default::default(), "other".into(), None);
        world.edit(json!({"version": null}));
        world.children.claims.retain(|id, _| !keeps_config_map && id.0 == 2);
        world.children.config_maps.retain(|_, _| keeps_config_map);
        world.start(0);

        let plan = world.pass();
        assert_eq!(plan.status.cluster_id.as_deref(), Some("AAAAAAAAAAAAAAAAAAAAAA"));
        assert_eq!(permits(&world), [0; 0]);
        assert_eq!(world.children.template(Group::Brokers).unwrap().inputs.version, "4.3.2");
        plan.assert_finds(Reason::QuorumLost, "starts no new quorum");
    }
}

#[test]
fn a_cluster_with_a_given_id_never_bootstraps() {
    let mut world = started(json!({"clusterId": "BBBBBBBBBBBBBBBBBBBBBB"}));
    world.pass();
    assert_eq!(permits(&world), [0; 0]);
    assert_eq!(world.children.config_maps["main-config"].data.as_ref().unwrap()["founder"], "none");
}

#[test]
fn records_that_disagree_stop_every_write() {
    let cases = [
        (json!({"clusterId": "BBBBBBBBBBBBBBBBBBBBBB"}), "but spec.clusterId says BBBB"),
        (json!({"controllers": {}}), "remove spec.controllers"),
    ];
    for (edit, phrase) in cases {
        let mut world = World::running(json!({}));
        world.edit(edit);
        let plan = plan(&world);
        plan.assert_finds(Reason::IdentityMismatch, phrase);
        assert!(plan.writes.is_empty() && plan.steps.is_empty());
    }
}

#[test]
fn a_voter_is_removed_only_once_its_node_runs_on_another_disk() {
    let mut world = World::running(json!({}));
    world.quorum().voters[0].last_fetch -= 60_000;
    assert_eq!(world.pass().steps, []);

    let (old, new) = (world.quorum().voters[0], replica(0, 2, world.now));
    world.quorum().observers.push(new);
    assert_eq!(world.pass().steps, [Step::RemoveVoter(old)]);
    world.quorum().voters.remove(0);
    assert_eq!(world.pass().steps, [Step::AddVoter(new)]);
}
