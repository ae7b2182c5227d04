//! The same users for every contender, each with two ACL rules: first with certificates, then with passwords.

use anyhow::Result;
use k8s_openapi::api::core::v1::Secret;
use kube::Api;

use super::idle::start_full;
use crate::contenders::Contender;
use crate::harness::load::Resources;
use crate::harness::process::settle;
use crate::harness::workload::{Authentication, Kind, user_spec};
use crate::harness::{Bench, clusters, kafka, namespace};
use crate::report::{Column, Unit, grouped};

pub async fn run(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    create(bench, namespace, column).await?;
    if column.contender == Contender::Ottla {
        // That process has seen twice as many users, so its peak is not this row's.
        namespace::remove_all(bench).await?;
        let operator = start_full(bench, &namespace::create().await?, column.contender).await?;
        let work = format!("Peak memory with 900 topics and {} users", grouped(bench.options.users()));
        column.record(&work, Unit::Mebibytes, operator.peak_mebibytes()?);
    }
    Ok(())
}

async fn create(bench: &Bench, namespace: &str, column: &mut Column<'_>) -> Result<()> {
    let operator = column.contender.start(bench, Kind::User, namespace, clusters::spec_with_scram()).await?;
    let mut users = Resources::watch(bench, column.contender, Kind::User, namespace).await?;
    let count = bench.options.users();
    let mut made = 0;
    for (authentication, label) in [(Authentication::Tls, "TLS"), (Authentication::Scram, "SCRAM")] {
        let spec = user_spec(authentication);
        // One user shows that the operator has started, which is not what is timed.
        let first = format!("first-{}", label.to_lowercase());
        users.create(std::slice::from_ref(&first), &spec).await?;
        settle().await?;

        let cpu_before = operator.cpu()?;
        let time = users.create(&Kind::User.names(made..made + count), &spec).await?;
        let cpu = operator.cpu()? - cpu_before;
        made += count + 1;

        let what = format!("{} {label} users", grouped(count));
        column.time(&format!("Create {what}"), time);
        column.time(&format!("Operator CPU to create {what}"), cpu);
        column.record(&format!("A {label} user's Secret"), Unit::Bytes, secret_size(bench, namespace, &first).await?);
    }
    column.record("Peak memory with all those users", Unit::Mebibytes, operator.peak_mebibytes()?);
    kafka::expect_users(&bench.client, namespace, made, count + 1).await
}

async fn secret_size(bench: &Bench, namespace: &str, name: &str) -> Result<f64> {
    let secret = Api::<Secret>::namespaced(bench.client.clone(), namespace).get(name).await?;
    Ok(secret.data.unwrap_or_default().values().map(|value| value.0.len()).sum::<usize>() as f64)
}
