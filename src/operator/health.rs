//! The endpoints for the kubelet's probes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;

#[derive(Clone, Default)]
pub struct Health(Arc<AtomicBool>);

impl Health {
    /// The caches are full, and the API server can call the webhook.
    pub fn set_ready(&self) {
        self.0.store(true, Relaxed);
    }

    pub async fn serve(&self, port: u16) -> std::io::Result<()> {
        let ready = self.0.clone();
        let readiness = async move || match ready.load(Relaxed) {
            true => (StatusCode::OK, "ok\n"),
            false => (StatusCode::SERVICE_UNAVAILABLE, "starting\n"),
        };
        let routes = Router::new().route("/healthz", get(async || "ok\n")).route("/readyz", get(readiness));
        axum::serve(super::listen(port).await?, routes).await
    }
}
