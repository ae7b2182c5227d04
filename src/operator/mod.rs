//! The process. Every replica fills its caches and serves the webhook; the one that holds the lease also runs two loops
//! for each cluster, one for its nodes and one for its topics, users and moves.

mod health;
mod lease;
mod nodes;
mod resources;
mod routes;
mod tasks;
mod webhook;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, anyhow};
use kube::Client;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::LocalSet;
use tracing::{error, info};
use tracing_subscriber::EnvFilter;

use self::health::Health;
use self::lease::Lease;
use crate::k8s::{ALL_NAMESPACES, Context, Events};

#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// The namespace that the operator runs in.
    #[arg(long, env = "POD_NAMESPACE")]
    namespace: String,
    /// This replica's name, which must be unique.
    #[arg(long, env = "POD_NAME")]
    pod: String,
    /// The name of the Lease and of the ValidatingWebhookConfiguration, and the start of the webhook's other names.
    #[arg(long, default_value = "ottla")]
    name: String,
    /// The namespaces to serve, separated by commas. Left out: all.
    #[arg(long, value_delimiter = ',', default_value = ALL_NAMESPACES, hide_default_value = true)]
    watch_namespaces: Vec<String>,
    /// The DNS suffix of Services.
    #[arg(long, default_value = "cluster.local")]
    cluster_domain: String,
    /// Where to serve /healthz and /readyz.
    #[arg(long, default_value_t = 8080)]
    health_port: u16,
    /// Where to serve the admission webhook. Left out: nowhere.
    #[arg(long)]
    webhook_port: Option<u16>,
    /// A level, or a filter such as "info,kube=debug".
    #[arg(long, default_value = "info")]
    log: String,
}

pub async fn run(options: Options) -> ExitCode {
    tracing_subscriber::fmt().json().flatten_event(true).with_env_filter(EnvFilter::new(&options.log)).init();
    // A loop that died alone would leave its cluster unattended under a healthy pod.
    std::panic::set_hook(Box::new(|panic| {
        error!("{panic}");
        std::process::exit(101);
    }));
    match serve(&options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Listens on every address, of both IP families where the pod has both.
async fn listen(port: u16) -> std::io::Result<TcpListener> {
    let addresses = [SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)), SocketAddr::from((Ipv4Addr::UNSPECIFIED, port))];
    TcpListener::bind(&addresses[..]).await
}

async fn serve(options: &Options) -> anyhow::Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let client = Client::try_default().await.context("cannot find Kubernetes")?;
    let events = Events::new(client.clone(), &options.pod);
    let context = Context { client, caches: Arc::default(), events, cluster_domain: options.cluster_domain.clone() };
    let (health, lease) = (Health::default(), Lease::new(&context, options));
    info!(version = env!("CARGO_PKG_VERSION"), "starting");

    let admit = async {
        context.caches.synced(&options.watch_namespaces).await;
        match options.webhook_port {
            Some(port) => webhook::serve(&context, options, port, &health).await,
            None => {
                health.set_ready();
                std::future::pending().await
            }
        }
    };
    let lead = async {
        context.caches.synced(&options.watch_namespaces).await;
        let taken_at = lease.acquire().await;
        info!("leading");
        // The loops live in this set, so they stop with this future, before the lease is given up.
        let loops = LocalSet::new();
        loops.spawn_local(routes::run(context.clone()));
        loops.run_until(lease.hold(taken_at)).await
    };
    let result = tokio::select! {
        result = health.serve(options.health_port) => result.context("cannot serve the health endpoints"),
        result = admit => result.context("cannot serve the webhook"),
        () = context.caches.watch(&context.client, &options.watch_namespaces) => Err(anyhow!("the watches ended")),
        lost = lead => return Err(lost),
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    };
    lease.release().await;
    info!("stopped");
    result
}
