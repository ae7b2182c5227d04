//! Topics and users on a Kafka that the operator does not run.

use ottla_e2e::elsewhere::{ADMIN_PASSWORD, Door, Elsewhere, Vintage};
use ottla_e2e::prelude::*;

fn sasl(kafka: &Elsewhere, mechanism: &str) -> Value {
    let ca = kafka.authority.certificate();
    json!({"ca.crt": ca, "username": "admin", "password": ADMIN_PASSWORD, "sasl.mechanism": mechanism})
}

fn give_admin_passwords(kafka: &Elsewhere) {
    for mechanism in ["SCRAM-SHA-256", "SCRAM-SHA-512"] {
        kafka.admin().java.alter_user("admin", "--add-config", &format!("{mechanism}=[password={ADMIN_PASSWORD}]"));
    }
}

fn manages_topics_users_acls_and_the_limit(kafka: &Elsewhere) {
    let cluster = kafka.manage("external", Door::SaslTls, sasl(kafka, "PLAIN"));
    let admin = kafka.admin();
    assert_eq!(cluster.resource.text("/status/clusterId"), admin.cluster_id());
    assert_eq!(cluster.namespace.list("pods,statefulsets,services"), Vec::<Value>::new());

    let spec =
        json!({"config": {"retention.ms": 60000}, "deletionPolicy": "Delete", "access": manifest::full_access("shop")});
    let topic = cluster.topic("orders", spec);
    let user =
        cluster.user("shop", manifest::merged(manifest::scram(), json!({"quotas": {"producerByteRate": 1048576}})));
    assert_eq!(topic.await_ready().text("/status/topicId"), admin.java.topic_id("orders"));
    admin.await_shape("orders", 2, 1);
    let client = cluster.client("shop");
    assert_eq!(client.produce("orders", &["one"]), Ok(()));
    assert_eq!(client.java().consume("orders", "shop", 1), ["one"]);
    assert_mentions(&admin.java.describe_user("shop"), &["producer_byte_rate=1048576"]);

    topic.edit(json!({"partitions": 3, "config": {"retention.ms": null, "segment.ms": 600000}})).await_ready();
    admin.await_shape("orders", 3, 1);
    admin.await_overrides("orders", &[("segment.ms", "600000")]);
    assert_mentions(&cluster.await_refusal(&manifest::topic("clicks", json!({"partitions": 101}))), &["of 100 used"]);
    assert_mentions(&cluster.user("admin", manifest::scram()).await_stalled("NotPermitted"), &["admin"]);
    assert_mentions(&cluster.user("certified", json!({})).await_stalled("InvalidSpec"), &["spec.authentication"]);

    user.delete();
    assert_mentions(&client.await_refused(), &["Authentication failed"]);
    assert_eq!(admin.java.acls_of("User:shop"), Vec::<String>::new());
    topic.delete();
    admin.await_topics(&[]);
}

#[test]
fn the_newest_kafka_gets_topics_users_acls_and_the_limit() {
    manages_topics_users_acls_and_the_limit(&Elsewhere::start(Vintage::Newest));
}

#[test]
fn kafka_3_9_on_zookeeper_gets_topics_users_acls_and_the_limit() {
    manages_topics_users_acls_and_the_limit(&Elsewhere::start(Vintage::Oldest));
}

#[test]
fn every_way_of_connecting_works_and_a_wrong_one_says_why() {
    let kafka = Elsewhere::start(Vintage::Newest);
    give_admin_passwords(&kafka);
    let namespace = Namespace::create("doors");
    let (ca, identity) = (kafka.authority.certificate(), kafka.authority.issue("admin", &kafka.host));
    let unencrypted = json!({"security.protocol": "SASL_PLAINTEXT"});
    let ways = [
        ("mutual", Door::MutualTls, json!({"ca.crt": ca, "user.crt": identity.certificate, "user.key": identity.key})),
        ("plain", Door::SaslPlaintext, manifest::merged(sasl(&kafka, "PLAIN"), unencrypted)),
        ("plaintext", Door::Plaintext, Value::Null),
        ("sha256", Door::SaslTls, sasl(&kafka, "SCRAM-SHA-256")),
        ("sha512", Door::SaslTls, sasl(&kafka, "SCRAM-SHA-512")),
        ("tls", Door::Tls, json!({"ca.crt": ca})),
    ];
    for (name, door, credentials) in ways.clone() {
        kafka.declare(&namespace, name, door, credentials).within(PROMPTLY).await_ready();
        namespace.apply(&manifest::topic(name, json!({"clusterRef": {"name": name}}))).await_ready();
    }
    kafka.admin().await_topics(&ways.map(|(name, ..)| name));

    let guess = manifest::merged(sasl(&kafka, "SCRAM-SHA-512"), json!({"password": "a-wrong-guess"}));
    let complaint =
        kafka.declare(&namespace, "guess", Door::SaslTls, guess).within(PROMPTLY).await_stalled("RejectedByKafka");
    assert!(complaint.contains("Authentication failed") && !complaint.contains("a-wrong-guess"), "{complaint}");
    let distrust = json!({"ca.crt": ottla_e2e::Authority::create().certificate()});
    let complaint =
        kafka.declare(&namespace, "distrust", Door::Tls, distrust).within(PROMPTLY).await_waiting("KafkaUnavailable");
    assert_mentions(&complaint, &["certificate"]);

    // Only a Secret that is marked for it may be sent to an address that the spec chooses.
    namespace.apply(&manifest::secret("unmarked", sasl(&kafka, "PLAIN")));
    let external = json!({"bootstrapServers": kafka.address(Door::SaslTls), "secretName": "unmarked"});
    let unmarked = namespace.apply(&manifest::external_cluster("unmarked", external)).within(PROMPTLY);
    assert_mentions(&unmarked.await_waiting("SecretNotFound"), &["kafka.ottla.dev/external"]);
}

#[test]
fn a_cluster_that_hangs_slows_no_other_and_one_that_is_replaced_is_left_alone() {
    let healthy = Cluster::shared();
    let kafka = Elsewhere::start(Vintage::Newest);
    let cluster = kafka.manage("pinned", Door::Plaintext, Value::Null);
    let id = cluster.resource.text("/status/clusterId");
    cluster.topic("before", json!({})).await_ready();

    kafka.freeze();
    let stuck = cluster.topic("stuck", json!({}));
    // Sooner than a call to the frozen broker can time out.
    healthy.topic("unhindered", json!({})).within(seconds(4)).await_ready();
    stuck.within(STARTUP).await_waiting("KafkaUnavailable");

    drop(kafka);
    let impostor = Elsewhere::start(Vintage::Newest);
    let admin = impostor.admin();
    assert_mentions(&cluster.resource.await_stalled("OtherCluster"), &[&id, &admin.cluster_id()]);
    cluster.topic("after", json!({}));
    throughout("the other cluster gets no topic", seconds(6), || same(admin.topic_names(), Vec::<String>::new()));
    assert_eq!(cluster.resource.text("/status/clusterId"), id);
}
