//! Operating a running cluster: any edit and any ordinary failure, with clients at work.

mod certificates;
mod config;
mod failures;
mod faults;
mod growth;
mod platform;
mod restarts;
mod rolls;
mod storage;

use std::time::Duration;

use ottla_e2e::check::mentions;
use ottla_e2e::ledger::Fault;
use ottla_e2e::prelude::*;

/// For three nodes to restart, one after the other, on a busy machine.
const ROLL: Duration = seconds(180);

#[track_caller]
fn annotate(cluster: &Cluster, name: &str, value: &str) {
    let annotations = json!({format!("kafka.ottla.dev/{name}"): value});
    cluster.resource.patching(json!({"metadata": {"annotations": annotations}})).ok();
}

/// An annotation changes no generation, so this waits until the roll has visibly begun. It returns the first node.
#[track_caller]
fn ask_for_restart(cluster: &Cluster, value: &str) -> i32 {
    annotate(cluster, "restart", value);
    let node = cluster.resource.await_that("names a restart", |it| {
        it["status"]["restart"]["node"].as_i64().ok_or_else(|| it["status"].to_string())
    });
    node as i32
}

#[track_caller]
fn await_settled(cluster: &Cluster) {
    cluster.resource.within(ROLL).await_ready();
}

/// Waits until the Ready condition is false with a message that has all of `phrases`.
#[track_caller]
fn await_message(cluster: &Cluster, phrases: &[&str]) {
    cluster.resource.await_that("says why it is not ready", |it| {
        let ready = Object::condition(it, "Ready");
        same(&ready["status"], "False")?;
        mentions(ready["message"].as_str().unwrap_or_default(), phrases)
    });
}

#[track_caller]
fn await_status_warning(cluster: &Cluster, phrases: &[&str]) {
    cluster.resource.await_that("has the warning", |it| mentions(&it["status"]["warnings"].to_string(), phrases));
}

#[track_caller]
fn await_pod_ready(cluster: &Cluster, node: i32) {
    cluster.pod(node).await_that("is ready", |pod| {
        ensure(pod["metadata"]["deletionTimestamp"].is_null(), "it is stopping")?;
        same(&Object::condition(pod, "Ready")["status"], "True")
    });
}

#[track_caller]
fn await_setting(admin: &Admin, broker: i32, key: &str, value: &str) {
    eventually(&format!("broker {broker} has {key}={value}"), PROMPTLY, || {
        same(admin.broker_config(broker).get(key).map(String::as_str), Some(value))
    });
}

#[track_caller]
fn active_controller(cluster: &Cluster) -> i32 {
    cluster.resource.field("/status/activeController").as_i64().expect("the quorum has a leader") as i32
}

/// Closes a ledger that has been through an outage: writes may have been refused, but none may be lost.
#[track_caller]
fn assert_nothing_lost(ledger: Ledger) {
    ledger.await_progress();
    let mut report = ledger.close();
    report.faults.retain(|fault| !matches!(fault, Fault::BelowMinIsr { .. }));
    assert!(report.faults.is_empty() && report.acknowledged > 0, "{report}");
}
