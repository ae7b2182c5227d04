//! A user's Secret: all that a client needs, also under the keys that Service Binding's libraries read.
//!
//! It has no owner reference. It is known by its label and name, so that it still counts after a restore from a backup,
//! and the user's finalizer deletes it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;
use kube::api::ObjectMeta;

use super::endpoint::{Endpoint, Site};
use super::properties::{Client, Credentials, MECHANISM, jaas};
use crate::api::names::{CA_CRT, PASSWORD, USER_CRT, USER_KEY};
use crate::api::{KafkaUser, Key, labels};
use crate::pki::{Issued, Subject};

const PURPOSE: &str = "user";

/// The KafkaUser that `secret` was written for.
pub fn user_of_secret(secret: &Secret) -> Option<Key> {
    secret.labels().get(labels::PURPOSE).filter(|purpose| *purpose == PURPOSE)?;
    Some(Key::of(secret).sibling(secret.annotations().get(labels::USER)?))
}

pub fn belongs_to(secret: &Secret, user: &KafkaUser) -> bool {
    user_of_secret(secret) == Some(Key::of(user))
        && secret.annotations().get(labels::USER_OF) == Some(&membership(user))
}

/// A user of the same name may come back for another cluster, or with another kind of authentication.
fn membership(user: &KafkaUser) -> String {
    format!("{} {}", user.cluster(), user.principal())
}

pub fn entry(secret: &Secret, key: &str) -> Option<String> {
    String::from_utf8(secret.data.as_ref()?.get(key)?.0.clone()).ok()
}

/// Why `password` cannot be used, since the brokers and a client's properties must see the same text.
pub fn unusable(password: &str) -> Option<&'static str> {
    match password {
        "" => Some("is empty"),
        _ if password.len() > 1024 => Some("is longer than 1024 bytes"),
        _ if password.ends_with('\n') => Some("ends with a line break, as `echo` and editors add; write it without"),
        _ if password.contains(|c: char| c.is_control() || c == '\u{feff}') => {
            Some("holds a control character or a byte-order mark")
        }
        _ if password.trim() != password => Some("starts or ends with a space, which clients drop"),
        _ => None,
    }
}

/// The credentials that `user` should have. A password in `previous` stays, and so does a fresh certificate.
pub fn credentials(
    user: &KafkaUser,
    supplied: Option<String>,
    previous: Option<&Secret>,
    site: &Site,
    now: Timestamp,
) -> Result<Credentials, String> {
    let kept = |key| entry(previous?, key);
    if user.has_password() {
        let generated = || uuid::Uuid::new_v4().simple().to_string();
        let password =
            supplied.or(kept(PASSWORD).filter(|password| unusable(password).is_none())).unwrap_or_else(generated);
        return Ok(Credentials::Password { username: user.login(), password });
    }
    let (authority, subject) =
        (site.clients_ca.as_ref().ok_or("the cluster has no CA")?, Subject::client(user.login()));
    let issued = match kept(USER_CRT).zip(kept(USER_KEY)) {
        Some((cert, key)) if authority.is_current(&cert, &subject, now, site.lifetime) => Issued { cert, key },
        _ => authority.issue(&subject, now, site.lifetime).map_err(|error| error.to_string())?,
    };
    Ok(Credentials::Certificate(issued))
}

/// The Secret that `user` should have, unless `current` is that already.
pub fn render(
    user: &KafkaUser,
    credentials: &Credentials,
    endpoint: &Endpoint,
    site: &Site,
    current: Option<&Secret>,
) -> Option<Secret> {
    let trust = site.trust.as_deref().filter(|_| endpoint.is_encrypted());
    let data = Some(data(&Client { endpoint, trust, credentials }));
    if current.is_some_and(|current| current.data == data) {
        return None;
    }
    let Key { namespace, name } = user.secret();
    let metadata = ObjectMeta {
        name: Some(name),
        namespace: Some(namespace),
        labels: Some(labels::for_purpose(&user.spec.cluster_ref.name, PURPOSE)),
        annotations: Some([(labels::USER.into(), user.name_any()), (labels::USER_OF.into(), membership(user))].into()),
        ..ObjectMeta::default()
    };
    // A Secret's type cannot be changed.
    let type_ = current.map_or(Some("servicebinding.io/kafka".into()), |secret| secret.type_.clone());
    Some(Secret { metadata, type_, data, ..Secret::default() })
}

fn data(client: &Client) -> BTreeMap<String, ByteString> {
    let mut data = BTreeMap::new();
    let mut set =
        |keys: &[&str], value: &str| data.extend(keys.iter().map(|key| (key.to_string(), ByteString(value.into()))));
    set(&["client.properties"], &client.java());
    set(&["librdkafka.properties"], &client.librdkafka());
    set(&["type"], "kafka");
    set(&["provider"], labels::OTTLA);
    set(&["bootstrap.servers", "bootstrap-servers", "bootstrapServers"], &client.endpoint.bootstrap_servers);
    set(&["security.protocol", "securityProtocol"], client.endpoint.protocol);
    if let Some(trust) = client.trust {
        set(&[CA_CRT, "ssl.truststore.crt"], trust);
    }
    match client.credentials {
        Credentials::Certificate(Issued { cert, key }) => {
            set(&[USER_CRT, "ssl.keystore.crt"], cert);
            set(&[USER_KEY, "ssl.keystore.key"], key);
        }
        Credentials::Password { username, password } => {
            set(&["username", "user"], username);
            set(&[PASSWORD], password);
            set(&["sasl.mechanism", "saslMechanism"], MECHANISM);
            set(&["sasl.jaas.config"], &jaas(username, password));
        }
    }
    data
}
