//! What an operator does when nothing changes. Only Ottla has users here, since it alone is one process for both kinds.

use std::time::Duration;

use anyhow::Result;

use crate::contenders::{Contender, Operator};
use crate::harness::load::Resources;
use crate::harness::process::settle;
use crate::harness::requests::Requests;
use crate::harness::workload::{Authentication, Kind, user_spec, usual_spec};
use crate::harness::{Bench, clusters, kafka};
use crate::report::{Column, Unit, grouped};

pub async fn run(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    let contender = column.contender;
    let operator = start_full(bench, namespace, contender).await?;

    let (requests_before, cpu_before) = (Requests::so_far().await?, operator.cpu()?);
    tokio::time::sleep(Duration::from_secs(120)).await;
    let cpu = operator.cpu()? - cpu_before;
    let requests = Requests::so_far().await?;
    let requests = requests.since(&requests_before, |it| it.group == contender.group() || it.resource == "secrets");
    eprintln!("  requests: {requests}");

    let for_topics = requests.total_for(&Kind::Topic.plural());
    column.record("Idle with 900 topics, API requests for topics in 2 minutes", Unit::Count, for_topics);
    if contender == Contender::Ottla {
        let work = format!("With {} users as well, API requests for users", grouped(bench.options.users()));
        column.record(&work, Unit::Count, requests.total_for(&Kind::User.plural()));
        column.record("API requests for Secrets, by anyone", Unit::Count, requests.total_for("secrets"));
    }
    column.time("Operator CPU in those 2 minutes", cpu);
    column.record("Peak memory", Unit::Mebibytes, operator.peak_mebibytes()?);
    Ok(())
}

/// A fresh operator with 900 settled topics. Ottla gets TLS users too, whose Secrets are the larger.
pub async fn start_full(bench: &Bench, namespace: &str, contender: Contender) -> Result<Operator> {
    let operator = contender.start(bench, Kind::Topic, namespace, clusters::spec()).await?;
    let mut topics = Resources::watch(bench, contender, Kind::Topic, namespace).await?;
    topics.create(&Kind::Topic.names(0..1), &usual_spec()).await?;
    topics.create(&Kind::Topic.names(1..900), &usual_spec()).await?;
    kafka::expect_topics(&bench.client, namespace, 900).await?;
    if contender == Contender::Ottla {
        let count = bench.options.users();
        let mut users = Resources::watch(bench, contender, Kind::User, namespace).await?;
        users.create(&Kind::User.names(0..count), &user_spec(Authentication::Tls)).await?;
        kafka::expect_users(&bench.client, namespace, count, 0).await?;
    }
    settle().await?;
    Ok(operator)
}
