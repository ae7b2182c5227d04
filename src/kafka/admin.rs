//! The admin client: finds a broker that answers, keeps connections, and puts a deadline on every call.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use kafka_protocol::messages::DescribeQuorumRequest;
use kafka_protocol::protocol::Request;
use rustls::ClientConfig;
use tokio::time::timeout;

use super::connection::Connection;
use super::{Error, Result, Target};
use crate::model::Address;

const CONNECT_DEADLINE: Duration = Duration::from_secs(5);
const CALL_DEADLINE: Duration = Duration::from_secs(25);

pub struct Admin {
    target: Target,
    tls: Option<Arc<ClientConfig>>,
    deadline: Duration,
    /// A call takes its connection out, so one that is cancelled midway leaves none half read.
    idle: Mutex<HashMap<Address, Connection>>,
    /// Counts through the bootstrap addresses. Staying with one broker keeps reads from going back in time.
    turn: AtomicUsize,
    /// Set for a cluster on ZooKeeper, whose other brokers forward nothing.
    controller: Mutex<Option<Address>>,
}

impl Admin {
    /// Connects to nothing until the first call.
    pub fn new(target: Target) -> Result<Self> {
        let tls = target.tls.as_ref().map(|tls| tls.config()).transpose();
        let tls = tls.map_err(|error| Error::Protocol(format!("unusable credentials: {error}")))?;
        let (idle, controller) = Default::default();
        Ok(Self { target, tls, deadline: CALL_DEADLINE, idle, turn: 0.into(), controller })
    }

    pub fn with_deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Asks any broker. Brokers forward what is for the controller.
    pub(super) async fn call<R: Request>(&self, request: &R) -> Result<R::Response> {
        self.call_as::<R, _>(|_| request).await
    }

    /// Like [`Self::call`], for a request that depends on the version that it will be sent at.
    pub(super) async fn call_as<R: Request, B: Borrow<R>>(&self, request: impl Fn(i16) -> B) -> Result<R::Response> {
        let (brokers, controller) = (&self.target.bootstrap, lock(&self.controller).clone());
        let in_turn = brokers.iter().cycle().skip(self.turn.load(Relaxed) % brokers.len().max(1)).take(brokers.len());
        let mut failure = Error::Protocol("the cluster has no brokers".into());
        for address in controller.iter().chain(in_turn) {
            match self.call_node_as(address, &request).await {
                Ok(response) => return Ok(response),
                Err(error) => failure = error,
            }
            self.turn.fetch_add(1, Relaxed);
            self.set_controller(None);
            if !matches!(failure, Error::Unreachable(..)) {
                break;
            }
        }
        Err(failure)
    }

    /// Asks the broker or controller at `address`.
    pub(super) async fn call_node<R: Request>(&self, address: &Address, request: &R) -> Result<R::Response> {
        self.call_node_as::<R, _>(address, &|_| request).await
    }

    /// Asks the node at `via`, or else any broker.
    pub(super) async fn call_via<R: Request>(&self, via: Option<&Address>, request: &R) -> Result<R::Response> {
        match via {
            Some(address) => self.call_node(address, request).await,
            None => self.call(request).await,
        }
    }

    async fn call_node_as<R: Request, B: Borrow<R>>(
        &self,
        to: &Address,
        request: &impl Fn(i16) -> B,
    ) -> Result<R::Response> {
        let call = async |mut connection: Connection| {
            let request = request(connection.version::<R>()?);
            let response = timeout(self.deadline, connection.call(request.borrow()))
                .await
                .map_err(|_| Error::Timeout(to.clone()))??;
            lock(&self.idle).insert(to.clone(), connection);
            Ok(response)
        };
        let kept = lock(&self.idle).remove(to);
        if let Some(connection) = kept {
            match call(connection).await {
                // The node may have closed it while it was idle.
                Err(Error::Unreachable(..)) => {}
                result => return result,
            }
        }
        let opened =
            timeout(CONNECT_DEADLINE.min(self.deadline), Connection::open(to, &self.target, self.tls.as_ref())).await;
        call(opened.map_err(|elapsed| Error::Unreachable(to.clone(), elapsed.into()))??).await
    }

    /// Whether the brokers that have answered so far have a quorum of controllers, rather than ZooKeeper.
    pub(super) fn is_kraft(&self) -> bool {
        lock(&self.idle).values().all(|connection| connection.version::<DescribeQuorumRequest>().is_ok())
    }

    pub(super) fn set_controller(&self, address: Option<Address>) {
        *lock(&self.controller) = address;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
