//! The operators that are compared, and how each is started on a Kafka of its own.

mod child;
pub mod floor;
pub mod ottla;
pub mod strimzi;

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde_json::Value;

use self::child::Child;
use crate::harness::process::Process;
use crate::harness::workload::Kind;
use crate::harness::{Bench, clusters, kafka};
use crate::options::Maker;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Contender {
    /// The pod that the chart installs
    Ottla,
    /// What the API server and Kafka cost with the least possible operator
    Floor,
    /// Strimzi's topic or user operator with its defaults
    Strimzi,
    /// Its topic operator with a longer queue, larger batches, less linger and no finalizers
    Tuned,
}

impl Contender {
    pub fn is_strimzi(self) -> bool {
        matches!(self, Self::Strimzi | Self::Tuned)
    }

    /// The API group of its KafkaTopics and KafkaUsers.
    pub fn group(self) -> &'static str {
        match self {
            Self::Ottla => "kafka.ottla.dev",
            Self::Floor => "floor.ottla.dev",
            Self::Strimzi | Self::Tuned => "kafka.strimzi.io",
        }
    }

    pub async fn install_crd(self, bench: &Bench, kind: Kind) -> Result<()> {
        let spec = match self {
            Self::Ottla => return Ok(()),
            Self::Floor => floor::crd_spec(kind).await?,
            Self::Strimzi | Self::Tuned => strimzi::crd_spec(bench, kind).await?,
        };
        bench.install_crd(&format!("{}.{}", kind.plural(), self.group()), &spec).await
    }

    /// Starts a fresh Kafka in `namespace`, and a fresh operator of `kind` that is alone with it.
    pub async fn start(self, bench: &Bench, kind: Kind, namespace: &str, cluster: Value) -> Result<Operator> {
        if self == Self::Ottla || bench.options.kafka == Maker::Ottla {
            clusters::start_with_ottla(bench, namespace, cluster).await?;
        } else {
            clusters::start_by_hand(bench, namespace).await?;
        }
        kafka::expect_topics(&bench.client, namespace, 0).await?;
        let command = match self {
            Self::Ottla => return bench.ottla.operator(),
            Self::Floor => floor::command(kind, namespace)?,
            Self::Strimzi | Self::Tuned => strimzi::command(bench, self, kind, namespace).await?,
        };
        bench.ottla.stop().await?;
        let child = Child::start(bench, namespace, command).await?;
        Ok(Operator { processes: vec![child.process()?], _child: Some(child) })
    }

    /// The end of its log, to explain a failed run.
    pub async fn last_words(self, bench: &Bench) -> Result<String> {
        let log = if self == Self::Ottla { ottla::log().await? } else { child::log(bench)? };
        let lines: Vec<_> = log.lines().collect();
        Ok(lines.rchunks(20).next().unwrap_or_default().join("\n"))
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

/// A running operator. One that the benchmark started ends when this is dropped.
pub struct Operator {
    /// One for each replica.
    processes: Vec<Process>,
    _child: Option<Child>,
}

impl Operator {
    /// Of all replicas together.
    pub fn cpu(&self) -> Result<Duration> {
        self.processes.iter().map(|process| process.cpu()).sum()
    }

    /// Of the largest replica.
    pub fn peak_mebibytes(&self) -> Result<f64> {
        let peaks: Vec<_> = self.processes.iter().map(|process| process.peak_mebibytes()).collect::<Result<_>>()?;
        peaks.into_iter().reduce(f64::max).context("the operator is not running")
    }
}
