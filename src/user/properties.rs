//! The two client configurations in a user's Secret. Neither refers to another file.

use std::fmt::Write;

use super::endpoint::Endpoint;
use crate::pki::Issued;

/// OpenSSL reads PEM in pieces of this many bytes, and takes each piece for a line.
const OPENSSL_LINE: usize = 254;

const LOGIN_MODULE: &str = "org.apache.kafka.common.security.scram.ScramLoginModule";
pub const MECHANISM: &str = "SCRAM-SHA-512";

/// It has no `Debug`, so that no key or password can reach a log.
pub enum Credentials {
    Certificate(Issued),
    Password { username: String, password: String },
}

/// How a client connects.
pub struct Client<'a> {
    pub endpoint: &'a Endpoint,
    pub trust: Option<&'a str>,
    pub credentials: &'a Credentials,
}

impl Client<'_> {
    /// For Kafka's Java clients and tools.
    pub fn java(&self) -> String {
        let mut entries = self.address();
        if let Some(trust) = self.trust {
            entries.extend([("ssl.truststore.type", "PEM".into()), ("ssl.truststore.certificates", trust.into())]);
        }
        entries.extend(match self.credentials {
            Credentials::Certificate(Issued { cert, key }) => vec![
                ("ssl.keystore.type", "PEM".into()),
                ("ssl.keystore.certificate.chain", cert.clone()),
                ("ssl.keystore.key", key.clone()),
            ],
            Credentials::Password { username, password } => {
                vec![("sasl.mechanism", MECHANISM.into()), ("sasl.jaas.config", jaas(username, password))]
            }
        });
        entries.iter().map(|(key, value)| format!("{key}={}\n", java_escaped(value))).collect()
    }

    /// For kcat and other programs on librdkafka, which read `key=value` lines with no escapes.
    pub fn librdkafka(&self) -> String {
        let mut entries = self.address();
        entries.extend(self.trust.map(|trust| ("ssl.ca.pem", on_one_line(trust))));
        entries.extend(match self.credentials {
            Credentials::Certificate(Issued { cert, key }) => {
                vec![("ssl.certificate.pem", on_one_line(cert)), ("ssl.key.pem", on_one_line(key))]
            }
            Credentials::Password { username, password } => {
                vec![
                    ("sasl.mechanism", MECHANISM.into()),
                    ("sasl.username", username.clone()),
                    ("sasl.password", password.clone()),
                ]
            }
        });
        entries.iter().map(|(key, value)| format!("{key}={value}\n")).collect()
    }

    fn address(&self) -> Vec<(&'static str, String)> {
        vec![
            ("bootstrap.servers", self.endpoint.bootstrap_servers.clone()),
            ("security.protocol", self.endpoint.protocol.into()),
        ]
    }
}

/// The value of `sasl.jaas.config`, which has quoting of its own.
pub fn jaas(username: &str, password: &str) -> String {
    let [username, password] = [username, password].map(|text| text.replace('\\', "\\\\").replace('"', "\\\""));
    format!(r#"{LOGIN_MODULE} required username="{username}" password="{password}";"#)
}

/// Java reads a properties file as Latin-1, so all but printable ASCII is escaped.
fn java_escaped(value: &str) -> String {
    let mut escaped = String::with_capacity(value.len());
    for unit in value.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'\n') => escaped.push_str("\\n"),
            Ok(b'\\') => escaped.push_str("\\\\"),
            Ok(byte @ b' '..=b'~') => escaped.push(byte.into()),
            _ => drop(write!(escaped, "\\u{unit:04x}")),
        }
    }
    escaped
}

/// PEM with spaces in the place of line breaks, so many that each marker starts one of OpenSSL's pieces.
fn on_one_line(pem: &str) -> String {
    let mut line = String::new();
    let pad = |line: &mut String| line.push_str(&" ".repeat(line.len().next_multiple_of(OPENSSL_LINE) - line.len()));
    for part in pem.lines().map(str::trim) {
        let is_marker = part.starts_with("-----");
        if is_marker {
            pad(&mut line);
        }
        line.push_str(part);
        if is_marker {
            pad(&mut line);
        }
    }
    line.trim_end().into()
}
