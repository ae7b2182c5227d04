//! The validating webhook. It calls the reconcilers' own functions, and admits whatever it cannot judge, since the
//! reconcilers remain the authority.

mod census;
mod certificate;
mod review;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::routing::post;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use tracing::debug;

use self::census::Censuses;
use super::{Health, Options};
use crate::k8s::Context;

const HANDSHAKE_DEADLINE: Duration = Duration::from_secs(10);

#[derive(Clone)]
struct Webhook {
    context: Context,
    censuses: Arc<Censuses>,
}

pub async fn serve(context: &Context, options: &Options, port: u16, health: &Health) -> anyhow::Result<()> {
    let listener = super::listen(port).await?;
    let censuses = Censuses::new(context.clone());
    let routes = Router::new()
        .route("/topics", post(review::topic))
        .route("/clusters", post(review::cluster))
        .route("/scale", post(review::scale))
        .with_state(Webhook { context: context.clone(), censuses: censuses.clone() });
    let (renewed, mut tls) = watch::channel(None);

    let accept = async {
        tls.wait_for(Option::is_some).await?;
        health.set_ready();
        loop {
            let (socket, _) = listener.accept().await?;
            let Some(config) = tls.borrow().clone() else { continue };
            let service = TowerToHyperService::new(routes.clone());
            tokio::spawn(async move {
                let served = async {
                    socket.set_nodelay(true)?;
                    let stream =
                        tokio::time::timeout(HANDSHAKE_DEADLINE, TlsAcceptor::from(config).accept(socket)).await??;
                    anyhow::Ok(
                        hyper::server::conn::http1::Builder::new()
                            .serve_connection(TokioIo::new(stream), service)
                            .await?,
                    )
                };
                if let Err(error) = served.await {
                    debug!(%error, "a connection to the webhook ended");
                }
            });
        }
    };
    tokio::select! {
        result = accept => result,
        never = certificate::maintain(context, options, renewed) => match never {},
        never = censuses.keep_fresh() => match never {},
    }
}
