//! What the suites share: making and removing Kafkas, sending load, waiting, and reading meters.

pub mod clusters;
pub mod command;
pub mod kafka;
pub mod load;
pub mod namespace;
pub mod process;
pub mod requests;
pub mod secrets;
pub mod watch;
pub mod workload;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use kube::{Api, Client, Config};
use serde_json::{Value, json};

use self::command::{kubectl, kubectl_apply};
use crate::contenders::ottla::Ottla;
use crate::options::Options;

/// Marks the namespaces and CRDs that the benchmark made, so that it can remove those of a killed run too.
pub const LABEL: &str = "ottla.dev/bench";

pub struct Bench {
    pub options: Options,
    pub client: Client,
    pub ottla: Ottla,
    /// A folder for keys, manifests and logs.
    pub scratch: PathBuf,
}

impl Bench {
    pub async fn connect(options: Options) -> Result<Self> {
        // It stops the operator and deletes volumes, which no real cluster should suffer.
        ensure!(std::env::var_os("OTTLA_SANDBOX").is_some(), "this runs only inside the sandbox; use dev/bench");
        let mut config = Config::infer().await?;
        // A request that the client repeated would be counted as the operator's.
        config.default_retry = false;
        let client = Client::try_from(config)?;
        let ottla = Ottla::find(&client).await?;
        let scratch = std::env::temp_dir().join(format!("ottla-bench-{}", namespace::unique_suffix()));
        std::fs::create_dir(&scratch).with_context(|| format!("creating {}", scratch.display()))?;
        Ok(Self { options, client, ottla, scratch })
    }

    /// Installs a CRD until `clean_up`, unless it is there already.
    pub async fn install_crd(&self, name: &str, spec: &Value) -> Result<()> {
        if Api::<CustomResourceDefinition>::all(self.client.clone()).get_opt(name).await?.is_none() {
            let crd = json!({
                "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
                "metadata": {"name": name, "labels": {LABEL: "true"}}, "spec": spec,
            });
            kubectl_apply(&crd.to_string()).await?;
            kubectl(&["wait", "crd", name, "--for=condition=Established"]).await?;
        }
        Ok(())
    }

    pub async fn clean_up(&self) -> Result<()> {
        std::fs::remove_dir_all(&self.scratch)?;
        namespace::remove_all(self).await?;
        kubectl(&["delete", "crd", "--selector", LABEL]).await?;
        Ok(())
    }
}

/// Resources of version `v1`, untyped, so that one client serves every contender.
pub fn api(client: &Client, namespace: &str, group: &str, kind: &str) -> Api<DynamicObject> {
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(group, "v1", kind));
    Api::namespaced_with(client.clone(), namespace, &resource)
}
