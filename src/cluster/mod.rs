//! The nodes of a KafkaCluster.
//!
//! Each pass observes Kubernetes and Kafka into a `World`, plans from that alone, and acts. Nothing but connections
//! outlasts a pass, so the operator can be killed at any instant.

mod act;
pub mod external;
mod inputs;
mod layout;
mod links;
mod observe;
mod plan;
mod pod;
mod record;
mod render;
mod usage;
mod world;

use std::time::Duration;

use tracing::warn;

pub use plan::{admit, faults};

use crate::api::{KafkaCluster, Key, labels};
use crate::k8s::Context;

/// The controller of one cluster's nodes.
pub struct Nodes {
    context: Context,
    links: links::Links,
}

impl Nodes {
    pub fn new(context: Context) -> Self {
        Self { context, links: links::Links::default() }
    }

    /// Takes the cluster a step towards its spec, and returns how long the next pass can wait if nothing changes.
    pub async fn pass(&mut self, cluster: &KafkaCluster) -> Duration {
        let result = if labels::is_deleting(cluster) {
            Ok(plan::SETTLED)
        } else if cluster.spec.suspend {
            act::report_suspended(&self.context, cluster).await.map(|()| plan::SETTLED)
        } else {
            match observe::observe(&self.context, &mut self.links, cluster).await {
                Ok(world) => act::act(&self.context, &self.links, &world, plan::plan(&world)).await,
                Err(error) => Err(error),
            }
        };
        result.unwrap_or_else(|error| {
            warn!(cluster = %Key::of(cluster), %error, "the pass over the nodes failed and will be repeated");
            plan::WAITING
        })
    }
}
