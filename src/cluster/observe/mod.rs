//! Reads a cluster's [`World`]. Kubernetes is read from the caches, so a settled cluster costs it no request.

mod children;
mod kafka;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::Timestamp;
use uuid::Uuid;

use super::links::Links;
use super::usage;
use super::world::{Kafka, Platform, World};
use crate::api::{KafkaCluster, Key};
use crate::k8s::{self, Context};

pub async fn observe(context: &Context, links: &mut Links, cluster: &KafkaCluster) -> k8s::Result<World> {
    let key = Key::of(cluster);
    let mut world = World {
        now: Timestamp::now(),
        cluster: cluster.clone(),
        platform: Platform {
            cluster_domain: context.cluster_domain.clone(),
            operator_namespace: context.client.default_namespace().into(),
        },
        unused_id: new_cluster_id(),
        managed_topics: usage::managed_topics(context, &key),
        children: children::read(context, cluster).await?,
        kafka: Kafka::default(),
        key,
    };
    links.refresh(&world.key, &world.children.pods, context.admin_target(cluster));
    kafka::read(&mut world, links).await;
    Ok(world)
}

/// Kafka's tools would take an id that starts with a hyphen for an option.
fn new_cluster_id() -> String {
    loop {
        let id = BASE64_URL_SAFE_NO_PAD.encode(Uuid::new_v4());
        if !id.starts_with('-') {
            return id;
        }
    }
}
