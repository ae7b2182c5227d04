//! Looking at the certificate of a listener, and at the CAs that it accepts.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rustls::client::ResolvesClientCert;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::sign::CertifiedKey;
use rustls::{ClientConfig, DigitallySignedStruct, SignatureScheme};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::kafka::tls_provider;
use crate::kafka::{Admin, Error, Result};
use crate::model::Address;
use crate::model::nodes::Served;

impl Admin {
    /// What the listener at `address` serves. Kafka does not report whether it has reloaded its files; this does.
    pub async fn served(address: &Address, deadline: Duration) -> Result<Served> {
        let onlooker = Arc::new(Onlooker::default());
        let builder = ClientConfig::builder_with_provider(tls_provider()).with_safe_default_protocol_versions();
        let builder = builder
            .map_err(|error| Error::Protocol(error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(onlooker.clone());
        let connector = TlsConnector::from(Arc::new(builder.with_client_cert_resolver(onlooker.clone())));
        let handshake = async {
            let name = ServerName::try_from(address.host.clone()).map_err(io::Error::other)?;
            connector.connect(name, TcpStream::connect((address.host.as_str(), address.port)).await?).await
        };
        let result = tokio::time::timeout(deadline, handshake).await.map_err(|_| Error::Timeout(address.clone()))?;
        let served = onlooker.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        match result {
            // Under TLS 1.2 the handshake itself fails for want of a client certificate, but all is seen by then.
            Err(error) if served.authorities.is_empty() => Err(Error::Unreachable(address.clone(), error)),
            _ => Ok(served),
        }
    }
}

/// Notes what a server shows, and verifies none of it, since an old or expired certificate is what it is there to find.
/// It presents no credentials, and its connection carries no request.
#[derive(Debug, Default)]
struct Onlooker(Mutex<Served>);

impl ServerCertVerifier for Onlooker {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).certificate = certificate.to_vec();
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        use SignatureScheme::*;
        vec![ECDSA_NISTP256_SHA256, ECDSA_NISTP384_SHA384, RSA_PSS_SHA256, RSA_PKCS1_SHA256]
    }
}

impl ResolvesClientCert for Onlooker {
    fn resolve(&self, authorities: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        let names = authorities.iter().map(|name| name.to_vec()).collect();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).authorities = names;
        None
    }

    fn has_certs(&self) -> bool {
        false
    }
}
