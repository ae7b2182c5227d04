//! Certificate authorities and the certificates that they issue.
//!
//! Keys are P-256 in PKCS#8, the one form that Kafka, librdkafka and rustls all read. Nothing here reads a clock or
//! does I/O.

mod authority;
mod certificate;
#[cfg(test)]
mod tests;

pub use authority::{Authority, Issued, Stage};
pub use certificate::{Certificate, Subject, Usage, Validity};

/// Why a certificate could not be read or made. No message holds key material.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the key {0} is missing")]
    Missing(&'static str),
    #[error("{0} is not valid PEM of the expected kind")]
    Malformed(&'static str),
    #[error("{0} is not the private key of {1}")]
    KeyMismatch(&'static str, &'static str),
    #[error("a certificate's common name has 1 to 64 characters, and {0:?} does not")]
    CommonName(String),
    #[error("the certificate's lifetime is out of range")]
    Lifetime,
    #[error("cannot sign the certificate: {0}")]
    Signing(#[from] rcgen::Error),
}
