//! A namespace for each run, and its removal with everything that it held.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use k8s_openapi::api::core::v1::{Namespace, PersistentVolume, Pod};
use kube::api::{DeleteParams, ListParams};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::command::kubectl_apply;
use super::watch::eventually;
use super::workload::Kind;
use super::{Bench, LABEL, api, load};
use crate::contenders::Contender;

pub fn unique_suffix() -> String {
    format!("{:x}", SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis())
}

pub async fn create() -> Result<String> {
    let name = format!("bench-{}", unique_suffix());
    let labels = json!({LABEL: "true", "pod-security.kubernetes.io/enforce": "restricted"});
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}});
    kubectl_apply(&namespace.to_string()).await?;
    Ok(name)
}

/// Removes the benchmark's namespaces and their volumes, and leaves Ottla running.
pub async fn remove_all(bench: &Bench) -> Result<()> {
    let namespaces = Api::<Namespace>::all(bench.client.clone());
    let names: Vec<_> =
        namespaces.list(&ListParams::default().labels(LABEL)).await?.iter().map(ResourceExt::name_any).collect();
    for name in &names {
        namespaces.delete(name, &DeleteParams::default()).await?;
        // A graceful stop of every broker at once takes long, and their data is about to go.
        let pods = Api::<Pod>::namespaced(bench.client.clone(), name);
        pods.delete_collection(&DeleteParams::default().grace_period(1), &ListParams::default()).await?;
        release(bench, name, Contender::Strimzi, Kind::Topic).await?;
        release(bench, name, Contender::Floor, Kind::User).await?;
    }
    // Only Ottla lets go of its finalizers.
    bench.ottla.resume().await?;
    for name in &names {
        eventually(&format!("namespace {name} to go"), async || {
            let left = namespaces.get_opt(name).await?;
            ensure!(left.is_none(), "its status is {}", json!(left.and_then(|namespace| namespace.status)));
            Ok(())
        })
        .await?;
        remove_volumes(bench, name).await?;
    }
    Ok(())
}

/// The contender has been stopped by now, so nobody else would remove its finalizers.
async fn release(bench: &Bench, namespace: &str, contender: Contender, kind: Kind) -> Result<()> {
    let api = api(&bench.client, namespace, contender.group(), kind.in_api());
    let all = match api.list_metadata(&ListParams::default()).await {
        Err(kube::Error::Api(status)) if status.is_not_found() => return Ok(()),
        all => all?,
    };
    let held: Vec<_> = all.iter().filter(|one| !one.finalizers().is_empty()).map(ResourceExt::name_any).collect();
    load::patch_all(&api, &held, json!({"metadata": {"finalizers": null}})).await
}

async fn remove_volumes(bench: &Bench, namespace: &str) -> Result<()> {
    let volumes = Api::<PersistentVolume>::all(bench.client.clone());
    for volume in volumes.list(&ListParams::default()).await? {
        let name = volume.name_any();
        let spec = volume.spec.unwrap_or_default();
        if spec.claim_ref.and_then(|claim| claim.namespace).as_deref() != Some(namespace) {
            continue;
        }
        // The sandbox names a volume's folder after it. Any other path is not the benchmark's to empty.
        if let Some(local) = spec.local.filter(|local| Path::new(&local.path).ends_with(&name)) {
            match std::fs::remove_dir_all(&local.path) {
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                removed => removed.with_context(|| format!("removing {}", local.path))?,
            }
        }
        match volumes.delete(&name, &DeleteParams::default()).await {
            Err(kube::Error::Api(status)) if status.is_not_found() => {}
            deleted => drop(deleted?),
        }
    }
    Ok(())
}
