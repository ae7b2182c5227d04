//! An operator that runs as a process of the benchmark's.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::process::Command;

use crate::harness::Bench;
use crate::harness::command::kubectl;
use crate::harness::process::Process;

pub struct Child(tokio::process::Child);

impl Child {
    pub async fn start(bench: &Bench, namespace: &str, mut command: Command) -> Result<Self> {
        let kubeconfig = bench.scratch.join("kubeconfig");
        fs::write(&kubeconfig, service_account_kubeconfig(namespace).await?.to_string())?;
        let log = File::create(log_path(bench))?;
        command.env("KUBECONFIG", kubeconfig).stdout(log.try_clone()?).stderr(log).kill_on_drop(true);
        Ok(Self(command.spawn().with_context(|| format!("starting {:?}", command.as_std().get_program()))?))
    }

    pub fn process(&self) -> Result<Process> {
        self.0.id().map(Process).context("the operator has ended")
    }
}

fn log_path(bench: &Bench) -> PathBuf {
    bench.scratch.join("operator.log")
}

/// What the last child printed.
pub fn log(bench: &Bench) -> Result<String> {
    Ok(fs::read_to_string(log_path(bench))?)
}

/// An administrator's requests skip RBAC and the API server's queues. Ottla's do not, so neither may the others'.
async fn service_account_kubeconfig(namespace: &str) -> Result<Value> {
    let account = format!("--serviceaccount={namespace}:operator");
    kubectl(&["-n", namespace, "create", "serviceaccount", "operator"]).await?;
    kubectl(&["-n", namespace, "create", "rolebinding", "operator", "--clusterrole=cluster-admin", &account]).await?;
    let token = kubectl(&["-n", namespace, "create", "token", "operator"]).await?;
    let mut config: Value =
        serde_json::from_str(&kubectl(&["config", "view", "--minify", "--flatten", "--output=json"]).await?)?;
    *config.pointer_mut("/users/0/user").context("the kubeconfig has no user")? = json!({"token": token.trim()});
    Ok(config)
}
