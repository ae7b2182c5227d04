//! Whether time and memory grow faster than the number of topics, or of users.

use anyhow::Result;
use serde_json::{Value, json};

use super::wide::time_restart;
use crate::harness::load::Resources;
use crate::harness::process::settle;
use crate::harness::workload::{Authentication, Kind, user_spec, usual_spec};
use crate::harness::{Bench, clusters, kafka};
use crate::report::{Column, Unit, grouped};

const FEW: usize = 9;
const SINGLES: usize = 49;
const STEP: usize = 1000;

/// Each topic has one partition and one replica.
pub async fn topics(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    let mut cluster = clusters::spec();
    cluster["partitionLimit"] = json!({"factor": 2000});
    clusters::start_with_ottla(bench, namespace, cluster).await?;
    let mut spec = usual_spec();
    spec["replicas"] = json!(1);
    let made = grow(bench, namespace, column, Kind::Topic, &spec, 900).await?;
    kafka::expect_topics(&bench.client, namespace, made).await
}

pub async fn users(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    clusters::start_with_ottla(bench, namespace, clusters::spec()).await?;
    let spec = user_spec(Authentication::Tls);
    let made = grow(bench, namespace, column, Kind::User, &spec, bench.options.users()).await?;
    kafka::expect_users(&bench.client, namespace, made, 0).await
}

/// Grows to `usual` resources and on to ten times as many. Returns how many it made.
async fn grow(
    bench: &Bench,
    namespace: &str,
    column: &mut Column<'_>,
    kind: Kind,
    spec: &Value,
    usual: usize,
) -> Result<usize> {
    let operator = bench.ottla.operator()?;
    let mut resources = Resources::watch(bench, column.contender, kind, namespace).await?;
    resources.create(&kind.names(0..FEW), spec).await?;
    settle().await?;
    let mut count = FEW + SINGLES;
    let beside_few = resources.create_one_by_one(&kind.names(FEW..count), spec).await?;

    let (noun, usual) = (kind.noun(), usual.max(count + 1));
    for next in steps(usual) {
        settle().await?;
        let time = resources.create(&kind.names(count..next), spec).await?;
        let work = format!("Time per 1,000 {noun}s, from {} to {}", grouped(count), grouped(next));
        column.time(&work, time * 1000 / (next - count) as u32);
        count = next;
        if count == usual {
            column.record(&format!("Peak memory at {}", grouped(count)), Unit::Mebibytes, operator.peak_mebibytes()?);
        }
    }
    settle().await?;
    let many = grouped(count);
    let beside_many = resources.create_one_by_one(&kind.names(count..count + SINGLES), spec).await?;
    column.record(&format!("Peak memory at {many}"), Unit::Mebibytes, operator.peak_mebibytes()?);
    column.record(&format!("One more {noun} beside {FEW}, median"), Unit::Milliseconds, beside_few);
    column.record(&format!("One more {noun} beside {many}, median"), Unit::Milliseconds, beside_many);
    column.record("The second over the first", Unit::Average, beside_many / beside_few);

    let restart = time_restart(bench, &mut resources, spec).await?;
    column.time(&format!("Restart the operator beside {many} {noun}s, until a new one is Ready"), restart);
    settle().await?;
    column.record("Peak memory after that restart", Unit::Mebibytes, bench.ottla.operator()?.peak_mebibytes()?);
    Ok(count + SINGLES + 1)
}

/// The counts at which the clock is read: `usual`, each thousand from twice that, and ten times `usual`.
fn steps(usual: usize) -> impl Iterator<Item = usize> {
    let thousands = ((2 * usual).next_multiple_of(STEP)..10 * usual).step_by(STEP);
    [usual].into_iter().chain(thousands).chain([10 * usual])
}
