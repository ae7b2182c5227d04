use super::*;
use crate::pki::{Authority, Stage};

fn stage(world: &World, secret: &str) -> Stage {
    Authority::load(world.children.secret_data(secret).unwrap()).unwrap().stage()
}

/// Replaces every pod in the planner's order, and checks before each that the CA has not moved on.
fn roll(world: &mut World, expected: Stage) {
    for _ in 0..3 {
        let [id] = world.pass().restarts()[..] else { panic!("not one restart") };
        assert_eq!(stage(world, "main-cluster-ca"), expected);
        world.start(id);
        world.answer();
    }
}

#[test]
fn renewal_rolls_one_node_at_a_time_and_expiry_replaces_all() {
    for (seconds, restarts) in [(2300, 0), (2400, 1), (3601, 3)] {
        let mut world = World::running(json!({"certificates": {"nodeDuration": "1h"}}));
        world.wait(seconds);
        assert_eq!(world.pass().restarts().len(), restarts, "after {seconds} s");
    }
}

#[test]
fn certificates_are_renewed_while_the_rest_of_the_template_is_refused() {
    let mut world = World::running(json!({"certificates": {"nodeDuration": "1h"}}));
    world.edit(json!({"brokers": {"pod": {"volumes": [{"name": "data"}]}}}));
    world.wait(2400);
    assert_eq!(world.pass().restarts(), [0]);
}

#[test]
fn deleted_secrets_come_back_with_a_reload_and_no_restart() {
    let mut world = World::running(json!({}));
    world.wait(60);
    world.children.secrets.retain(|name, _| name.ends_with("-ca"));
    let steps = world.pass().steps;
    assert!(steps.len() == 3 && steps.iter().all(|step| matches!(step, Step::ReloadListeners(..))), "{steps:?}");
}

#[test]
fn a_new_cluster_ca_signs_only_when_every_node_trusts_it_and_the_user_has_said_so() {
    let mut world = World::running(json!({}));
    world.annotate("replace-cluster-ca", "2");
    world.annotate("retire-cluster-ca", "1");
    roll(&mut world, Stage::Introduced);
    assert!(world.pass().status.warnings[0].contains("retire-cluster-ca=2"));

    world.annotate("retire-cluster-ca", "2");
    roll(&mut world, Stage::Promoted);
    roll(&mut world, Stage::Single);
    assert_eq!(world.pass().findings, []);
}

#[test]
fn a_new_clients_ca_signs_only_when_handshakes_show_that_it_is_trusted() {
    let mut world = World::running(json!({}));
    world.annotate("replace-clients-ca", "1");
    world.pass();
    assert_eq!(stage(&world, "main-clients-ca"), Stage::Introduced);
    world.answer();
    assert_eq!(world.pass().steps, []);
    assert_eq!(stage(&world, "main-clients-ca"), Stage::Promoted);
}

#[test]
fn a_lost_clients_ca_is_replaced_only_on_the_users_word_and_with_no_restart() {
    let mut world = World::running(json!({}));
    world.children.secrets.remove("main-clients-ca");
    let plan = world.pass();
    plan.assert_finds(Reason::AuthorityUnusable, "delete Secret main-node");
    assert_eq!(plan.steps, []);

    world.children.secrets.remove("main-node");
    let plan = world.pass();
    assert_eq!((stage(&world, "main-clients-ca"), plan.steps.len(), plan.restarts()), (Stage::Single, 3, vec![]));
}
