use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::plan::{Decision, Observed, SecretStep, plan};
use super::secret::Issuer;
use super::*;
use crate::api::Reason;
use crate::api::user::{Operation, PatternType, ResourceType};
use crate::model::acl::{Acl, Acls};
use crate::pki::Authority;

const DAY: Duration = Duration::from_hours(24);

fn resource<K: serde::de::DeserializeOwned>(name: &str, mut spec: Value) -> K {
    spec["clusterRef"] = json!({ "name": "main" });
    serde_json::from_value(json!({ "metadata": { "name": name, "namespace": "kafka" }, "spec": spec })).unwrap()
}

fn user(acls: Value) -> KafkaUser {
    resource("player", json!({ "authorization": { "acls": acls } }))
}

fn owner(mut user: KafkaUser) -> KafkaUser {
    user.status.get_or_insert_default().principal = Some(user.principal());
    user
}

fn read(topic: &str) -> Acl {
    Acl::allow(Operation::Read, ResourceType::Topic, PatternType::Literal, topic)
}

fn reading(topic: &str) -> Value {
    json!({ "resource": { "type": "topic", "name": topic }, "operations": ["Read"] })
}

fn observed<const N: usize>(user: KafkaUser, read: [Acl; N]) -> Observed {
    Observed { user: Arc::new(user), topics: Vec::new(), secret: None, read: read.into(), written: None }
}

fn issuer() -> Issuer {
    let clients_ca = Authority::generate("clients", Timestamp::UNIX_EPOCH, 100 * DAY).unwrap();
    Issuer {
        trust: clients_ca.trust_bundle().into(),
        clients_ca,
        bootstrap_servers: "b:9093".into(),
        lifetime: 3 * DAY,
    }
}

#[track_caller]
fn assert_told(decision: &Decision, reason: Reason, text: &str) {
    let outcome = decision.outcome.as_ref().unwrap();
    assert!(outcome.reason() == reason && outcome.message().contains(text), "{outcome:?}");
}

#[test]
fn a_user_gets_its_own_rules_and_its_own_grants() {
    let access = json!([
        { "user": "player", "role": "Consumer" },
        { "user": "player", "role": "Consumer", "groupPrefix": "app-" },
        { "user": "someone-else", "role": "Producer" },
    ]);
    let rule = json!({ "resource": { "type": "cluster" }, "operations": ["Alter"], "type": "deny", "host": "::1" });
    let topic = Arc::new(resource("moves", json!({ "topicName": "chess_moves", "access": access })));
    let wanted: Vec<_> = acls::wanted(&user(json!([rule])), &[topic]).iter().map(Acl::to_string).collect();
    let expected = [
        r#"allow Read on topic "chess_moves""#,
        r#"allow Describe on topic "chess_moves""#,
        r#"allow Read on group prefix "app-""#,
        r#"allow Read on group "player""#,
        r#"deny Alter on cluster "kafka-cluster" from 0:0:0:0:0:0:0:1"#,
    ];
    assert_eq!(wanted, expected);
}

#[test]
fn adoption_drops_no_acl_but_an_owner_does() {
    let stranger = plan(observed(user(json!([reading("a")])), [read("a"), read("b")]));
    assert_told(&stranger, Reason::AdoptionMismatch, r#"allow Read on topic "b""#);
    assert!(!stranger.owns && stranger.secret.is_none() && stranger.remove.is_empty());

    let by_status = observed(owner(user(json!([]))), [read("b")]);
    let secret = issuer().renew(&user(json!([])), None, Timestamp::UNIX_EPOCH).unwrap().map(Arc::new);
    let by_secret = Observed { secret, ..observed(user(json!([])), [read("b")]) };
    for observed in [by_status, by_secret] {
        assert_eq!(plan(observed).remove, [read("b")].into());
    }
}

#[test]
fn a_read_that_lags_hides_neither_a_grant_nor_a_revocation() {
    let stale = observed(owner(user(json!([reading("a")]))), [read("a")]);
    let decision = plan(Observed { written: Some([read("b")].into()), ..stale });
    assert_eq!((decision.add, decision.remove), ([read("a")].into(), [read("b")].into()));
}

#[test]
fn deletion_removes_only_what_the_user_owned() {
    let deleted = |mut user: KafkaUser| {
        user.metadata.deletion_timestamp = Some(Timestamp::UNIX_EPOCH.into());
        plan(observed(user, [read("a")]))
    };
    let (owner, stranger) = (deleted(owner(user(json!([reading("a")])))), deleted(user(json!([]))));
    assert_eq!((owner.releases, owner.remove), (true, [read("a")].into()));
    assert_eq!((stranger.releases, stranger.remove), (true, Acls::new()));
}

#[test]
fn a_faulty_rule_opens_nothing_and_holds_up_no_revocation() {
    let decision = plan(observed(owner(user(json!([reading("new"), reading("orders-*")]))), [read("old")]));
    assert_told(&decision, Reason::InvalidSpec, "spec.authorization.acls[1].resource.name");
    assert_eq!((decision.add, decision.remove), (Acls::new(), [read("old")].into()));
}

#[test]
fn another_users_secret_is_neither_reused_nor_deleted() {
    let secret = issuer().renew(&resource("referee", json!({})), None, Timestamp::UNIX_EPOCH).unwrap().map(Arc::new);
    let decision = plan(Observed { secret, ..observed(user(json!([])), []) });
    assert!(matches!(decision.secret, Some(SecretStep::Ensure(None))));
}

#[test]
fn a_certificate_stays_until_a_third_of_its_life_is_left() {
    let (issuer, user, start) = (issuer(), user(json!([])), Timestamp::UNIX_EPOCH);
    let first = issuer.renew(&user, None, start).unwrap().unwrap();
    assert!(issuer.renew(&user, Some(&first), start + DAY).unwrap().is_none());

    let cert = |secret: &k8s_openapi::api::core::v1::Secret| secret.data.as_ref().unwrap()["user.crt"].clone();
    let late = issuer.renew(&user, Some(&first), start + 2 * DAY + DAY / 24).unwrap().unwrap();
    assert_ne!(cert(&late), cert(&first));
    let moved = Issuer { bootstrap_servers: "elsewhere:9093".into(), ..issuer };
    assert_eq!(cert(&moved.renew(&user, Some(&first), start).unwrap().unwrap()), cert(&first));
}
