//! Where a cluster's brokers are, and how to prove to them who is calling.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::ByteString;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore};

use crate::api::names;
use crate::api::status::listed;
use crate::model::Address;

const MECHANISMS: [&str; 3] = ["SCRAM-SHA-512", "SCRAM-SHA-256", "PLAIN"];

/// It has no `Debug`, so that no key or password can reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Target {
    pub bootstrap: Vec<Address>,
    pub tls: Option<Tls>,
    pub sasl: Option<Sasl>,
    /// Checked on every new connection, for an address that the operator does not control.
    pub cluster_id: Option<String>,
}

/// All in PEM.
#[derive(Clone, PartialEq, Eq)]
pub struct Tls {
    /// `None` trusts the public CAs.
    pub ca: Option<String>,
    /// A certificate and its key.
    pub identity: Option<(String, String)>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Sasl {
    pub mechanism: String,
    pub username: String,
    pub password: String,
}

type Data = BTreeMap<String, ByteString>;

fn entry(data: &Data, key: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&data.get(key)?.0).into())
}

impl Target {
    /// A cluster that the operator runs, with the data of its operator's Secret.
    pub fn own(bootstrap: Vec<Address>, data: &Data) -> Option<Self> {
        let identity = (entry(data, names::TLS_CRT)?, entry(data, names::TLS_KEY)?);
        let tls = Tls { ca: Some(entry(data, names::CA_CRT)?), identity: Some(identity) };
        Some(Self { bootstrap, tls: Some(tls), sasl: None, cluster_id: None })
    }

    /// A cluster that runs elsewhere, with the data of the Secret that its spec names. An error is about that Secret.
    pub fn external(bootstrap: Vec<Address>, data: Option<&Data>) -> Result<Self, String> {
        let Some(data) = data else { return Ok(Self { bootstrap, tls: None, sasl: None, cluster_id: None }) };
        // A file's last line break is no part of a word or a password.
        let line = |key| entry(data, key).map(|text| text.trim_end_matches(['\r', '\n']).to_owned());
        let pair = |a, b, values| match values {
            (Some(first), Some(second)) => Ok(Some((first, second))),
            (None, None) => Ok(None),
            _ => Err(format!("it needs both {a} and {b}, or neither")),
        };
        let identity =
            pair(names::USER_CRT, names::USER_KEY, (entry(data, names::USER_CRT), entry(data, names::USER_KEY)))?;
        let login = pair("username", names::PASSWORD, (line("username"), line(names::PASSWORD)))?;
        let mechanism = line("sasl.mechanism").map_or("SCRAM-SHA-512".into(), |name| name.to_uppercase());
        if !MECHANISMS.contains(&mechanism.as_str()) {
            return Err(format!("its sasl.mechanism must be one of {}", listed(MECHANISMS)));
        }
        let protocol = line("security.protocol").map(|protocol| protocol.to_uppercase());
        let is_encrypted = match (protocol.as_deref(), login.is_some()) {
            (None, _) | (Some("SSL"), false) | (Some("SASL_SSL"), true) => true,
            (Some("PLAINTEXT"), false) | (Some("SASL_PLAINTEXT"), true) => false,
            (_, true) => return Err("with a password, its security.protocol must be SASL_SSL or SASL_PLAINTEXT".into()),
            (_, false) => return Err("with no password, its security.protocol must be SSL or PLAINTEXT".into()),
        };
        Ok(Self {
            bootstrap,
            tls: is_encrypted.then(|| Tls { ca: entry(data, names::CA_CRT), identity }),
            sasl: login.map(|(username, password)| Sasl { mechanism, username, password }),
            cluster_id: None,
        })
    }
}

impl Tls {
    pub(super) fn config(&self) -> anyhow::Result<Arc<ClientConfig>> {
        let mut roots = RootCertStore::empty();
        match &self.ca {
            Some(pem) => {
                for ca in CertificateDer::pem_slice_iter(pem.as_bytes()) {
                    roots.add(ca?)?;
                }
            }
            None => roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
        }
        anyhow::ensure!(!roots.is_empty(), "{} holds no certificate", names::CA_CRT);
        let builder = ClientConfig::builder_with_provider(tls_provider()).with_safe_default_protocol_versions()?;
        let builder = builder.with_root_certificates(roots);
        let Some((cert, key)) = &self.identity else { return Ok(Arc::new(builder.with_no_client_auth())) };
        let chain = CertificateDer::pem_slice_iter(cert.as_bytes()).collect::<Result<_, _>>()?;
        // The parser's error may quote the key.
        let key = PrivateKeyDer::from_pem_slice(key.as_bytes()).map_err(|_| anyhow::anyhow!("the key is not PEM"))?;
        Ok(Arc::new(builder.with_client_auth_cert(chain, key)?))
    }
}

pub fn tls_provider() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but it is the provider that kube uses")]
    Arc::new(rustls::crypto::ring::default_provider())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn external(entries: &[(&str, &str)]) -> Result<Target, String> {
        let data = entries.iter().map(|(key, value)| (key.to_string(), ByteString(value.as_bytes().into()))).collect();
        Target::external(Vec::new(), Some(&data))
    }

    #[test]
    fn a_password_goes_over_tls_unless_the_secret_says_otherwise() {
        let login = [("username", "admin\n"), ("password", "p w\r\n")];
        let target = external(&login).unwrap();
        let sasl = target.sasl.unwrap();
        assert!(target.tls.is_some());
        assert_eq!([sasl.mechanism, sasl.username, sasl.password], ["SCRAM-SHA-512", "admin", "p w"]);
        assert!(external(&[login[0], login[1], ("security.protocol", "sasl_plaintext")]).unwrap().tls.is_none());
    }

    #[test]
    fn a_secret_that_is_half_filled_in_is_refused() {
        let cases = [
            (&[("password", "p")][..], "both username and password"),
            (&[("user.crt", "c")], "both user.crt and user.key"),
            (&[("security.protocol", "SASL_SSL")], "with no password"),
            (&[("sasl.mechanism", "GSSAPI")], "sasl.mechanism must be one of"),
        ];
        for (entries, expected) in cases {
            assert!(external(entries).is_err_and(|message| message.contains(expected)), "{expected}");
        }
    }
}
