//! Users with SCRAM passwords.

use ottla_e2e::prelude::*;

fn cluster_with_passwords(purpose: &str) -> Cluster {
    Cluster::start(purpose, json!({"brokers": {"replicas": 1}, "listeners": [manifest::scram_listener()]}))
}

fn with_password_from(secret: &str) -> Value {
    let password = json!({"valueFrom": {"secretKeyRef": {"name": secret, "key": "password"}}});
    manifest::merged(manifest::scram(), json!({"authentication": {"password": password}}))
}

#[test]
fn a_generated_password_works_and_never_changes_by_itself() {
    let cluster = cluster_with_passwords("generated");
    cluster.topic("orders", json!({"access": manifest::full_access("shop")})).await_ready();
    let user = cluster.user("shop", manifest::scram());
    let client = cluster.client("shop");
    let secret = cluster.namespace.object("secret", "shop");
    let credentials = secret.secret_data();

    assert_eq!(user.field("/status/principal"), "User:shop");
    assert_eq!((&*credentials["username"], &*credentials["sasl.mechanism"]), ("shop", "SCRAM-SHA-512"));
    assert_eq!(client.produce("orders", &["one"]), Ok(()));
    assert_eq!(client.java().consume("orders", "shop", 1), ["one"]);
    assert_mentions(&client.with("sasl.password", "guess").connect().unwrap_err(), &["Authentication failed"]);
    let switch = user.editing(json!({"authentication": {"type": "tls"}}));
    assert_mentions(&switch.refused(), &["spec.authentication", "cannot be changed"]);

    secret.patching(json!({"stringData": {"client.properties": "damaged"}})).ok();
    eventually("the Secret is as it was", PROMPTLY, || ensure(secret.secret_data() == credentials, "it differs"));

    // A restore brings back the Secret and the user, with new UIDs and no status.
    let backups = [user.backup(), secret.backup()];
    let operator = Operator::installed();
    operator.stop();
    for object in [&user, &secret] {
        object.remove_finalizers();
        object.delete();
    }
    cluster.namespace.creating(backups).ok();
    operator.start();
    user.await_ready();
    assert!(secret.secret_data() == credentials, "the password changed");
    assert_eq!(client.consume("orders", "shop").unwrap(), ["one"]);

    let public = operator.log() + &cluster.namespace.kubectl(&["get", "ottla,configmaps,events", "-o", "json"]).ok();
    assert!(!public.contains(&credentials["password"]), "the password is in the open");

    user.delete();
    assert_mentions(&client.await_refused(), &["Authentication failed"]);
}

#[test]
fn a_supplied_password_of_any_characters_works_in_both_files_and_can_be_changed() {
    let cluster = cluster_with_passwords("supplied");
    cluster.topic("orders", json!({"access": manifest::full_access("shop")})).await_ready();
    let user = cluster.user("shop", with_password_from("vault")).within(SWEEP);
    assert_mentions(&user.await_waiting("SecretNotFound"), &["vault"]);

    let awkward = r#"a "b" 'c' \d\\ é=ü;#${e:f}"#;
    cluster.namespace.apply(&manifest::secret("vault", json!({"password": awkward})));
    user.await_ready();
    let secret = cluster.namespace.object("secret", "shop");
    assert_eq!(secret.secret_data()["password"], awkward);
    let old = cluster.client("shop");
    assert_eq!(old.produce("orders", &["one"]), Ok(()));
    assert_eq!(old.java().consume("orders", "shop", 1), ["one"]);

    cluster.namespace.apply(&manifest::secret("vault", json!({"password": "second"})));
    eventually("the Secret has the new password", SWEEP, || same(&*secret.secret_data()["password"], "second"));
    eventually("the new password works", PROMPTLY, || Client::from_secret(&secret).connect());
    assert_mentions(&old.await_refused(), &["Authentication failed"]);
}

#[test]
fn a_credential_that_kafka_has_is_adopted_only_with_a_supplied_password() {
    let cluster = cluster_with_passwords("adopted");
    cluster.admin().java.alter_user("veteran", "--add-config", "SCRAM-SHA-512=[password=ancient]");
    cluster.user("newcomer", manifest::scram());
    let veteran = cluster.client("newcomer").with("sasl.username", "veteran").with("sasl.password", "ancient");

    let user = cluster.user("veteran", manifest::scram());
    assert_mentions(&user.await_stalled("AdoptionMismatch"), &["password"]);
    assert_eq!(cluster.namespace.object("secret", "veteran").find(), None);
    assert_eq!(veteran.connect(), Ok(()));

    cluster.namespace.apply(&manifest::secret("vault", json!({"password": "ancient"})));
    user.edit(with_password_from("vault")).await_ready();
    assert_eq!(cluster.client("veteran").connect(), Ok(()));
    assert_eq!(veteran.connect(), Ok(()));
}
