//! A fresh Kafka of three brokers with mutual TLS, made by Ottla or by hand. Both have the same names.

use std::time::{Duration, Instant};

use anyhow::Result;
use kube::Api;
use kube::api::DynamicObject;
use serde_json::{Value, json};

use super::command::{kubectl_apply, read_project_file};
use super::watch::Watch;
use super::{Bench, api, process, secrets};
use crate::contenders::Contender;

pub const NAME: &str = "main";
/// Holds `ca.crt`, `tls.crt` and `tls.key` of a super user.
pub const ADMIN_SECRET: &str = "main-operator";
pub const PORT: u16 = 9091;

pub fn pod_names() -> Vec<String> {
    (0..3).map(|id| format!("{NAME}-broker-{id}")).collect()
}

pub fn broker_host(namespace: &str, id: u32) -> String {
    format!("{NAME}-broker-{id}.{NAME}-nodes.{namespace}.svc")
}

pub fn kafka_clusters(bench: &Bench, namespace: &str) -> Api<DynamicObject> {
    api(&bench.client, namespace, Contender::Ottla.group(), "KafkaCluster")
}

pub fn spec() -> Value {
    json!({"brokers": {"replicas": 3, "storage": {"size": "1Gi"}, "resources": {"limits": {"memory": "2Gi"}}}})
}

/// Ottla makes a user Ready only on a listener that it could log in to.
pub fn spec_with_scram() -> Value {
    let mut spec = spec();
    spec["listeners"] = json!([
        {"name": "tls", "port": 9093},
        {"name": "scram", "port": 9094, "authentication": {"type": "scram-sha-512"}},
    ]);
    spec
}

/// Returns the time from `kubectl apply` until the KafkaCluster is Ready.
pub async fn start_with_ottla(bench: &Bench, namespace: &str, spec: Value) -> Result<Duration> {
    bench.ottla.restart().await?;
    let cluster = json!({
        "apiVersion": "kafka.ottla.dev/v1", "kind": "KafkaCluster",
        "metadata": {"name": NAME, "namespace": namespace}, "spec": spec,
    });
    time_apply(&cluster.to_string(), kafka_clusters(bench, namespace), &[NAME.into()]).await
}

/// Returns the time from `kubectl apply` until the three pods are Ready.
pub async fn start_by_hand(bench: &Bench, namespace: &str) -> Result<Duration> {
    create_secrets(bench, namespace).await?;
    let manifest = read_project_file("dev/kafka-by-hand.yaml")?
        .replace("namespace: kafka", &format!("namespace: {namespace}"))
        .replace(".kafka.svc", &format!(".{namespace}.svc"));
    time_apply(&manifest, api(&bench.client, namespace, "", "Pod"), &pod_names()).await
}

async fn time_apply(manifest: &str, api: Api<DynamicObject>, names: &[String]) -> Result<Duration> {
    let mut watch = Watch::start(api).await?;
    process::settle().await?;
    let start = Instant::now();
    kubectl_apply(manifest).await?;
    watch.until("Ready", names, |seen| seen.is_some_and(|seen| seen.ready)).await?;
    Ok(start.elapsed())
}

/// The hand-written nodes' Secret, and a super user's in the shape of Ottla's.
async fn create_secrets(bench: &Bench, namespace: &str) -> Result<()> {
    let issue = async |name: &str, extra: &str| {
        secrets::issue(bench, name, &format!("-newkey ec -pkeyopt ec_paramgen_curve:P-256 {extra}")).await
    };
    let signed = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";
    let hosts = format!("DNS:*.{NAME}-nodes.{namespace}.svc,DNS:{NAME}-bootstrap.{namespace}.svc");
    let (_, ca) = issue("ca", secrets::CA).await?;
    let (node_key, node) = issue("node", &format!("{signed} -addext subjectAltName={hosts}")).await?;
    let (admin_key, admin) = issue("admin", signed).await?;

    secrets::create(namespace, "main-tls", json!({}), json!({"ca.crt": ca, "node.pem": node_key + &node})).await?;
    secrets::create(namespace, ADMIN_SECRET, json!({}), json!({"ca.crt": ca, "tls.crt": admin, "tls.key": admin_key}))
        .await
}
