//! The floor: the least that any operator must do. It checks nothing, so its times are what the API server and Kafka
//! cost.

mod topics;
mod users;

use std::fmt::Debug;

use anyhow::Result;
use futures::StreamExt;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::api::{ApiResource, GroupVersionKind, Patch, PatchParams};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, Resource, ResourceExt};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::sync::mpsc;

use super::Contender;
use crate::harness::command::{parse_manifest, read_project_file};
use crate::harness::kafka::Connection;
use crate::harness::workload::Kind;

/// Ottla's own schema under another group, so that validating a resource costs the API server the same.
pub async fn crd_spec(kind: Kind) -> Result<Value> {
    let mut spec = parse_manifest(&read_project_file(&kind.crd_file())?).await?["spec"].take();
    spec["group"] = json!(Contender::Floor.group());
    spec["names"] = json!({"kind": kind.in_api(), "plural": kind.plural()});
    Ok(spec)
}

pub fn command(kind: Kind, namespace: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["floor", kind.noun(), namespace]);
    Ok(command)
}

pub async fn reconcile(kind: Kind, namespace: &str) -> Result<()> {
    let client = Client::try_default().await?;
    let kafka = Connection::open(&client, namespace).await?;
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(Contender::Floor.group(), "v1", kind.in_api()));
    match kind {
        Kind::Topic => topics::reconcile(Api::namespaced_with(client, namespace, &resource), kafka).await,
        Kind::User => {
            let secrets = Api::namespaced(client.clone(), namespace);
            users::reconcile(Api::namespaced_with(client, namespace, &resource), secrets, kafka).await
        }
    }
}

/// Queues each version of an object that `is_dirty` accepts.
fn queue<K>(api: Api<K>, is_dirty: fn(&K) -> bool) -> mpsc::UnboundedReceiver<K>
where
    K: Resource + Clone + Debug + DeserializeOwned + Send + 'static,
{
    let (sender, dirty) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut objects = watcher(api, watcher::Config::default()).default_backoff().applied_objects().boxed();
        while let Some(object) = objects.next().await {
            match object {
                Ok(object) if is_dirty(&object) => drop(sender.send(object)),
                Ok(_) => {}
                Err(error) => eprintln!("watching: {error}"),
            }
        }
    });
    dirty
}

/// Writes `status`, and that `object` is Ready.
async fn report_ready<K: Resource + DeserializeOwned>(api: &Api<K>, object: &K, mut status: Value) -> kube::Result<K> {
    let generation = object.meta().generation;
    status["observedGeneration"] = json!(generation);
    status["conditions"] = json!([{
        "type": "Ready", "status": "True", "reason": "Reconciled", "message": "",
        "observedGeneration": generation, "lastTransitionTime": Time(Timestamp::now()),
    }]);
    api.patch_status(&object.name_any(), &PatchParams::default(), &Patch::Merge(json!({"status": status}))).await
}
