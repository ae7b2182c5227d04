//! The ways in which clients connect, and who may do what.

use ottla_e2e::prelude::*;

#[test]
fn each_listener_takes_its_own_kind_of_client_and_a_super_user_needs_no_grant() {
    let listener = |name, port: u16, tls: bool, proof| json!({"name": name, "port": port, "tls": tls, "authentication": {"type": proof}});
    let listeners = [
        listener("tls", 9093, true, "tls"),
        listener("scram", 9094, true, "scram-sha-512"),
        listener("clear", 9095, false, "scram-sha-512"),
        listener("open", 9096, false, "none"),
        listener("opentls", 9097, true, "none"),
    ];
    let authorization = json!({"superUsers": ["CN=root"]});
    let cluster = Cluster::start(
        "listeners",
        json!({"brokers": {"replicas": 1}, "listeners": listeners, "authorization": authorization}),
    );
    let address = |port| format!("main-bootstrap.{}.svc:{port}", cluster.namespace.name());
    let served = listeners
        .map(|listener| json!({"name": listener["name"], "bootstrapServers": address(listener["port"].to_string())}));
    assert_eq!(cluster.resource.field("/status/listeners"), json!(served));

    let on = |listener| manifest::merged(manifest::scram(), json!({"listener": listener}));
    let users = [
        ("certified", json!({}), "9093", "SSL"),
        ("encrypted", manifest::scram(), "9094", "SASL_SSL"),
        ("unencrypted", on("clear"), "9095", "SASL_PLAINTEXT"),
    ];
    let access = users.each_ref().map(|(user, ..)| json!({"user": user, "role": "Producer"}));
    cluster.topic("orders", json!({"access": access})).await_ready();
    for (name, spec, port, protocol) in users {
        cluster.user(name, spec);
        assert_eq!(cluster.client(name).produce("orders", &[name]), Ok(()));
        let secret = cluster.namespace.object("secret", name).secret_data();
        assert_eq!((&secret["bootstrap.servers"], &*secret["security.protocol"]), (&address(port.into()), protocol));
    }
    cluster.client("unencrypted").java().producing("orders", &["java"]).ok();

    let ca = cluster.namespace.object("configmap", "main-ca").text("/data/ca.crt");
    for anonymous in [Client::plaintext(&address("9096".into())), Client::anonymous(&address("9097".into()), &ca)] {
        assert_eq!(anonymous.produce("orders", &["anonymous"]), Err(TopicAuthorizationFailed));
    }
    cluster.user("root", json!({}));
    let records = cluster.client("root").consume("orders", "any-group");
    assert_eq!(records.unwrap(), ["certified", "encrypted", "java", "unencrypted"]);

    assert_mentions(&cluster.user("lost", on("absent")).await_waiting("ClusterNotReady"), &["absent"]);
    assert_mentions(&cluster.user("misfit", on("tls")).await_stalled("InvalidSpec"), &["spec.listener"]);
}

#[test]
fn listeners_that_cannot_work_are_refused() {
    let namespace = Namespace::create("bad-listeners");
    let cases = [
        (json!([{"name": "internal", "port": 9093}]), "reserved"),
        (json!([{"name": "mine", "port": 9091}]), "reserved"),
        (json!([{"name": "one", "port": 9093}, {"name": "two", "port": 9093}]), "port"),
        (json!([{"name": "twin", "port": 9093}, {"name": "twin", "port": 9094}]), "same name"),
        (json!([{"name": "clear", "port": 9093, "tls": false}]), "certificate"),
    ];
    for (listeners, cause) in cases {
        let cluster = manifest::cluster("main", json!({"listeners": listeners}));
        assert_mentions(&namespace.trying(&cluster).refused(), &["spec.listeners", cause]);
    }
}

#[test]
fn going_from_no_authorization_to_simple_disturbs_no_client_that_has_its_grants() {
    let cluster = Cluster::start("open", json!({"brokers": {"replicas": 1}, "authorization": {"type": "none"}}));
    let pods = cluster.pod_uids();
    cluster.user("guest", json!({}));
    cluster.topic("lobby", json!({})).await_ready();
    let guest = cluster.client("guest");
    assert_eq!(guest.produce("lobby", &["hello"]), Ok(()));
    assert_eq!(guest.consume("lobby", "any-group").unwrap(), ["hello"]);
    let grant = ["--add", "--allow-principal", "User:CN=guest", "--operation", "All", "--cluster"];
    assert_mentions(&guest.java().tool("AclCommand", &grant).refused(), &["ClusterAuthorizationException"]);

    let ledger = Ledger::open(&cluster);
    cluster.resource.edit(json!({"authorization": {"type": "simple"}})).await_ready();
    assert_eq!(guest.produce("lobby", &["again"]), Err(TopicAuthorizationFailed));
    ledger.await_progress();

    let report = ledger.close();
    assert!(report.assert_intact().client_errors.is_empty(), "{report}");
    assert_eq!(cluster.pod_uids(), pods);
    assert_eq!(cluster.admin().java.acls_of("User:*"), Vec::<String>::new());
}
