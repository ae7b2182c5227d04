//! What a certificate says, and when it is due for renewal.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use x509_parser::extensions::{GeneralName, ParsedExtension};
use x509_parser::pem::Pem;

use super::Error;

/// Certificates start this many seconds in the past, so that a peer whose clock is behind accepts them.
pub(super) const BACKDATE: i64 = 300;

/// Which end of a connection may present a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Client,
    Server,
    Both,
}

/// Whom a certificate is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub common_name: String,
    pub dns_names: Vec<String>,
    pub usage: Usage,
}

impl Subject {
    /// A client, which needs no DNS name.
    pub fn client(common_name: impl Into<String>) -> Self {
        Self { common_name: common_name.into(), dns_names: Vec::new(), usage: Usage::Client }
    }
}

/// When a certificate was issued and when it expires, in seconds since the Unix epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Validity {
    pub issued: i64,
    pub expires: i64,
}

impl Validity {
    pub(super) fn starting(now: Timestamp, lifetime: Duration) -> Result<Self, Error> {
        let expires = now.checked_add(lifetime).map_err(|_| Error::Lifetime)?;
        Ok(Self { issued: now.as_second(), expires: expires.as_second() })
    }

    /// Whether more than a third of its life is left. One that lives longer than `lifetime` is never fresh, so that a
    /// shortened lifetime takes effect at once.
    pub fn is_fresh(self, now: Timestamp, lifetime: Duration) -> bool {
        let life = self.expires.saturating_sub(self.issued);
        let left = self.expires.saturating_sub(now.as_second());
        left > life / 3 && life.unsigned_abs() <= lifetime.as_secs()
    }

    pub fn is_expired(self, now: Timestamp) -> bool {
        now.as_second() > self.expires
    }
}

/// A parsed certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub der: Vec<u8>,
    /// Absent for a certificate with no extended key usage, such as a CA's.
    pub subject: Option<Subject>,
    /// The distinguished name in DER, as a TLS server lists the CAs that it accepts.
    pub name: Vec<u8>,
    pub public_key: Vec<u8>,
    /// The identifier of its own key, in hex. Only a CA has one.
    pub key_id: String,
    /// The identifier of the key that signed it, in hex.
    pub issuer_key_id: String,
    pub validity: Validity,
}

impl Certificate {
    /// The first certificate in `pem`, which may hold a private key too.
    pub fn parse(pem: impl AsRef<[u8]>) -> Option<Self> {
        Self::parse_all(pem).into_iter().next()
    }

    /// Every readable certificate in `pem`.
    pub fn parse_all(pem: impl AsRef<[u8]>) -> Vec<Self> {
        let blocks = Pem::iter_from_buffer(pem.as_ref()).map_while(Result::ok);
        blocks
            .filter(|block| block.label == "CERTIFICATE")
            .filter_map(|block| Self::from_der(&block.contents))
            .collect()
    }

    fn from_der(der: &[u8]) -> Option<Self> {
        let (_, x509) = x509_parser::parse_x509_certificate(der).ok()?;
        let (mut key_id, mut issuer_key_id, mut dns_names, mut usage) = (None, None, Vec::new(), None);
        for extension in x509.extensions() {
            match extension.parsed_extension() {
                ParsedExtension::SubjectKeyIdentifier(id) => key_id = Some(hex(id.0)),
                ParsedExtension::AuthorityKeyIdentifier(id) => {
                    issuer_key_id = id.key_identifier.as_ref().map(|id| hex(id.0));
                }
                ParsedExtension::SubjectAlternativeName(names) => {
                    dns_names.extend(names.general_names.iter().filter_map(|name| match name {
                        GeneralName::DNSName(name) => Some((*name).to_owned()),
                        _ => None,
                    }));
                }
                ParsedExtension::ExtendedKeyUsage(usages) => {
                    usage = match (usages.client_auth, usages.server_auth) {
                        (true, true) => Some(Usage::Both),
                        (true, false) => Some(Usage::Client),
                        (false, true) => Some(Usage::Server),
                        (false, false) => None,
                    };
                }
                _ => {}
            }
        }
        let common_name = x509.subject().iter_common_name().next().and_then(|name| name.as_str().ok());
        Some(Self {
            der: der.to_vec(),
            subject: common_name.zip(usage).map(|(name, usage)| Subject { common_name: name.into(), dns_names, usage }),
            name: x509.subject().as_raw().to_vec(),
            public_key: x509.public_key().subject_public_key.data.to_vec(),
            key_id: key_id.unwrap_or_default(),
            issuer_key_id: issuer_key_id.unwrap_or_default(),
            validity: Validity {
                issued: x509.validity().not_before.timestamp().saturating_add(BACKDATE),
                expires: x509.validity().not_after.timestamp(),
            },
        })
    }
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
