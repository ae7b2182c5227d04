//! The examples work as they are written, through both kinds of client.

use ottla_e2e::prelude::*;
use ottla_e2e::sandbox::checkout;

/// The resources of an example without their namespace, which a demo may be using.
fn example(path: &str) -> Value {
    let text = kubectl(&["create", "--dry-run=client", "-o", "json", "-f", &checkout(path)]).ok();
    let objects = serde_json::Deserializer::from_str(&text).into_iter::<Value>().map(Result::unwrap);
    manifest::list(objects.filter(|object| object["kind"] != "Namespace").map(|mut object| {
        let namespace = object["metadata"].as_object_mut().unwrap().remove("namespace");
        assert_eq!(namespace, Some(json!("kafka")), "{object}");
        object
    }))
}

/// Applies an example, and waits only as its reader would.
fn start(path: &str) -> Cluster {
    let cluster = Cluster::in_namespace(Namespace::create("example"));
    cluster.namespace.applying(&example(path)).ok();
    cluster.namespace.kubectl(&["wait", "ottla", "--all", "--for=condition=Ready", "--timeout=120s"]).ok();
    cluster
}

fn play_chess(cluster: &Cluster) {
    let [player, referee] =
        ["player", "referee"].map(|user| Client::from_secret(&cluster.namespace.object("secret", user)));
    assert_eq!(player.produce("chess-moves", &["e4"]), Ok(()));
    player.java().producing("chess-moves", &["e5"]).ok();
    assert_eq!(referee.consume("chess-moves", "referees").unwrap(), ["e4", "e5"]);
    assert_eq!(referee.java().consume("chess-moves", "referees", 2), ["e4", "e5"]);
    assert_eq!(referee.produce("chess-moves", &["Ke2"]), Err(TopicAuthorizationFailed));
}

#[test]
fn the_quickstart_works_once_kubectl_wait_returns_and_needs_under_30_mib() {
    let operator = Operator::installed();
    operator.restart();
    let cluster = start("examples/quickstart");

    let admin = cluster.admin();
    assert_eq!(admin.brokers(), [0, 1, 2]);
    assert_eq!(admin.java.quorum().0, [0, 1, 2]);
    play_chess(&cluster);

    let refusal = cluster.namespace.applying(&example("examples/refused-topic.yaml")).refused();
    assert_mentions(&refusal, &["topic \"clicks\" needs 1000 partitions", "100 × 3 brokers × 3 replicas = 900"]);
    let memory = operator.peak_memory();
    assert!(memory < 30, "the operator took {memory} MiB");
}

#[test]
fn the_laptop_example_works_once_kubectl_wait_returns() {
    let cluster = start("examples/laptop");
    assert_eq!(cluster.admin().brokers(), [0]);
    play_chess(&cluster);
}
