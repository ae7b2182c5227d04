//! Other programs, run to their end under a deadline.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

const DEADLINE: Duration = Duration::from_secs(300);

/// Returns what the program printed. If it fails, the error holds what it complained of.
pub async fn run(command: &mut Command, input: &str) -> Result<String> {
    let name = format!("{:?}", command.as_std());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().with_context(|| format!("starting {name}"))?;
    let mut stdin = child.stdin.take().context("no standard input")?;
    let feed = async move { stdin.write_all(input.as_bytes()).await };
    let (fed, output) = tokio::time::timeout(DEADLINE, async { tokio::join!(feed, child.wait_with_output()) })
        .await
        .with_context(|| format!("{name} still ran after {DEADLINE:?}"))?;
    let output = output?;
    ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    fed?;
    Ok(String::from_utf8(output.stdout)?)
}

pub async fn kubectl(args: &[&str]) -> Result<String> {
    run(Command::new("kubectl").args(args), "").await
}

pub async fn kubectl_apply(manifest: &str) -> Result<()> {
    run(Command::new("kubectl").args(["apply", "--server-side", "--filename=-"]), manifest).await.map(drop)
}

/// Parses a YAML manifest of one object.
pub async fn parse_manifest(manifest: &str) -> Result<Value> {
    let args = ["create", "--dry-run=client", "--validate=false", "--output=json", "--filename=-"];
    Ok(serde_json::from_str(&run(Command::new("kubectl").args(args), manifest).await?)?)
}

/// Reads a file of the checkout that `dev/bench` names, or else of the working directory.
pub fn read_project_file(path: &str) -> Result<String> {
    let path = PathBuf::from(std::env::var_os("OTTLA_CHECKOUT").unwrap_or_default()).join(path);
    std::fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))
}
