//! Ottla, as the Deployment that `dev/sandbox install` makes.

use anyhow::{Context, Result, ensure};
use k8s_openapi::api::apps::v1::Deployment;
use kube::api::{Patch, PatchParams};
use kube::{Api, Client};
use serde_json::json;

use super::Operator;
use crate::harness::command::kubectl;
use crate::harness::process::Process;
use crate::harness::watch::eventually;

const NAMESPACE: &str = "ottla-system";
const NAME: &str = "ottla";
const COMMAND: [&str; 2] = ["/usr/local/bin/ottla", "operator"];

pub struct Ottla {
    deployments: Api<Deployment>,
    /// How many it runs with, if it is installed.
    replicas: Option<i32>,
}

impl Ottla {
    pub async fn find(client: &Client) -> Result<Self> {
        let deployments = Api::<Deployment>::namespaced(client.clone(), NAMESPACE);
        let spec = deployments.get_opt(NAME).await?.and_then(|deployment| deployment.spec);
        // A run that was killed may have left it at zero.
        Ok(Self { deployments, replicas: spec.map(|spec| spec.replicas.unwrap_or(1).max(1)) })
    }

    pub fn operator(&self) -> Result<Operator> {
        let processes = Process::find(&COMMAND)?;
        ensure!(!processes.is_empty(), "no process runs `{}`", COMMAND.join(" "));
        Ok(Operator { processes, _child: None })
    }

    /// Gives a run new processes, whose peak memory is that run's alone.
    pub async fn restart(&self) -> Result<()> {
        self.stop().await?;
        self.start().await
    }

    pub async fn stop(&self) -> Result<()> {
        if self.replicas.is_none() {
            return Ok(());
        }
        self.scale(0).await?;
        eventually("Ottla to stop", async || {
            let running = Process::find(&COMMAND)?.len();
            ensure!(running == 0, "{running} of its processes still run");
            Ok(())
        })
        .await
    }

    /// Undoes `stop`.
    pub async fn resume(&self) -> Result<()> {
        if self.replicas.is_none() {
            return Ok(());
        }
        self.start().await?;
        // Scaling made the benchmark the owner of `replicas`, and Helm refuses to change what another owns.
        let mut owners = self.deployments.get(NAME).await?.metadata.managed_fields.unwrap_or_default();
        owners.retain(|owner| owner.subresource.as_deref() != Some("scale"));
        let patch = Patch::Merge(json!({"metadata": {"managedFields": owners}}));
        self.deployments.patch(NAME, &PatchParams::default(), &patch).await?;
        Ok(())
    }

    /// Asks for its pods, and does not wait for them.
    pub async fn scale_up(&self) -> Result<i32> {
        let replicas = self.replicas.context("Ottla is not installed; run `dev/sandbox install`")?;
        self.scale(replicas).await?;
        Ok(replicas)
    }

    async fn start(&self) -> Result<()> {
        let replicas = self.scale_up().await?;
        eventually("Ottla to be ready", async || {
            let deployment = self.deployments.get(NAME).await?;
            let status = deployment.status.unwrap_or_default();
            let current = status.observed_generation == deployment.metadata.generation;
            ensure!(current && status.ready_replicas == Some(replicas), "its status is {}", json!(status));
            Ok(())
        })
        .await
    }

    async fn scale(&self, replicas: i32) -> Result<()> {
        let patch = Patch::Merge(json!({"spec": {"replicas": replicas}}));
        self.deployments.patch_scale(NAME, &PatchParams::default(), &patch).await?;
        Ok(())
    }
}

pub async fn log() -> Result<String> {
    kubectl(&["--namespace", NAMESPACE, "logs", &format!("deployment/{NAME}"), "--tail=20"]).await
}
