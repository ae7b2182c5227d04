//! The two client configurations in a user's Secret. Neither refers to another file.

use std::fmt::Write;

/// OpenSSL reads PEM in pieces of this many bytes, and takes each piece for a line.
const OPENSSL_LINE: usize = 254;

/// How a client connects.
pub struct Connection<'a> {
    pub bootstrap_servers: &'a str,
    pub ca: &'a str,
    pub cert: &'a str,
    pub key: &'a str,
}

impl Connection<'_> {
    /// For Kafka's Java clients and tools.
    pub fn java(&self) -> String {
        let entries = [
            ("bootstrap.servers", self.bootstrap_servers),
            ("security.protocol", "SSL"),
            ("ssl.truststore.type", "PEM"),
            ("ssl.truststore.certificates", self.ca),
            ("ssl.keystore.type", "PEM"),
            ("ssl.keystore.certificate.chain", self.cert),
            ("ssl.keystore.key", self.key),
        ];
        entries.map(|(key, value)| format!("{key}={}\n", java_escaped(value))).concat()
    }

    /// For kcat and other programs on librdkafka, which read `key=value` lines with no escapes.
    pub fn librdkafka(&self) -> String {
        let entries = [
            ("bootstrap.servers", self.bootstrap_servers.into()),
            ("security.protocol", "SSL".into()),
            ("ssl.ca.pem", on_one_line(self.ca)),
            ("ssl.certificate.pem", on_one_line(self.cert)),
            ("ssl.key.pem", on_one_line(self.key)),
        ];
        entries.map(|(key, value): (_, String)| format!("{key}={value}\n")).concat()
    }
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
