//! Whether time and memory grow faster than the number of topics. Each has one partition and one replica.

use anyhow::Result;
use serde_json::json;

use super::wide::time_restart;
use crate::harness::load::{Topics, names, usual_spec};
use crate::harness::process::settle;
use crate::harness::{Bench, clusters, kafka};
use crate::report::{Column, Unit};

const SINGLES: usize = 49;

pub async fn run(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    let mut cluster = clusters::spec();
    cluster["partitionLimit"] = json!({"factor": 2000});
    clusters::start_with_ottla(bench, namespace, cluster).await?;
    let operator = bench.ottla.operator()?;
    let mut topics = Topics::watch(bench, column.contender, namespace).await?;
    let mut spec = usual_spec();
    spec["replicas"] = json!(1);

    topics.create(&names(0..9), &spec).await?;
    settle().await?;
    let mut count = 9 + SINGLES;
    let beside_few = topics.create_one_by_one(&names(9..count), &spec).await?;

    for next in [900].into_iter().chain((2000..=9000).step_by(1000)) {
        settle().await?;
        let time = topics.create(&names(count..next), &spec).await?;
        column.time(&format!("Time per 1,000 topics, from {count} to {next}"), time * 1000 / (next - count) as u32);
        count = next;
        if count == 900 {
            column.record("Peak memory at 900", Unit::Mebibytes, operator.peak_mebibytes()?);
        }
    }
    settle().await?;
    let beside_many = topics.create_one_by_one(&names(count..count + SINGLES), &spec).await?;
    column.record("Peak memory at 9,000", Unit::Mebibytes, operator.peak_mebibytes()?);
    column.record("One more topic beside 9, median", Unit::Milliseconds, beside_few);
    column.record("One more topic beside 9,000, median", Unit::Milliseconds, beside_many);
    column.record("The second over the first", Unit::Average, beside_many / beside_few);

    let restart = time_restart(bench, &mut topics, &spec).await?;
    column.time("Restart the operator beside 9,000 topics, until a new one is Ready", restart);
    settle().await?;
    column.record("Peak memory after that restart", Unit::Mebibytes, bench.ottla.operator()?.peak_mebibytes()?);
    kafka::expect_topics(&bench.client, namespace, count + SINGLES + 1).await
}
