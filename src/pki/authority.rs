//! A certificate authority, as its Secret stores it, and the stages of replacing its key.
//!
//! | Key of the Secret      | Holds                                           |
//! |------------------------|-------------------------------------------------|
//! | `ca.crt`, `ca.key`     | the CA that signs                               |
//! | `next.crt`, `next.key` | its successor: trusted, but not signing yet     |
//! | `previous.crt`         | its predecessor: trusted, but no longer signing |

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::ByteString;
use rcgen::{
    BasicConstraints, CertificateParams, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
    KeyUsagePurpose,
};
use time::OffsetDateTime;

use super::certificate::{BACKDATE, hex};
use super::{Certificate, Error, Subject, Usage, Validity};

const CERT: &str = "ca.crt";
const KEY: &str = "ca.key";
const NEXT_CERT: &str = "next.crt";
const NEXT_KEY: &str = "next.key";
const PREVIOUS_CERT: &str = "previous.crt";

/// A certificate and its private key, both in PEM. It has no `Debug`, so that the key cannot reach a log.
#[derive(Clone)]
pub struct Issued {
    pub cert: String,
    pub key: String,
}

/// How far the replacement of a CA's key has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// One key, which signs.
    Single,
    /// Both keys are trusted and the old one signs.
    Introduced,
    /// Both keys are trusted and the new one signs.
    Promoted,
}

/// A CA: the key that signs, and every certificate that is trusted in its name.
#[derive(Clone)]
pub struct Authority {
    signer: Arc<Signer>,
    next: Option<Arc<Signer>>,
    previous: Option<String>,
    bundle: String,
}

impl Authority {
    pub fn generate(common_name: &str, now: Timestamp, lifetime: Duration) -> Result<Self, Error> {
        Ok(Self::assemble(Signer::generate(common_name, now, lifetime)?, None, None))
    }

    /// Reads the data of a CA's Secret.
    pub fn load(data: &BTreeMap<String, ByteString>) -> Result<Self, Error> {
        let text = |name: &'static str| {
            let bytes = data.get(name).ok_or(Error::Missing(name))?;
            std::str::from_utf8(&bytes.0).map_err(|_| Error::Malformed(name))
        };
        let signer = |cert, key| {
            let pair = KeyPair::from_pem(text(key)?).map_err(|_| Error::Malformed(key))?;
            Signer::new(text(cert)?, pair, cert, key)
        };
        let next = data.contains_key(NEXT_CERT).then(|| signer(NEXT_CERT, NEXT_KEY)).transpose()?;
        let previous = data.contains_key(PREVIOUS_CERT).then(|| text(PREVIOUS_CERT).map(terminated)).transpose()?;
        Ok(Self::assemble(signer(CERT, KEY)?, next, previous))
    }

    /// The data of this CA's Secret.
    pub fn to_data(&self) -> BTreeMap<String, ByteString> {
        let mut data = vec![(CERT, self.signer.pem.clone()), (KEY, self.signer.issuer.key().serialize_pem())];
        if let Some(next) = &self.next {
            data.extend([(NEXT_CERT, next.pem.clone()), (NEXT_KEY, next.issuer.key().serialize_pem())]);
        }
        data.extend(self.previous.clone().map(|pem| (PREVIOUS_CERT, pem)));
        data.into_iter().map(|(name, text)| (name.to_owned(), ByteString(text.into_bytes()))).collect()
    }

    /// Oldest first, so that a promotion leaves the bundle as it is.
    fn assemble(signer: Arc<Signer>, next: Option<Arc<Signer>>, previous: Option<String>) -> Self {
        let certs = [previous.as_deref(), Some(&signer.pem), next.as_ref().map(|next| next.pem.as_str())];
        let bundle = certs.into_iter().flatten().collect();
        Self { signer, next, previous, bundle }
    }

    /// Every certificate that a peer must trust, in PEM.
    pub fn trust_bundle(&self) -> &str {
        &self.bundle
    }

    /// The certificate of the key that signs.
    pub fn certificate(&self) -> &Certificate {
        &self.signer.certificate
    }

    /// Makes a key and a certificate for it.
    pub fn issue(&self, subject: &Subject, now: Timestamp, lifetime: Duration) -> Result<Issued, Error> {
        let mut params = params(&subject.common_name, subject.dns_names.clone(), now, lifetime)?;
        params.use_authority_key_identifier_extension = true;
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        params.extended_key_usages = match subject.usage {
            Usage::Client => vec![ExtendedKeyUsagePurpose::ClientAuth],
            Usage::Server => vec![ExtendedKeyUsagePurpose::ServerAuth],
            Usage::Both => vec![ExtendedKeyUsagePurpose::ServerAuth, ExtendedKeyUsagePurpose::ClientAuth],
        };
        let key = new_key()?;
        Ok(Issued { cert: params.signed_by(&key, &self.signer.issuer)?.pem(), key: key.serialize_pem() })
    }

    /// Whether a certificate can stay: it is from the key that signs now, for this subject, and fresh.
    ///
    /// The issuer is known by its key identifier. Verifying signatures would make a sweep over thousands of users
    /// slow, and Kafka verifies them anyway.
    pub fn is_current(
        &self,
        cert_pem: impl AsRef<[u8]>,
        subject: &Subject,
        now: Timestamp,
        lifetime: Duration,
    ) -> bool {
        Certificate::parse(cert_pem).is_some_and(|cert| {
            cert.issuer_key_id == self.certificate().key_id
                && cert.subject.as_ref() == Some(subject)
                && cert.validity.is_fresh(now, lifetime)
        })
    }

    /// A new certificate for the same key and name, so that all it has signed stays valid.
    pub fn renew(&self, common_name: &str, now: Timestamp, lifetime: Duration) -> Result<Self, Error> {
        let key = KeyPair::from_pem(&self.signer.issuer.key().serialize_pem())?;
        let signer = Signer::self_signed(common_name, key, now, lifetime)?;
        Ok(Self::assemble(signer, self.next.clone(), self.previous.clone()))
    }

    pub fn stage(&self) -> Stage {
        match (&self.next, &self.previous) {
            (Some(_), _) => Stage::Introduced,
            (None, Some(_)) => Stage::Promoted,
            (None, None) => Stage::Single,
        }
    }

    /// The following stage: a new key is introduced, then promoted, and then the old one is dropped.
    pub fn advance(&self, common_name: &str, now: Timestamp, lifetime: Duration) -> Result<Self, Error> {
        let signer = self.signer.clone();
        Ok(match (&self.next, &self.previous) {
            (Some(next), _) => Self::assemble(next.clone(), None, Some(signer.pem.clone())),
            (None, Some(_)) => Self::assemble(signer, None, None),
            (None, None) => Self::assemble(signer, Some(Signer::generate(common_name, now, lifetime)?), None),
        })
    }
}

struct Signer {
    pem: String,
    certificate: Certificate,
    issuer: Issuer<'static, KeyPair>,
}

impl Signer {
    fn new(pem: &str, key: KeyPair, cert_name: &'static str, key_name: &'static str) -> Result<Arc<Self>, Error> {
        let certificate = Certificate::parse(pem).ok_or(Error::Malformed(cert_name))?;
        if certificate.public_key != key.public_key_raw() {
            return Err(Error::KeyMismatch(key_name, cert_name));
        }
        let issuer = Issuer::from_ca_cert_pem(pem, key).map_err(|_| Error::Malformed(cert_name))?;
        Ok(Arc::new(Self { pem: terminated(pem), certificate, issuer }))
    }

    fn generate(common_name: &str, now: Timestamp, lifetime: Duration) -> Result<Arc<Self>, Error> {
        Self::self_signed(common_name, new_key()?, now, lifetime)
    }

    fn self_signed(common_name: &str, key: KeyPair, now: Timestamp, lifetime: Duration) -> Result<Arc<Self>, Error> {
        let mut params = params(common_name, Vec::new(), now, lifetime)?;
        // Each key has a name of its own, so that a handshake shows which of them a broker trusts.
        let key_id = hex(&params.key_identifier(&key));
        params.distinguished_name.push(DnType::OrganizationalUnitName, key_id);
        params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        let pem = params.self_signed(&key)?.pem();
        Self::new(&pem, key, CERT, KEY)
    }
}

fn new_key() -> Result<KeyPair, Error> {
    Ok(KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?)
}

fn params(name: &str, dns_names: Vec<String>, now: Timestamp, lifetime: Duration) -> Result<CertificateParams, Error> {
    if !(1..=64).contains(&name.chars().count()) {
        return Err(Error::CommonName(name.to_owned()));
    }
    let validity = Validity::starting(now, lifetime)?;
    let time = |second| OffsetDateTime::from_unix_timestamp(second).map_err(|_| Error::Lifetime);
    let mut params = CertificateParams::new(dns_names)?;
    params.distinguished_name = DistinguishedName::new();
    params.distinguished_name.push(DnType::CommonName, name);
    params.not_before = time(validity.issued - BACKDATE)?;
    params.not_after = time(validity.expires)?;
    // rcgen would derive the serial number from the key, and a renewed CA would then repeat it.
    params.serial_number = Some(uuid::Uuid::new_v4().as_bytes().to_vec().into());
    Ok(params)
}

/// PEM that other PEM can be appended to.
fn terminated(pem: &str) -> String {
    format!("{}\n", pem.trim_end())
}
