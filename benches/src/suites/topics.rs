//! The same topics for every contender: 900 in the end, which is the partition limit of three brokers.

use anyhow::Result;
use serde_json::json;

use crate::harness::load::Resources;
use crate::harness::process::settle;
use crate::harness::requests::Requests;
use crate::harness::workload::{Kind, usual_spec};
use crate::harness::{Bench, clusters, kafka};
use crate::report::{Column, Unit};

pub async fn run(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    let contender = column.contender;
    let operator = contender.start(bench, Kind::Topic, namespace, clusters::spec()).await?;
    let mut topics = Resources::watch(bench, contender, Kind::Topic, namespace).await?;
    let spec = usual_spec();
    let (first, many, singles) = (Kind::Topic.names(0..1), Kind::Topic.names(1..851), Kind::Topic.names(851..900));

    // One topic shows that the operator has started, which is not what is timed.
    topics.create(&first, &spec).await?;
    let requests_before = Requests::so_far().await?;
    settle().await?;

    let cpu_before = operator.cpu()?;
    column.time("Create 850 topics", topics.create(&many, &spec).await?);
    let cpu = operator.cpu()? - cpu_before;
    settle().await?;
    let requests = Requests::so_far().await?;
    let requests = requests.since(&requests_before, |it| it.group == contender.group() || it.resource == "events");
    eprintln!("  requests, with the client's {} POSTs: {requests}", many.len());

    let change = json!({"config": {"retention.ms": 172_800_000}});
    column.time("Change a config on 850", topics.change(&many, change).await?);
    settle().await?;
    column.record("One more topic, median", Unit::Milliseconds, topics.create_one_by_one(&singles, &spec).await?);

    let count = many.len() as f64;
    column.time("Operator CPU to create 850", cpu);
    column.record("Operator's API requests a new topic", Unit::Average, (requests.total() - count) / count);
    column.record("Peak memory", Unit::Mebibytes, operator.peak_mebibytes()?);
    kafka::expect_topics(&bench.client, namespace, 900).await
}
