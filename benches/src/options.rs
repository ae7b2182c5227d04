//! The command line.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand, ValueEnum};

use crate::contenders::Contender;
use crate::harness::workload::Kind;
use crate::suites::Suite;

/// Times Ottla beside what Kubernetes and Kafka themselves cost, and prints Markdown tables.
#[derive(Parser)]
#[command(bin_name = "dev/bench", disable_help_subcommand = true)]
pub struct Options {
    /// The suites to run [default: all]
    #[arg(value_name = "SUITE")]
    suites: Vec<Suite>,

    /// Run Strimzi too. DIR holds its jars in topic-operator/ and user-operator/, and its CRDs in crds/
    #[arg(long, value_name = "DIR")]
    pub strimzi: Option<PathBuf>,

    /// Runs of each contender. A table gives the median and the range
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,

    /// How many users `users` creates of each kind, and `idle` keeps. `many-users` grows to ten times as many
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..=1000))]
    users: u16,

    /// Run only these contenders. The floor of `cluster` and `roll` is the hand-written Kafka
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    only: Vec<Contender>,

    /// Who makes the Kafka that the floor and Strimzi work on
    #[arg(long, value_name = "MAKER", default_value = "ottla")]
    pub kafka: Maker,

    /// Only check the arguments
    #[arg(long, hide = true)]
    pub check: bool,

    #[command(subcommand)]
    pub role: Option<Role>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Maker {
    /// A KafkaCluster, so that every contender has the same Kafka
    Ottla,
    /// dev/kafka-by-hand.yaml. It needs no operator, but its quorum of one commits sooner
    ByHand,
}

#[derive(Subcommand)]
pub enum Role {
    /// Be the floor's operator. The benchmark starts this itself, as a process that it can measure.
    #[command(hide = true)]
    Floor { kind: Kind, namespace: String },
}

impl Options {
    pub fn suites(&self) -> &[Suite] {
        if self.suites.is_empty() { Suite::value_variants() } else { &self.suites }
    }

    pub fn users(&self) -> usize {
        self.users.into()
    }

    pub fn includes(&self, contender: Contender) -> bool {
        let available = !contender.is_strimzi() || self.strimzi.is_some();
        available && (self.only.is_empty() || self.only.contains(&contender))
    }

    /// Refuses at once what would otherwise fail minutes into a run.
    pub fn validate(&self) -> Result<()> {
        match &self.strimzi {
            Some(dir) => {
                let mut kinds = self.suites().iter().filter_map(|suite| suite.compared_kind());
                kinds.try_for_each(|kind| crate::contenders::strimzi::check(dir, kind))?;
            }
            None => ensure!(!self.only.iter().any(|one| one.is_strimzi()), "Strimzi runs only with --strimzi DIR"),
        }
        let mut contenders = self.suites().iter().flat_map(|suite| suite.contenders());
        ensure!(contenders.any(|one| self.includes(*one)), "--only names no contender of these suites");
        Ok(())
    }
}
