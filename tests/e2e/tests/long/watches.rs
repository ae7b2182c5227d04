//! The operator notices new resources though its watches fail.

use ottla_e2e::Requests;
use ottla_e2e::command::Command;
use ottla_e2e::prelude::*;

#[test]
fn a_topic_appears_after_the_watch_expires() {
    Requests::start_counting();
    let cluster = Cluster::single("expiry");
    let operator = Operator::installed();
    let (leader, restarts) = (operator.leader().uid(), operator.restarts());
    cluster.topic("before", json!({})).await_ready();
    let watches = Requests::so_far().watches;

    // An edit to a CRD makes the API server end its watches and forget their history.
    let crd = Object::global("crd", "kafkatopics.kafka.ottla.dev");
    let short_names = crd.field("/spec/names/shortNames");
    crd.edit(json!({"names": {"shortNames": ["expired"]}})).edit(json!({"names": {"shortNames": short_names}}));
    let during = cluster.topic("during", json!({}));
    eventually("the operator watches anew", seconds(70), || ensure(Requests::so_far().watches > watches, watches));

    during.await_ready();
    cluster.topic("after", json!({})).await_ready();
    cluster.admin().await_topics(&["after", "before", "during"]);
    assert_eq!((operator.leader().uid(), operator.restarts()), (leader, restarts));
}

#[test]
fn a_topic_appears_within_70_seconds_of_the_watch_going_silent() {
    let cluster = Cluster::single("silence");
    let sample = Sample::write(&cluster, "before", json!({}));
    let secret = cluster.namespace.object("secret", "before");
    let credentials = secret.secret_data();

    let _silence = Silence::towards(&Operator::installed().leader().text("/status/podIP"));
    let topic = cluster.topic("unheard", json!({}));
    throughout("the operator hears nothing", seconds(2), || same(topic.field("/status/observedGeneration"), -1));

    topic.within(seconds(70)).await_ready();
    sample.await_ready();
    assert!(secret.secret_data() == credentials, "the user's credentials changed");
}

/// Drops what the sandbox's API server sends on a pod's open connections, as a middlebox that has lost them does.
/// New connections work.
struct Silence;

impl Silence {
    const TABLE: &str = "inet e2e_silence";

    fn towards(pod_ip: &str) -> Self {
        let sockets =
            Command::new("ss").args(&["-Htn", "state", "established", "sport", "=", ":6443", "dst", pod_ip]).ok();
        let ports = Vec::from_iter(sockets.lines().filter_map(|line| line.trim_end().rsplit(':').next())).join(", ");
        assert!(!ports.is_empty(), "{pod_ip} has no connection to the API server");
        let rule = format!("ip daddr {pod_ip} tcp dport {{ {ports} }} drop");
        let table = format!(
            "table {} {{\n chain out {{\n type filter hook output priority 0\n {rule}\n }}\n }}\n",
            Self::TABLE
        );
        Command::new("nft").args(&["-f", "-"]).input(table).ok();
        Self
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        Command::new("nft").args(&["delete", "table", Self::TABLE]).run();
    }
}
