use std::time::Duration;

use jiff::Timestamp;

use super::*;

const HOUR: Duration = Duration::from_secs(3600);

fn minute(minute: i64) -> Timestamp {
    Timestamp::from_second(1_800_000_000 + minute * 60).unwrap()
}

fn authority() -> Authority {
    Authority::generate("main-cluster-ca", minute(0), HOUR * 10).unwrap()
}

/// Checks the signature itself, which the code under test never does.
fn verifies(cert: &str, bundle: &str) -> bool {
    let der = Certificate::parse(cert).unwrap().der;
    let (_, leaf) = x509_parser::parse_x509_certificate(&der).unwrap();
    Certificate::parse_all(bundle).iter().any(|ca| {
        let (_, ca) = x509_parser::parse_x509_certificate(&ca.der).unwrap();
        leaf.issuer().as_raw() == ca.subject().as_raw() && leaf.verify_signature(Some(ca.public_key())).is_ok()
    })
}

#[test]
fn a_certificate_is_current_until_a_third_of_its_life_is_left() {
    let (ca, subject) = (authority(), Subject::client("player"));
    let issued = ca.issue(&subject, minute(0), HOUR).unwrap();
    assert!(issued.key.starts_with("-----BEGIN PRIVATE KEY-----"));
    assert!(verifies(&issued.cert, ca.trust_bundle()));
    assert!(ca.is_current(&issued.cert, &subject, minute(39), HOUR));
    assert!(!ca.is_current(&issued.cert, &subject, minute(40), HOUR));
}

#[test]
fn another_subject_issuer_or_a_shorter_lifetime_needs_a_new_certificate() {
    let ca = authority();
    let subject = Subject { common_name: "_node".into(), dns_names: vec!["*.a.svc".into()], usage: Usage::Both };
    let cert = ca.issue(&subject, minute(0), HOUR).unwrap().cert;
    assert!(ca.is_current(&cert, &subject, minute(1), HOUR * 2));
    assert!(!ca.is_current(&cert, &subject, minute(1), HOUR / 2));
    assert!(!authority().is_current(&cert, &subject, minute(1), HOUR));
    assert!(!ca.is_current(&cert, &Subject { dns_names: vec![], ..subject.clone() }, minute(1), HOUR));
    assert!(!ca.is_current(&cert, &Subject { usage: Usage::Server, ..subject.clone() }, minute(1), HOUR));
    assert!(!ca.is_current("not a certificate", &subject, minute(1), HOUR));
}

#[test]
fn a_name_of_65_characters_is_refused_and_not_truncated() {
    let ca = authority();
    assert!(ca.issue(&Subject::client("a".repeat(64)), minute(0), HOUR).is_ok());
    let error = ca.issue(&Subject::client("a".repeat(65)), minute(0), HOUR).err().unwrap();
    assert!(error.to_string().contains("1 to 64 characters"), "{error}");
}

#[test]
fn a_renewed_ca_and_the_old_one_vouch_for_the_same_certificates() {
    let (old, subject) = (authority(), Subject::client("player"));
    let new = old.renew("main-cluster-ca", minute(500), HOUR * 10).unwrap();
    assert!(new.certificate().validity.expires > old.certificate().validity.expires);
    let before = old.issue(&subject, minute(499), HOUR).unwrap().cert;
    assert!(verifies(&before, new.trust_bundle()) && new.is_current(&before, &subject, minute(500), HOUR));
    assert!(verifies(&new.issue(&subject, minute(500), HOUR).unwrap().cert, old.trust_bundle()));
}

#[test]
fn each_stage_of_a_replacement_trusts_what_its_neighbours_sign() {
    let advance = |ca: &Authority| Authority::load(&ca.advance("ca", minute(1), HOUR).unwrap().to_data()).unwrap();
    let sign = |ca: &Authority| ca.issue(&Subject::client("player"), minute(1), HOUR).unwrap().cert;
    let first = authority();
    let introduced = advance(&first);
    let promoted = advance(&introduced);
    let last = advance(&promoted);
    assert_eq!(
        [introduced.stage(), promoted.stage(), last.stage()],
        [Stage::Introduced, Stage::Promoted, Stage::Single]
    );
    for (a, b) in [(&first, &introduced), (&introduced, &promoted), (&promoted, &last)] {
        assert!(verifies(&sign(a), b.trust_bundle()) && verifies(&sign(b), a.trust_bundle()));
    }
    assert_eq!(introduced.trust_bundle(), promoted.trust_bundle());
    assert!(!verifies(&sign(&first), last.trust_bundle()));
}

#[test]
fn a_damaged_secret_is_refused_by_the_name_of_its_key() {
    let mut data = authority().to_data();
    data.insert("ca.key".into(), authority().to_data()["ca.key"].clone());
    assert_eq!(Authority::load(&data).err().unwrap().to_string(), "ca.key is not the private key of ca.crt");
    data.remove("ca.key");
    assert_eq!(Authority::load(&data).err().unwrap().to_string(), "the key ca.key is missing");
}
