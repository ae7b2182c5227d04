//! The webhook's certificate. The replicas share a CA in a Secret, and each signs a certificate for itself in memory.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context as _;
use futures::StreamExt;
use jiff::Timestamp;
use k8s_openapi::ByteString;
use k8s_openapi::api::admissionregistration::v1::ValidatingWebhookConfiguration;
use k8s_openapi::api::core::v1::Secret;
use kube::Api;
use kube::api::{ObjectMeta, Patch, PatchParams, PostParams};
use kube::runtime::{WatchStreamExt, watcher};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::json;
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::warn;

use crate::api::labels;
use crate::k8s::{Context, bounded};
use crate::operator::Options;
use crate::pki::{Authority, Subject, Usage};

const CA_LIFETIME: Duration = Duration::from_hours(87_600);
const LIFETIME: Duration = Duration::from_hours(24 * 30);
const CHECK_EVERY: Duration = Duration::from_hours(1);
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// Signs a new certificate, and puts the CA back if it is missing, hourly and whenever the configuration changes.
pub async fn maintain(
    context: &Context,
    options: &Options,
    tls: watch::Sender<Option<Arc<ServerConfig>>>,
) -> Infallible {
    let configurations = Api::<ValidatingWebhookConfiguration>::all(context.client.clone());
    let ours = watcher::Config::default().fields(&format!("metadata.name={}", options.name));
    let mut changes = watcher(configurations.clone(), ours).default_backoff().applied_objects().boxed();
    loop {
        let renewed = async {
            let authority = authority(context, options).await?;
            publish(&configurations, &options.name, &authority).await?;
            server_config(&authority, options)
        };
        let pause = match renewed.await {
            Ok(config) => {
                tls.send_replace(Some(Arc::new(config)));
                CHECK_EVERY
            }
            Err(error) => {
                warn!("cannot set up the webhook's certificate: {error:#}");
                RETRY_AFTER
            }
        };
        // A change and the end of the pause both call for a check.
        let _ = timeout(pause, changes.next()).await;
    }
}

/// Of two replicas that write at once, one fails, and reads the other's CA at its next try.
async fn authority(context: &Context, options: &Options) -> anyhow::Result<Authority> {
    let (api, name) = (context.api::<Secret>(&options.namespace), format!("{}-webhook-ca", options.name));
    let (now, params) = (Timestamp::now(), PostParams::default());
    let Some(secret) = bounded(api.get_opt(&name)).await? else {
        let authority = Authority::generate(labels::OTTLA, now, CA_LIFETIME)?;
        let metadata = ObjectMeta { name: Some(name), ..ObjectMeta::default() };
        bounded(api.create(&params, &Secret { metadata, data: Some(authority.to_data()), ..Secret::default() }))
            .await?;
        return Ok(authority);
    };
    let authority =
        Authority::load(&secret.data.clone().unwrap_or_default()).with_context(|| format!("Secret {name}"))?;
    if authority.certificate().validity.is_fresh(now, CA_LIFETIME) {
        return Ok(authority);
    }
    let renewed = authority.renew(labels::OTTLA, now, CA_LIFETIME)?;
    bounded(api.replace(&name, &params, &Secret { data: Some(renewed.to_data()), ..secret })).await?;
    Ok(renewed)
}

async fn publish(api: &Api<ValidatingWebhookConfiguration>, name: &str, authority: &Authority) -> anyhow::Result<()> {
    let bundle = ByteString(authority.trust_bundle().into());
    let webhooks = bounded(api.get_opt(name)).await?.and_then(|found| found.webhooks).unwrap_or_default();
    let stale = webhooks.iter().filter(|webhook| webhook.client_config.ca_bundle.as_ref() != Some(&bundle));
    let stale: Vec<_> =
        stale.map(|webhook| json!({ "name": webhook.name, "clientConfig": { "caBundle": bundle } })).collect();
    if !stale.is_empty() {
        let params = PatchParams { field_manager: Some(labels::OTTLA.into()), ..PatchParams::default() };
        bounded(api.patch(name, &params, &Patch::Strategic(json!({ "webhooks": stale })))).await?;
    }
    Ok(())
}

fn server_config(authority: &Authority, options: &Options) -> anyhow::Result<ServerConfig> {
    let dns_names = vec![format!("{}-webhook.{}.svc", options.name, options.namespace)];
    let subject = Subject { common_name: "webhook".into(), dns_names, usage: Usage::Server };
    let issued = authority.issue(&subject, Timestamp::now(), LIFETIME)?;
    let chain = vec![CertificateDer::from_pem_slice(issued.cert.as_bytes())?];
    let builder =
        ServerConfig::builder_with_provider(crate::kafka::tls_provider()).with_safe_default_protocol_versions()?;
    Ok(builder.with_no_client_auth().with_single_cert(chain, PrivateKeyDer::from_pem_slice(issued.key.as_bytes())?)?)
}
