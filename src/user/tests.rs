use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Value, json};

use super::endpoint::Site;
use super::plan::{Decision, Observed, PasswordStep};
use super::*;
use crate::api::user::{Operation, PatternType, ResourceType};
use crate::model::acl::{Acl, Acls};
use crate::model::rights::Rights;
use crate::pki::Authority;

const DAY: Duration = Duration::from_hours(24);
const START: Timestamp = Timestamp::UNIX_EPOCH;

fn cluster() -> KafkaCluster {
    let scram = json!({ "name": "scram", "port": 9094, "authentication": { "type": "scram-sha-512" } });
    let spec = json!({
        "brokers": { "storage": { "size": "1Gi" } },
        "listeners": [{ "name": "tls", "port": 9093 }, scram],
        "authorization": { "superUsers": ["CN=shop_admin"] },
        "tenants": [{ "namespace": "shop", "prefixes": ["shop."] }, { "namespace": "bank", "prefixes": ["bank."] }],
    });
    let served =
        json!([{ "name": "tls", "bootstrapServers": "b:9093" }, { "name": "scram", "bootstrapServers": "b:9094" }]);
    let status = json!({ "observedGeneration": 1, "listeners": served });
    serde_json::from_value(
        json!({ "metadata": { "name": "main", "namespace": "kafka" }, "spec": spec, "status": status }),
    )
    .unwrap()
}

fn site() -> Site {
    let ca = Authority::generate("clients", START, 100 * DAY).unwrap();
    Site { trust: Some(ca.trust_bundle().into()), clients_ca: Some(ca), lifetime: 3 * DAY, is_encrypted: true }
}

/// `key` is namespace/name.
fn resource<K: serde::de::DeserializeOwned>(key: &str, mut spec: Value) -> K {
    let (namespace, name) = key.split_once('/').unwrap();
    spec["clusterRef"] = json!({ "name": "main", "namespace": "kafka" });
    serde_json::from_value(json!({ "metadata": { "name": name, "namespace": namespace }, "spec": spec })).unwrap()
}

fn user(key: &str, acls: Value) -> KafkaUser {
    resource(key, json!({ "authorization": { "acls": acls } }))
}

fn scram() -> KafkaUser {
    resource("kafka/player", json!({ "authentication": { "type": "scram-sha-512" } }))
}

fn owner(mut user: KafkaUser) -> KafkaUser {
    user.status.get_or_insert_default().principal = Some(user.principal());
    user
}

fn deleting(mut user: KafkaUser) -> KafkaUser {
    user.metadata.deletion_timestamp = Some(START.into());
    user
}

fn read(topic: &str) -> Acl {
    Acl::allow(Operation::Read, ResourceType::Topic, PatternType::Literal, topic)
}

fn reading(topic: &str) -> Value {
    json!({ "resource": { "type": "topic", "name": topic }, "operations": ["Read"] })
}

fn observed<const N: usize>(user: KafkaUser, acls: [Acl; N]) -> Observed {
    let (user, read) = (Arc::new(user), Rights { acls: acls.into(), ..Rights::default() });
    Observed {
        user,
        topics: Vec::new(),
        secret: None,
        former_secret: None,
        supplied: Ok(None),
        is_operator: false,
        read,
        written: None,
    }
}

fn with_password(mut observed: Observed) -> Observed {
    observed.read.has_password = true;
    observed
}

fn plan(observed: Observed) -> Decision {
    plan::plan(observed, &cluster(), &Ok(site()))
}

/// The Secret that would be written, if any.
fn renewed(
    site: &Site,
    user: &KafkaUser,
    supplied: Option<&str>,
    current: Option<&Secret>,
    now: Timestamp,
) -> Option<Secret> {
    let credentials = secret::credentials(user, supplied.map(String::from), current, site, now).unwrap();
    secret::render(user, &credentials, &site.endpoint(user, &cluster()).unwrap(), site, current)
}

fn granted(user: &KafkaUser, topic: KafkaTopic) -> Vec<String> {
    acls::wanted(user, None, &[Arc::new(topic)], &cluster()).0.iter().map(Acl::to_string).collect()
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
        { "user": "player", "namespace": "shop", "role": "Producer" },
    ]);
    let rule = json!({ "resource": { "type": "cluster" }, "operations": ["Alter"], "type": "deny", "host": "::1" });
    let topic = resource("kafka/moves", json!({ "topicName": "chess_moves", "access": access }));
    let expected = [
        r#"allow Read on topic "chess_moves""#,
        r#"allow Describe on topic "chess_moves""#,
        r#"allow Read on group prefix "app-""#,
        r#"allow Read on group "player""#,
        r#"deny Alter on cluster "kafka-cluster" from 0:0:0:0:0:0:0:1"#,
    ];
    assert_eq!(granted(&user("kafka/player", json!([rule])), topic), expected);
}

#[test]
fn a_grant_carries_only_a_group_that_the_user_could_ask_for() {
    let groups = |to: &str, group: Value| {
        let access = json!([{ "user": "u", "namespace": to, "role": "Consumer", "group": group }]);
        let acls =
            granted(&user(&format!("{to}/u"), json!([])), resource("shop/shop.orders", json!({ "access": access })));
        acls.last().cloned()
    };
    assert_eq!(groups("bank", Value::Null).unwrap(), r#"allow Read on group "bank.u""#);
    assert_eq!(groups("bank", json!("bank.audit")).unwrap(), r#"allow Read on group "bank.audit""#);
    for (to, group) in [("bank", "shop.mine"), ("shop", "bank.audit"), ("shop", "*"), ("kafka", "bank.audit")] {
        assert_eq!(groups(to, json!(group)), None, "{group} for {to}");
    }
}

#[test]
fn a_tenants_rules_reach_nothing_beyond_its_prefixes() {
    let rule = |resource: Value, operation| json!([{ "resource": resource, "operations": [operation] }]);
    let cases = [
        (json!([reading("bank.loans")]), "is not under the prefixes"),
        (json!([reading("*")]), "is not under the prefixes"),
        (
            rule(json!({ "type": "group", "name": "shop", "patternType": "prefix" }), "Read"),
            "is not under the prefixes",
        ),
        (rule(json!({ "type": "cluster" }), "Describe"), "no right to the cluster"),
        (rule(json!({ "type": "topic", "name": "shop.a" }), "All"), "All needs clientsMayCreateTopics"),
    ];
    for (acls, text) in cases {
        let decision = plan(observed(owner(user("shop/u", acls)), []));
        assert_told(&decision, Reason::NotPermitted, text);
        assert_eq!(decision.add, Acls::new());
    }
}

#[test]
fn reserved_principals_are_neither_taken_nor_stripped() {
    let operator = || Observed { is_operator: true, ..with_password(observed(owner(scram()), [read("a")])) };
    for decision in [plan(operator()), plan(observed(user("shop/admin", json!([])), [read("a")]))] {
        assert_told(&decision, Reason::NotPermitted, "is reserved");
        assert!(decision.issue.is_none() && decision.remove.is_empty());
    }
    let deleted = plan(Observed { user: Arc::new(deleting(owner(scram()))), ..operator() });
    assert_eq!((deleted.releases, deleted.password), (true, PasswordStep::Keep));
}

#[test]
fn a_tenant_cannot_hold_on_to_access() {
    let expelled = owner(user("former/u", json!([reading("a")])));
    let suspended = owner(resource("shop/u", json!({ "suspend": true })));
    let retained = deleting(owner(resource("shop/u", json!({ "deletionPolicy": "Retain" }))));
    for user in [expelled, suspended, retained] {
        assert_eq!(plan(observed(user, [read("a")])).remove, [read("a")].into());
    }
}

#[test]
fn adoption_drops_no_acl_but_an_owner_does() {
    let stranger = plan(observed(user("kafka/u", json!([reading("a")])), [read("a"), read("b")]));
    assert_told(&stranger, Reason::AdoptionMismatch, r#"allow Read on topic "b""#);
    assert!(!stranger.owns && stranger.issue.is_none() && stranger.remove.is_empty());

    let bare = || user("kafka/u", json!([]));
    let by_secret = Observed {
        secret: renewed(&site(), &bare(), None, None, START).map(Arc::new),
        ..observed(bare(), [read("b")])
    };
    for observed in [observed(owner(bare()), [read("b")]), by_secret] {
        assert_eq!(plan(observed).remove, [read("b")].into());
    }
}

#[test]
fn adoption_replaces_no_password_with_a_generated_one() {
    assert_told(&plan(with_password(observed(scram(), []))), Reason::AdoptionMismatch, "has a password");
}

#[test]
fn a_read_that_lags_hides_neither_a_grant_nor_a_revocation() {
    let written = Some(Rights { acls: [read("b")].into(), quotas: [("q".into(), 1.0)].into(), has_password: false });
    let decision = plan(Observed { written, ..observed(owner(user("kafka/u", json!([reading("a")]))), [read("a")]) });
    assert_eq!((decision.add, decision.remove), ([read("a")].into(), [read("b")].into()));
    assert_eq!(decision.quotas, [("q".into(), None)].into());
}

#[test]
fn deletion_removes_only_what_the_user_owned_and_does_not_retain() {
    let mut retained = owner(scram());
    retained.spec.deletion_policy = Some(crate::api::topic::DeletionPolicy::Retain);
    let deleted = |user| {
        let decision = plan(with_password(observed(deleting(user), [read("a")])));
        (decision.releases, decision.remove.len(), decision.password)
    };
    assert_eq!(deleted(owner(scram())), (true, 1, PasswordStep::Delete));
    assert_eq!(deleted(scram()), (true, 0, PasswordStep::Keep));
    assert_eq!(deleted(retained), (true, 0, PasswordStep::Keep));
}

#[test]
fn a_faulty_rule_opens_nothing_and_holds_up_no_revocation() {
    let decision = plan(observed(owner(user("kafka/u", json!([reading("new"), reading("orders-*")]))), [read("old")]));
    assert_told(&decision, Reason::InvalidSpec, "spec.authorization.acls[1].resource.name");
    assert_eq!((decision.add, decision.remove), (Acls::new(), [read("old")].into()));
}

#[test]
fn a_secret_counts_only_for_the_user_and_the_kind_that_it_was_written_for() {
    let secret = renewed(&site(), &scram(), None, None, START).unwrap();
    assert!(secret::belongs_to(&secret, &scram()));
    assert!(!secret::belongs_to(&secret, &user("kafka/player", json!([]))));
    assert!(!secret::belongs_to(&secret, &resource("kafka/other", json!({ "secretName": "player" }))));
}

#[test]
fn a_certificate_stays_until_a_third_of_its_life_is_left_and_a_password_for_ever() {
    let (site, user) = (site(), user("kafka/u", json!([])));
    let first = renewed(&site, &user, None, None, START);
    assert!(renewed(&site, &user, None, first.as_ref(), START + DAY).is_none());
    assert!(renewed(&site, &user, None, first.as_ref(), START + 2 * DAY + DAY / 24).is_some());

    let first = renewed(&site, &scram(), None, None, START);
    assert!(renewed(&site, &scram(), None, first.as_ref(), START + 1000 * DAY).is_none());
}

#[test]
fn a_password_stays_text_in_both_properties_files() {
    let secret = renewed(&site(), &scram(), Some(r#"a "b" \é"#), None, START).unwrap();
    let file = |key| secret::entry(&secret, key).unwrap();
    assert!(file("client.properties").ends_with("password=\"a \\\\\"b\\\\\" \\\\\\\\\\u00e9\";\n"));
    assert!(file("librdkafka.properties").ends_with("sasl.password=a \"b\" \\é\n"));
    for password in ["", "a\n", "a\nsasl.username=b", " a", "\u{feff}a"] {
        assert!(secret::unusable(password).is_some(), "{password:?}");
    }
}
