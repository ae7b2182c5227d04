//! Strimzi's topic operator, from jars that the user supplies.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::process::Command;

use super::Contender;
use crate::harness::Bench;
use crate::harness::clusters::{ADMIN_SECRET, PORT, broker_host};
use crate::harness::command::parse_manifest;

const JARS: &str = "topic-operator";
const CRD: &str = "crds/kafkatopics.yaml";

const TUNING: [(&str, &str); 4] = [
    ("STRIMZI_MAX_QUEUE_SIZE", "100000"),
    ("STRIMZI_MAX_BATCH_SIZE", "500"),
    ("STRIMZI_MAX_BATCH_LINGER_MS", "10"),
    ("STRIMZI_USE_FINALIZERS", "false"),
];

pub fn check(dir: &Path) -> Result<()> {
    for path in [dir.join(JARS), dir.join(CRD)] {
        ensure!(path.exists(), "--strimzi: {} does not exist", path.display());
    }
    Ok(())
}

fn dir(bench: &Bench) -> Result<&Path> {
    bench.options.strimzi.as_deref().context("Strimzi runs only with --strimzi DIR")
}

pub async fn crd_spec(bench: &Bench) -> Result<Value> {
    Ok(parse_manifest(&std::fs::read_to_string(dir(bench)?.join(CRD))?).await?["spec"].take())
}

/// Starts the main class itself, because Strimzi's start scripts empty /tmp.
pub fn command(bench: &Bench, contender: Contender, namespace: &str) -> Result<Command> {
    let mut command = Command::new("java");
    command
        .args(["-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-classpath"])
        .arg(dir(bench)?.join(JARS).join("*"))
        .arg("io.strimzi.operator.topic.Main")
        // As in its own image: both of the JVM's compilers, and few malloc arenas.
        .env_remove("JAVA_TOOL_OPTIONS")
        .env("MALLOC_ARENA_MAX", "2")
        .env("STRIMZI_NAMESPACE", namespace)
        .env("STRIMZI_CLUSTER_NAMESPACE", namespace)
        .env("STRIMZI_KAFKA_BOOTSTRAP_SERVERS", format!("{}:{PORT}", broker_host(namespace, 0)))
        .env("STRIMZI_SECURITY_PROTOCOL", "SSL")
        .env("STRIMZI_TLS_TRUSTED_CERTS_SECRET_NAME", ADMIN_SECRET)
        .env("STRIMZI_TLS_SECRET_NAME", ADMIN_SECRET)
        .env("STRIMZI_TLS_KEY_NAME", "tls.key")
        .env("STRIMZI_TLS_CERT_NAME", "tls.crt");
    if contender == Contender::Tuned {
        command.envs(TUNING);
    }
    Ok(command)
}
