//! The operator's side of the Kubernetes API: caches for reading, and writes that keep the caches current.

pub mod apply;
mod cache;
mod context;
mod events;
mod finalizer;
mod foreign;
mod queue;
mod status;
mod store;
mod target;

use std::fmt::Debug;
use std::time::Duration;

use futures::StreamExt;
use k8s_openapi::NamespaceResourceScope;
use kube::Resource;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use cache::{ALL_NAMESPACES, Cache, Change};
pub use context::{Cached, Caches, Context, is_watched};
pub use events::Events;
pub use queue::{Batch, Queue};

const DEADLINE: Duration = Duration::from_secs(15);
/// How many requests one batch keeps in flight.
const CONCURRENCY: usize = 32;

/// A namespaced kind that the operator reads and writes.
pub trait Object:
    Resource<DynamicType = (), Scope = NamespaceResourceScope>
    + Clone
    + Debug
    + Serialize
    + DeserializeOwned
    + Send
    + Sync
    + 'static
{
}

impl<K> Object for K where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope>
        + Clone
        + Debug
        + Serialize
        + DeserializeOwned
        + Send
        + Sync
        + 'static
{
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Kubernetes answered: {}", .0.message)]
    Api(Box<kube::core::Status>),
    #[error("cannot reach Kubernetes: {0}")]
    Client(kube::Error),
    #[error("Kubernetes did not answer in time")]
    Timeout,
    #[error("cannot encode a request: {0}")]
    Encode(#[from] serde_json::Error),
}

impl Error {
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Api(status) if status.code == 404)
    }

    /// The name is taken, or the object has changed since it was read.
    pub fn is_conflict(&self) -> bool {
        matches!(self, Self::Api(status) if status.code == 409)
    }
}

/// Puts a deadline on a call to the API server.
pub async fn bounded<T>(call: impl Future<Output = kube::Result<T>>) -> Result<T> {
    tokio::time::timeout(DEADLINE, call).await.map_err(|_| Error::Timeout)?.map_err(|error| match error {
        kube::Error::Api(status) => Error::Api(status),
        other => Error::Client(other),
    })
}

/// Calls the API server for each of `items`, a bounded number at a time. The results come in any order.
pub async fn concurrently<T, U>(items: impl IntoIterator<Item = T>, call: impl AsyncFn(T) -> U) -> Vec<U> {
    futures::stream::iter(items).map(|item| call(item)).buffer_unordered(CONCURRENCY).collect().await
}
