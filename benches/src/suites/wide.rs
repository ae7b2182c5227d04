//! Other ways in which topics arrive, and other shapes of topic. Kafka is emptied between them.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::harness::load::Resources;
use crate::harness::process::settle;
use crate::harness::workload::{Kind, usual_spec};
use crate::harness::{Bench, clusters, command, kafka};
use crate::report::{Column, Unit};

pub async fn run(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    let operator = column.contender.start(bench, Kind::Topic, namespace, clusters::spec()).await?;
    let mut topics = Resources::watch(bench, column.contender, Kind::Topic, namespace).await?;
    let remove = async |topics: &mut Resources, names: &[String]| -> Result<Duration> {
        topics.change(names, json!({"deletionPolicy": "Delete"})).await?;
        settle().await?;
        let time = topics.delete(names).await?;
        kafka::expect_topics(&bench.client, namespace, 0).await?;
        settle().await?;
        Ok(time)
    };

    let applied = Kind::Topic.names(0..850);
    let file = bench.scratch.join("topics.yaml");
    fs::write(&file, manifests(&topics, &applied))?;
    settle().await?;
    let mut kubectl = Command::new("kubectl");
    kubectl.args(["apply", "--namespace", namespace, "--filename"]).arg(file);
    column.time("`kubectl apply -f` of 850 topics", time_command(&mut topics, &applied, kubectl).await?);
    column.time("Delete 850 topics", remove(&mut topics, &applied).await?);

    let big = Kind::Topic.names(1000..1001);
    column.time("One topic of 800 partitions", topics.create(&big, &json!({"partitions": 800, "replicas": 3})).await?);
    remove(&mut topics, &big).await?;

    let configured = Kind::Topic.names(2000..2200);
    column.time("200 topics with 15 configs each", topics.create(&configured, &many_configs()).await?);
    remove(&mut topics, &configured).await?;

    let installed = Kind::Topic.names(3000..3850);
    let chart = bench.scratch.join("chart");
    fs::create_dir_all(chart.join("templates"))?;
    fs::write(chart.join("Chart.yaml"), "apiVersion: v2\nname: topics\nversion: 1.0.0\n")?;
    fs::write(chart.join("templates/topics.yaml"), manifests(&topics, &installed))?;
    let mut helm = Command::new("helm");
    helm.args(["install", "topics", "--wait", "--namespace", namespace]).arg(chart);
    column.time("`helm install --wait` of 850 topics", time_command(&mut topics, &installed, helm).await?);

    let peak = operator.peak_mebibytes()?;
    let restart = time_restart(bench, &mut topics, &usual_spec()).await?;
    column.time("Restart the operator beside 850 topics, until a new one is Ready", restart);
    column.record("Peak memory", Unit::Mebibytes, peak.max(bench.ottla.operator()?.peak_mebibytes()?));
    kafka::expect_topics(&bench.client, namespace, installed.len() + 1).await
}

/// The new resource is created once the old process is gone, so that only the new one can make it Ready.
pub async fn time_restart(bench: &Bench, resources: &mut Resources, spec: &Value) -> Result<Duration> {
    settle().await?;
    let start = Instant::now();
    bench.ottla.stop().await?;
    bench.ottla.scale_up().await?;
    resources.create(&["after-restart".into()], spec).await?;
    Ok(start.elapsed())
}

/// The time until the command has returned and every topic is Ready.
async fn time_command(topics: &mut Resources, names: &[String], mut command: Command) -> Result<Duration> {
    topics.time_until_ready(names, async { command::run(&mut command, "").await.map(drop) }).await
}

fn manifests(topics: &Resources, names: &[String]) -> String {
    names.iter().map(|name| format!("---\n{}\n", topics.manifest(name, &usual_spec()))).collect()
}

fn many_configs() -> Value {
    json!({"partitions": 1, "replicas": 3, "config": {
        "cleanup.policy": ["compact", "delete"],
        "compression.type": "zstd",
        "delete.retention.ms": 3_600_000,
        "file.delete.delay.ms": 30_000,
        "index.interval.bytes": 8192,
        "max.compaction.lag.ms": 86_400_000,
        "max.message.bytes": 2_097_152,
        "message.timestamp.type": "LogAppendTime",
        "min.cleanable.dirty.ratio": 0.25,
        "min.compaction.lag.ms": 60_000,
        "min.insync.replicas": 2,
        "retention.bytes": 1_073_741_824,
        "retention.ms": 86_400_000,
        "segment.bytes": 134_217_728,
        "unclean.leader.election.enable": false,
    }})
}
