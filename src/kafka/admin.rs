//! The admin client: finds a broker that answers, keeps connections, and puts a deadline on every call.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use kafka_protocol::protocol::Request;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore};
use tokio::time::timeout;

use super::connection::Connection;
use super::{Error, Result};
use crate::model::Address;

const CONNECT_DEADLINE: Duration = Duration::from_secs(5);
const CALL_DEADLINE: Duration = Duration::from_secs(25);

/// Where a cluster's brokers are, and the credentials for them, as PEM.
#[derive(Clone, PartialEq, Eq)]
pub struct Target {
    pub bootstrap: Vec<Address>,
    pub ca: Vec<u8>,
    pub cert: Vec<u8>,
    pub key: Vec<u8>,
}

pub struct Admin {
    target: Target,
    tls: Arc<ClientConfig>,
    deadline: Duration,
    /// A call takes its connection out, so one that is cancelled midway leaves none half read.
    idle: Mutex<HashMap<Address, Connection>>,
    /// Counts through the bootstrap addresses. Staying with one broker keeps reads from going back in time.
    turn: AtomicUsize,
}

impl Admin {
    /// Connects to nothing until the first call.
    pub fn new(target: Target) -> Result<Self> {
        let tls = tls_config(&target).map_err(|error| Error::Protocol(format!("unusable credentials: {error}")))?;
        Ok(Self { target, tls: Arc::new(tls), deadline: CALL_DEADLINE, idle: Mutex::default(), turn: 0.into() })
    }

    pub fn with_deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Asks any broker. Brokers forward what is for the controller.
    pub(super) async fn call<R: Request>(&self, request: &R) -> Result<R::Response> {
        let brokers = &self.target.bootstrap;
        let mut failure = Error::Protocol("the cluster has no brokers".into());
        for address in brokers.iter().cycle().skip(self.turn.load(Relaxed) % brokers.len().max(1)).take(brokers.len()) {
            match self.call_node(address, request).await {
                Ok(response) => return Ok(response),
                Err(error) => failure = error,
            }
            self.turn.fetch_add(1, Relaxed);
            if !matches!(failure, Error::Unreachable(..)) {
                break;
            }
        }
        Err(failure)
    }

    /// Asks the broker or controller at `address`.
    pub(super) async fn call_node<R: Request>(&self, address: &Address, request: &R) -> Result<R::Response> {
        let kept = self.idle().remove(address);
        if let Some(connection) = kept {
            match self.call_on(connection, address, request).await {
                // The node may have closed it while it was idle.
                Err(Error::Unreachable(..)) => {}
                result => return result,
            }
        }
        let connection = timeout(CONNECT_DEADLINE.min(self.deadline), Connection::open(address, &self.tls))
            .await
            .map_err(|elapsed| Error::Unreachable(address.clone(), elapsed.into()))??;
        self.call_on(connection, address, request).await
    }

    async fn call_on<R: Request>(&self, mut connection: Connection, to: &Address, request: &R) -> Result<R::Response> {
        let response =
            timeout(self.deadline, connection.call(request)).await.map_err(|_| Error::Timeout(to.clone()))??;
        self.idle().insert(to.clone(), connection);
        Ok(response)
    }

    fn idle(&self) -> MutexGuard<'_, HashMap<Address, Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn tls_config(target: &Target) -> anyhow::Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    for ca in CertificateDer::pem_slice_iter(&target.ca) {
        roots.add(ca?)?;
    }
    let chain = CertificateDer::pem_slice_iter(&target.cert).collect::<Result<_, _>>()?;
    let key = PrivateKeyDer::from_pem_slice(&target.key)?;
    let builder = ClientConfig::builder_with_provider(tls_provider()).with_safe_default_protocol_versions()?;
    Ok(builder.with_root_certificates(roots).with_client_auth_cert(chain, key)?)
}

pub fn tls_provider() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but it is the provider that kube uses")]
    Arc::new(rustls::crypto::ring::default_provider())
}
