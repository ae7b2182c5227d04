//! The `ottla` binary.

use clap::{Parser, Subcommand};
use ottla::operator;

/// A Kubernetes operator for Apache Kafka.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the operator. The Helm chart does this.
    Operator(operator::Options),
}

/// One thread is enough: the work is waiting for Kubernetes and Kafka.
#[tokio::main(flavor = "current_thread")]
async fn main() -> std::process::ExitCode {
    match Cli::parse().command {
        Command::Operator(options) => operator::run(options).await,
    }
}
