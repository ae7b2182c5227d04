//! The suites, and the loop that runs each contender of each in a namespace of its own.

mod cluster;
mod growth;
mod idle;
mod topics;
mod users;
mod wide;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::contenders::Contender;
use crate::harness::workload::Kind;
use crate::harness::{Bench, namespace};
use crate::report::{Column, Table};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Suite {
    /// Create and change 850 topics, then add one at a time
    Topics,
    /// Create 500 users with certificates, and 500 with passwords
    Users,
    /// API requests in two minutes with 900 settled topics and, for Ottla, 500 users
    Idle,
    /// A new cluster of three brokers
    Cluster,
    /// A rolling restart of three brokers
    Roll,
    /// kubectl, Helm, deletion, an operator restart, many partitions and many configs
    Wide,
    /// Growth to 9,000 topics
    Huge,
    /// Growth to 5,000 users
    ManyUsers,
}

impl Suite {
    pub fn contenders(self) -> &'static [Contender] {
        use Contender::{Floor, Ottla, Strimzi, Tuned};
        match self {
            Self::Topics => &[Ottla, Floor, Strimzi, Tuned],
            // The tuning changes nothing for users, nor for an idle operator.
            Self::Users | Self::Idle => &[Ottla, Floor, Strimzi],
            Self::Cluster | Self::Roll => &[Ottla, Floor],
            Self::Wide | Self::Huge | Self::ManyUsers => &[Ottla],
        }
    }

    /// What the other operators work on, if they take part.
    pub fn compared_kind(self) -> Option<Kind> {
        match self {
            Self::Topics | Self::Idle => Some(Kind::Topic),
            Self::Users => Some(Kind::User),
            Self::Cluster | Self::Roll | Self::Wide | Self::Huge | Self::ManyUsers => None,
        }
    }

    async fn run_once(self, bench: &Bench, column: &mut Column<'_>) -> Result<()> {
        let namespace = &namespace::create().await?;
        match self {
            Self::Topics => topics::run(bench, namespace, column).await,
            Self::Users => users::run(bench, namespace, column).await,
            Self::Idle => idle::run(bench, namespace, column).await,
            Self::Cluster => cluster::create(bench, namespace, column).await,
            Self::Roll => cluster::roll(bench, namespace, column).await,
            Self::Wide => wide::run(bench, namespace, column).await,
            Self::Huge => growth::topics(bench, namespace, column).await,
            Self::ManyUsers => growth::users(bench, namespace, column).await,
        }
    }

    async fn measure(self, bench: &Bench, contenders: &[Contender]) -> Result<Table> {
        if let Some(kind) = self.compared_kind() {
            for contender in contenders {
                contender.install_crd(bench, kind).await?;
            }
        }
        let mut table = Table::new(contenders.to_vec());
        // Contenders take turns, so that a slow spell of the machine does not fall on one alone.
        for run in 1..=bench.options.runs {
            for &contender in contenders {
                namespace::remove_all(bench).await?;
                let title = format!("{self:?}: {contender}, run {run} of {}", bench.options.runs);
                eprintln!("{title}");
                let outcome = self.run_once(bench, &mut table.column(contender)).await;
                if outcome.is_err()
                    && let Ok(log) = contender.last_words(bench).await
                {
                    eprintln!("The operator's log ends:\n{log}");
                }
                outcome.context(title)?;
            }
        }
        Ok(table)
    }
}

pub async fn run(bench: &Bench) -> Result<()> {
    for suite in bench.options.suites() {
        let contenders: Vec<_> = suite.contenders().iter().copied().filter(|it| bench.options.includes(*it)).collect();
        if !contenders.is_empty() {
            let table = suite.measure(bench, &contenders).await?;
            println!("### {suite:?}\n\n{table}");
        }
    }
    Ok(())
}
