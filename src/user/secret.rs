//! A user's Secret: all that a client needs, also under the keys that Service Binding's libraries read.
//!
//! It has no owner reference. It is known by its label and name, so that it still counts after a restore from a backup,
//! and the user's finalizer deletes it.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;
use kube::api::ObjectMeta;

use super::properties::Connection;
use crate::api::{KafkaUser, Key, labels, names};
use crate::pki::{self, Authority, Issued, Subject};

const PURPOSE: &str = "user";
const CERT: &str = "user.crt";
const KEY: &str = "user.key";

/// What a cluster puts in its users' Secrets.
pub struct Issuer {
    pub clients_ca: Authority,
    /// Verifies the brokers.
    pub trust: String,
    pub bootstrap_servers: String,
    pub lifetime: Duration,
}

/// The KafkaUser that `secret` was written for, and its cluster.
pub fn user_of_secret(secret: &Secret) -> Option<(Key, Key)> {
    secret.labels().get(labels::PURPOSE).filter(|purpose| *purpose == PURPOSE)?;
    Some((Key::of(secret).sibling(secret.annotations().get(labels::USER)?), labels::cluster_of(secret)?))
}

pub fn belongs_to(secret: &Secret, user: &KafkaUser) -> bool {
    user_of_secret(secret) == Some((Key::of(user), user.cluster()))
}

impl Issuer {
    /// The Secret that `user` should have, unless `current` is that already. A certificate stays while it is fresh.
    pub fn renew(
        &self,
        user: &KafkaUser,
        current: Option<&Secret>,
        now: Timestamp,
    ) -> Result<Option<Secret>, pki::Error> {
        let subject = Subject::client(user.kafka_name());
        let data = current.and_then(|secret| secret.data.as_ref());
        let text = |key: &str| String::from_utf8(data?.get(key)?.0.clone()).ok();
        let kept = text(CERT)
            .zip(text(KEY))
            .filter(|(cert, _)| self.clients_ca.is_current(cert, &subject, now, self.lifetime));
        let issued = match kept {
            Some((cert, key)) => Issued { cert, key },
            None => self.clients_ca.issue(&subject, now, self.lifetime)?,
        };
        let wanted = self.data(&issued);
        if data == Some(&wanted) {
            return Ok(None);
        }
        let Key { namespace, name } = user.secret();
        let metadata = ObjectMeta {
            name: Some(name),
            namespace: Some(namespace),
            labels: Some(labels::for_purpose(&user.spec.cluster_ref.name, PURPOSE)),
            annotations: Some([(labels::USER.into(), user.name_any())].into()),
            ..ObjectMeta::default()
        };
        // A Secret's type cannot be changed.
        let type_ = current.map_or(Some("servicebinding.io/kafka".into()), |secret| secret.type_.clone());
        Ok(Some(Secret { metadata, type_, data: Some(wanted), ..Secret::default() }))
    }

    fn data(&self, Issued { cert, key }: &Issued) -> BTreeMap<String, ByteString> {
        let (servers, ca) = (self.bootstrap_servers.as_str(), self.trust.as_str());
        let connection = Connection { bootstrap_servers: servers, ca, cert, key };
        let entries = [
            (names::CA_CRT, ca),
            (CERT, cert),
            (KEY, key),
            ("bootstrap.servers", servers),
            ("client.properties", &connection.java()),
            ("librdkafka.properties", &connection.librdkafka()),
            ("type", "kafka"),
            ("provider", labels::OTTLA),
            ("bootstrap-servers", servers),
            ("bootstrapServers", servers),
            ("security.protocol", "SSL"),
            ("securityProtocol", "SSL"),
            ("ssl.truststore.crt", ca),
            ("ssl.keystore.crt", cert),
            ("ssl.keystore.key", key),
        ];
        entries.into_iter().map(|(key, value)| (key.into(), ByteString(value.into()))).collect()
    }
}
