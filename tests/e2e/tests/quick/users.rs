//! A KafkaUser gets a Secret and exactly its ACLs, and nobody else gets in.

use ottla_e2e::Authority;
use ottla_e2e::command::Command;
use ottla_e2e::prelude::*;
use rdkafka::producer::{BaseProducer, Producer};

fn allow(admin: &Admin, user: &str, operation: &str, topic: &str) {
    let principal = format!("User:CN={user}");
    admin
        .java
        .tool("AclCommand", &["--add", "--allow-principal", &principal, "--operation", operation, "--topic", topic])
        .ok();
}

#[test]
fn a_user_has_exactly_its_own_acls_and_its_grants_until_it_is_deleted() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    allow(&admin, "bystander", "Read", "games");
    let rules = json!([
        {"resource": {"type": "topic", "name": "chess-", "patternType": "prefix"}, "operations": ["Read", "Describe"]},
        {"resource": {"type": "topic", "name": "chess-secrets"}, "operations": ["Read"], "type": "deny", "host": "192.0.2.1"},
        {"resource": {"type": "transactionalId", "name": "scores"}, "operations": ["Write"]},
        {"resource": {"type": "cluster"}, "operations": ["DescribeConfigs"]},
    ]);
    let access = json!([
        {"user": "analyst", "role": "Producer"},
        {"user": "analyst", "role": "Consumer", "groupPrefix": "analysis-"},
    ]);
    let games = cluster.topic("games", json!({"access": access}));
    let user = cluster.user("analyst", json!({"authorization": {"acls": rules}}));
    games.await_ready();
    let client = cluster.client("analyst");

    let expected = [
        "ALLOW DESCRIBE TOPIC LITERAL games *",
        "ALLOW DESCRIBE TOPIC PREFIXED chess- *",
        "ALLOW DESCRIBE_CONFIGS CLUSTER LITERAL kafka-cluster *",
        "ALLOW READ GROUP PREFIXED analysis- *",
        "ALLOW READ TOPIC LITERAL games *",
        "ALLOW READ TOPIC PREFIXED chess- *",
        "ALLOW WRITE TOPIC LITERAL games *",
        "ALLOW WRITE TRANSACTIONAL_ID LITERAL scores *",
        "DENY READ TOPIC LITERAL chess-secrets 192.0.2.1",
    ];
    assert_eq!(admin.java.acls_of("User:CN=analyst"), expected);
    assert_eq!(client.produce("games", &["1-0"]), Ok(()));
    assert_eq!(client.consume("games", "analysis-1").unwrap(), ["1-0"]);
    assert_eq!(client.consume("games", "another-group"), Err(GroupAuthorizationFailed));

    games.edit(json!({"access": [access[1]]})).await_ready();
    client.await_denied("games");
    assert!(client.consume("games", "analysis-1").is_ok());

    games.edit(json!({"access": null})).await_ready();
    user.edit(json!({"authorization": {"acls": [rules[2]]}})).await_ready();
    eventually("reading is denied", PROMPTLY, || {
        same(client.consume("games", "analysis-1"), Err(TopicAuthorizationFailed))
    });
    assert_eq!(admin.java.acls_of("User:CN=analyst"), ["ALLOW WRITE TRANSACTIONAL_ID LITERAL scores *"]);

    games.edit(json!({"access": access})).await_ready();
    eventually("writing is allowed", PROMPTLY, || same(client.produce("games", &["½-½"]), Ok(())));
    user.delete();
    cluster.namespace.object("secret", "analyst").await_gone();
    assert_eq!(client.produce("games", &["0-1"]), Err(TopicAuthorizationFailed));
    let left =
        Vec::from_iter(admin.java.acls().into_iter().filter(|acl| acl.contains("analyst") || acl.contains("games")));
    assert_eq!(left, ["User:CN=bystander ALLOW READ TOPIC LITERAL games *"]);
}

#[test]
fn a_client_with_no_certificate_a_foreign_one_or_no_grant_is_denied() {
    let cluster = Cluster::shared();
    let sample = Sample::write(&cluster, "guarded", json!({}));
    let secret = cluster.namespace.object("secret", "guarded").secret_data();
    let (servers, ca) = (&secret["bootstrap.servers"], &secret["ca.crt"]);

    let namesake = Authority::create().issue("guarded", "127.0.0.1");
    let operator = cluster.namespace.object("secret", "main-operator").secret_data();
    let strangers = [
        Client::anonymous(servers, ca),
        Client::from_pem(servers, ca, &namesake.certificate, &namesake.key),
        // Each port trusts only its own CA.
        Client::from_pem(servers, ca, &operator["tls.crt"], &operator["tls.key"]),
        Client::from_pem(&cluster.internal_address(0), ca, &secret["user.crt"], &secret["user.key"]),
    ];
    for stranger in &strangers {
        assert_mentions(&stranger.connect().unwrap_err(), &["alert", "certificate"]);
    }
    let complaint = strangers[0].java().tool("TopicCommand", &["--list"]).refused();
    assert_mentions(&complaint, &["SslAuthenticationException"]);

    cluster.user("ungranted", json!({}));
    let ungranted = cluster.client("ungranted");
    assert_eq!(ungranted.produce("guarded", &["intrusion"]), Err(TopicAuthorizationFailed));
    assert_eq!(ungranted.consume("guarded", "ungranted"), Err(TopicAuthorizationFailed));
    let creation = ungranted.java().tool("TopicCommand", &["--create", "--topic", "mine"]).refused();
    assert_mentions(&creation, &["TopicAuthorizationException"]);
    sample.assert_intact_for(&Client::from_pem(servers, ca, &secret["user.crt"], &secret["user.key"]));
}

#[test]
fn the_secret_holds_all_that_a_client_needs_and_outlasts_the_operator() {
    let cluster = Cluster::shared();
    let name = "u".repeat(64);
    let user = cluster.user(&name, json!({}));
    let status = user.await_ready().field("/status");
    assert_eq!(status["principal"], format!("User:CN={name}"));
    assert_eq!(status["binding"]["name"], name);

    let secret = cluster.namespace.object("secret", &name);
    let data = secret.secret_data();
    assert_eq!(data["type"], "kafka");
    assert_eq!(data["bootstrap.servers"], cluster.resource.text("/status/bootstrapServers"));
    assert_eq!(data["bootstrap-servers"], data["bootstrap.servers"]);
    assert_eq!(cluster.namespace.object("configmap", "main-ca").field("/data"), json!({"ca.crt": data["ca.crt"]}));
    let subject = Command::new("openssl").args(&["x509", "-noout", "-subject"]).input(&data["user.crt"]).ok();
    assert_mentions(&subject, &[&name]);

    Operator::installed().restart();
    user.edit(json!({"authorization": {"acls": []}})).await_ready();
    assert!(secret.secret_data() == data, "the credentials changed");

    secret.delete();
    secret.await_that("is back", |_| Ok(()));
    assert_eq!(Admin::new(cluster.client(&name)).brokers(), [0, 1, 2]);
}

#[test]
fn a_user_takes_over_no_foreign_secret_and_drops_no_foreign_acl() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let secret = cluster.namespace.apply(&manifest::secret("squatted", json!({"token": "theirs"})));
    let before = secret.get();
    let squatted = cluster.user("squatted", json!({}));
    assert_mentions(&squatted.await_stalled("Conflict"), &["Secret", "squatted"]);
    squatted.delete();
    assert_eq!(secret.get(), before);
    secret.delete();

    allow(&admin, "veteran", "Read", "archive");
    let veteran = cluster.user("veteran", json!({}));
    assert_mentions(&veteran.await_stalled("AdoptionMismatch"), &["archive"]);
    assert_eq!(admin.java.acls_of("User:CN=veteran"), ["ALLOW READ TOPIC LITERAL archive *"]);
    let rule = json!({"resource": {"type": "topic", "name": "archive"}, "operations": ["Read"]});
    veteran.edit(json!({"authorization": {"acls": [rule]}})).await_ready();
}

#[test]
fn a_streams_application_gets_its_own_topics_group_and_transactions() {
    let cluster = Cluster::shared();
    cluster.topic("unrelated", json!({})).await_ready();
    cluster.user("scorer", json!({"authorization": {"streams": [{"applicationId": "scores"}]}}));
    let client = cluster.client("scorer");

    let admin = Admin::new(client.clone());
    admin.create_topic("scores-totals-changelog", 1, 3, &[("cleanup.policy", "compact")]);
    admin.await_overrides("scores-totals-changelog", &[("cleanup.policy", "compact")]);
    assert_eq!(client.produce("scores-totals-changelog", &["3"]), Ok(()));
    assert_eq!(client.consume("scores-totals-changelog", "scores").unwrap(), ["3"]);
    let transactions = |id| {
        let producer: BaseProducer = client.with("transactional.id", id).config().create().unwrap();
        producer.init_transactions(seconds(60)).map_err(|error| error.to_string())
    };
    assert_eq!(transactions("scores-1"), Ok(()));

    assert_mentions(&transactions("other-1").unwrap_err(), &["Transactional Id authorization failed"]);
    assert_eq!(client.consume("scores-totals-changelog", "other"), Err(GroupAuthorizationFailed));
    assert_eq!(client.produce("unrelated", &["3"]), Err(TopicAuthorizationFailed));
}

#[test]
fn quotas_follow_the_spec_and_go_with_the_user() {
    let cluster = Cluster::shared();
    let admin = cluster.admin();
    let quotas = json!({
        "producerByteRate": 1048576,
        "consumerByteRate": 2097152,
        "requestPercentage": 50,
        "controllerMutationRate": 10,
    });
    let user = cluster.user("rationed", json!({"quotas": quotas}));
    user.await_ready();
    let all = [
        "producer_byte_rate=1048576",
        "consumer_byte_rate=2097152",
        "request_percentage=50",
        "controller_mutation_rate=10",
    ];
    assert_mentions(&admin.java.describe_user("CN=rationed"), &all);

    user.edit(json!({"quotas": {"producerByteRate": 4096, "consumerByteRate": null}})).await_ready();
    let quotas = admin.java.describe_user("CN=rationed");
    assert!(quotas.contains("producer_byte_rate=4096") && !quotas.contains("consumer_byte_rate"), "{quotas}");

    user.delete();
    assert_eq!(admin.java.describe_user("CN=rationed"), "");
}

#[test]
fn a_secret_follows_its_name_and_a_retained_user_keeps_its_access() {
    let cluster = Cluster::shared();
    cluster.topic("archive-2", json!({})).await_ready();
    let rule = json!({"resource": {"type": "topic", "name": "archive-2"}, "operations": ["Write"]});
    let spec = json!({"secretName": "first", "deletionPolicy": "Retain", "authorization": {"acls": [rule]}});
    let user = cluster.user("keeper", spec);
    let client = Client::of_user(&user);
    assert_eq!(user.field("/status/binding/name"), "first");
    assert_eq!(cluster.namespace.object("secret", "keeper").find(), None);
    let rival = cluster.user("copycat", json!({"secretName": "first"}));
    assert_mentions(&rival.await_stalled("Conflict"), &["Secret", "first"]);
    rival.delete();

    user.edit(json!({"secretName": "second"})).await_ready();
    cluster.namespace.object("secret", "first").await_gone();
    let secret = cluster.namespace.object("secret", "second");
    user.delete();
    cluster.user("witness", json!({})).await_ready();
    for client in [client, Client::from_secret(&secret)] {
        assert_eq!(client.produce("archive-2", &["kept"]), Ok(()));
    }

    cluster.user("keeper", json!({"secretName": "second"})).await_ready().delete();
    secret.await_gone();
}
