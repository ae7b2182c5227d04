//! Strimzi's topic and user operators, from jars that the user supplies.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::process::Command;

use super::Contender;
use crate::harness::clusters::{ADMIN_SECRET, PORT, broker_host};
use crate::harness::command::parse_manifest;
use crate::harness::workload::Kind;
use crate::harness::{Bench, secrets};

const CLIENTS_CA: &str = "strimzi-clients-ca";

const TUNING: [(&str, &str); 4] = [
    ("STRIMZI_MAX_QUEUE_SIZE", "100000"),
    ("STRIMZI_MAX_BATCH_SIZE", "500"),
    ("STRIMZI_MAX_BATCH_LINGER_MS", "10"),
    ("STRIMZI_USE_FINALIZERS", "false"),
];

pub fn check(dir: &Path, kind: Kind) -> Result<()> {
    for path in [jars(dir, kind), dir.join(kind.crd_file())] {
        ensure!(path.exists(), "--strimzi: {} does not exist", path.display());
    }
    Ok(())
}

fn jars(dir: &Path, kind: Kind) -> PathBuf {
    dir.join(format!("{}-operator", kind.noun()))
}

fn dir(bench: &Bench) -> Result<&Path> {
    bench.options.strimzi.as_deref().context("Strimzi runs only with --strimzi DIR")
}

pub async fn crd_spec(bench: &Bench, kind: Kind) -> Result<Value> {
    Ok(parse_manifest(&std::fs::read_to_string(dir(bench)?.join(kind.crd_file()))?).await?["spec"].take())
}

/// Starts the main class itself, because Strimzi's start scripts empty /tmp.
pub async fn command(bench: &Bench, contender: Contender, kind: Kind, namespace: &str) -> Result<Command> {
    let mut command = Command::new("java");
    command
        .args(["-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-classpath"])
        .arg(jars(dir(bench)?, kind).join("*"))
        .arg(format!("io.strimzi.operator.{}.Main", kind.noun()))
        // As in its own image: both of the JVM's compilers, and few malloc arenas.
        .env_remove("JAVA_TOOL_OPTIONS")
        .env("MALLOC_ARENA_MAX", "2")
        .env("STRIMZI_NAMESPACE", namespace)
        .env("STRIMZI_KAFKA_BOOTSTRAP_SERVERS", format!("{}:{PORT}", broker_host(namespace, 0)));
    match kind {
        Kind::Topic => command
            .env("STRIMZI_CLUSTER_NAMESPACE", namespace)
            .env("STRIMZI_SECURITY_PROTOCOL", "SSL")
            .env("STRIMZI_TLS_TRUSTED_CERTS_SECRET_NAME", ADMIN_SECRET)
            .env("STRIMZI_TLS_SECRET_NAME", ADMIN_SECRET)
            .env("STRIMZI_TLS_KEY_NAME", "tls.key")
            .env("STRIMZI_TLS_CERT_NAME", "tls.crt"),
        Kind::User => {
            create_clients_ca(bench, namespace).await?;
            command
                .env("STRIMZI_CLUSTER_CA_CERT_SECRET_NAME", ADMIN_SECRET)
                .env("STRIMZI_EO_KEY_SECRET_NAME", ADMIN_SECRET)
                .env("STRIMZI_EO_KEY_NAME", "tls.key")
                .env("STRIMZI_EO_CERT_NAME", "tls.crt")
                .env("STRIMZI_CA_CERT_NAME", CLIENTS_CA)
                .env("STRIMZI_CA_KEY_NAME", CLIENTS_CA)
        }
    };
    if contender == Contender::Tuned {
        command.envs(TUNING);
    }
    Ok(command)
}

/// The kind of CA that Strimzi's cluster operator generates: RSA of 4,096 bits, signed with SHA-512.
async fn create_clients_ca(bench: &Bench, namespace: &str) -> Result<()> {
    let options = format!("-newkey rsa:4096 -sha512 {} -addext keyUsage=critical,keyCertSign,cRLSign", secrets::CA);
    let (key, certificate) = secrets::issue(bench, CLIENTS_CA, &options).await?;
    let generations = json!({"strimzi.io/ca-cert-generation": "0", "strimzi.io/ca-key-generation": "0"});
    secrets::create(namespace, CLIENTS_CA, generations, json!({"ca.crt": certificate, "ca.key": key})).await
}
