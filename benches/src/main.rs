//! Times Ottla beside what Kubernetes and Kafka themselves cost. `dev/bench` runs it inside the sandbox.
//!
//! A suite makes one run of one contender and records figures in a table. Tables go to standard output as Markdown,
//! progress to standard error.

mod contenders;
mod harness;
mod options;
mod report;
mod suites;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Parser;

use crate::harness::Bench;
use crate::options::{Options, Role};

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = run(Options::parse()).await else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

async fn run(options: Options) -> Result<()> {
    if let Some(Role::Floor { kind, namespace }) = &options.role {
        return contenders::floor::reconcile(*kind, namespace).await;
    }
    options.validate()?;
    if options.check {
        return Ok(());
    }

    let bench = Bench::connect(options).await?;
    let outcome = tokio::select! {
        outcome = suites::run(&bench) => outcome,
        _ = tokio::signal::ctrl_c() => Err(anyhow!("interrupted")),
    };
    let cleaned = bench.clean_up().await;
    if let (Err(_), Err(error)) = (&outcome, &cleaned) {
        eprintln!("cleaning up failed too: {error:#}");
    }
    outcome.and(cleaned)
}
