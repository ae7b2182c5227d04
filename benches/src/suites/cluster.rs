//! Three brokers, started and restarted. The floor here is Kafka alone: dev/kafka-by-hand.yaml, with no operator.

use std::time::{Duration, Instant};

use anyhow::Result;
use kube::api::DeleteParams;
use serde_json::json;

use crate::contenders::Contender;
use crate::harness::load::patch_all;
use crate::harness::process::settle;
use crate::harness::watch::{Seen, Watch};
use crate::harness::{Bench, api, clusters, kafka};
use crate::report::{Column, Unit};

pub async fn create(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    column.time("A new cluster of three, from apply to Ready", start(bench, namespace, column.contender).await?);
    if column.contender == Contender::Ottla {
        column.record("Peak memory", Unit::Mebibytes, bench.ottla.operator()?.peak_mebibytes()?);
    }
    Ok(())
}

pub async fn roll(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    start(bench, namespace, column.contender).await?;
    let pods = api(&bench.client, namespace, "", "Pod");
    let mut watch = Watch::start(pods.clone()).await?;
    let names = clusters::pod_names();
    let old: Vec<_> = names.iter().filter_map(|name| Some(watch.get(name)?.uid.clone())).collect();
    let replaced = |pod: Option<&Seen>| pod.is_some_and(|pod| pod.ready && !old.contains(&pod.uid));
    settle().await?;

    let start = Instant::now();
    if column.contender == Contender::Ottla {
        let (api, cluster) = (clusters::kafka_clusters(bench, namespace), [clusters::NAME.into()]);
        patch_all(&api, &cluster, json!({"metadata": {"annotations": {"kafka.ottla.dev/restart": "bench"}}})).await?;
        watch.until("replaced and Ready", &names, replaced).await?;
        Watch::start(api).await?.until_ready(&cluster, 1).await?;
    } else {
        for name in &names {
            pods.delete(name, &DeleteParams::default()).await?;
            watch.until("replaced and Ready", std::slice::from_ref(name), replaced).await?;
            eprintln!("  {name} is back after {:.1?}", start.elapsed());
        }
    }
    column.time("Restart three brokers, one after another", start.elapsed());
    kafka::expect_topics(&bench.client, namespace, 0).await
}

async fn start(bench: &Bench, namespace: &str, contender: Contender) -> Result<Duration> {
    let time = match contender {
        Contender::Ottla => clusters::start_with_ottla(bench, namespace, clusters::spec()).await?,
        _ => clusters::start_by_hand(bench, namespace).await?,
    };
    kafka::expect_topics(&bench.client, namespace, 0).await?;
    Ok(time)
}
