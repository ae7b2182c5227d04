//! What Kafka says. Every running node is asked at once, and whatever fails stays unknown.

use std::collections::{BTreeMap, BTreeSet};
use std::future::ready;

use futures::StreamExt;
use futures::future::{join, join_all};
use futures::stream::FuturesUnordered;
use tracing::debug;

use crate::api::Key;
use crate::api::cluster::settings::Values;
use crate::cluster::layout;
use crate::cluster::links::{DEADLINE, Links};
use crate::cluster::plan::{unapplied_settings, wanted_on_listeners};
use crate::cluster::pod::Phase;
use crate::cluster::world::{BrokerReport, View, World};
use crate::kafka::{self, Admin, Error};
use crate::model::NodeId;
use crate::model::acl::EVERYONE;
use crate::model::config::{ConfigResource, Settings};
use crate::model::nodes::{Quorum, Served};

pub async fn read(world: &mut World, links: &mut Links) {
    let (quorum, brokers) = join(quorum(&world.key, links), brokers(world, links)).await;
    for (id, link) in &mut links.nodes {
        link.served.extend(brokers.get(id).into_iter().flat_map(|report| report.served.clone()));
    }
    // A broker that is cut off from the quorum still answers, from metadata that has gone stale.
    let follows = |id: &&NodeId| quorum.as_ref().is_some_and(|quorum| quorum.caught_up(**id, 0).is_some());
    let source = brokers.keys().find(follows).or(brokers.keys().next()).copied();
    (world.kafka.quorum, world.kafka.brokers) = (quorum, brokers);

    let Some((id, admin)) = source.and_then(|id| Some((id, links.broker(id)?))) else { return };
    world.kafka.view = known(&world.key, id, view(world, id, admin).await);
    if let Some(metadata) = world.kafka.metadata().filter(|_| is_restart_imminent(world)) {
        world.kafka.min_isr = known(&world.key, id, admin.min_isr(metadata.topics.keys()).await);
    }
    match known(&world.key, id, rejected(admin, id, unapplied_settings(world)).await) {
        Some(rejected) => world.kafka.rejected = rejected,
        None => world.kafka.view = None,
    }
}

fn known<T>(cluster: &Key, node: NodeId, result: kafka::Result<T>) -> Option<T> {
    result.inspect_err(|error| debug!(%cluster, %node, %error, "no answer")).ok()
}

async fn quorum(cluster: &Key, links: &Links) -> Option<Quorum> {
    let controllers = links.nodes.iter().filter_map(|(id, link)| Some((*id, link.controller.as_ref()?)));
    let asked: FuturesUnordered<_> =
        controllers.map(|(id, admin)| async move { known(cluster, id, admin.quorum().await) }).collect();
    // Hearing them all out keeps their connections. Two that both claim to lead are of no use.
    let mut answers: Vec<Quorum> = asked.filter_map(ready).collect().await;
    answers.pop().filter(|_| answers.is_empty())
}

async fn brokers(world: &World, links: &Links) -> BTreeMap<NodeId, BrokerReport> {
    let asked = links.nodes.iter().filter_map(|(id, link)| {
        let admin = link.broker.as_ref()?;
        Some(async move { Some((*id, known(&world.key, *id, report(world, *id, admin, &link.served).await)?)) })
    });
    join_all(asked).await.into_iter().flatten().collect()
}

async fn report(
    world: &World,
    id: NodeId,
    admin: &Admin,
    seen: &BTreeMap<String, Served>,
) -> kafka::Result<BrokerReport> {
    let mut report = BrokerReport {
        features: admin.features().await?,
        settings: settings(admin, ConfigResource::Node(id)).await?,
        disk_used_percent: admin.disk_used_percent().await?,
        served: BTreeMap::new(),
    };
    for (listener, wanted) in wanted_on_listeners(world, id) {
        let served = match seen.get(&listener.name) {
            Some(seen) if *seen == wanted => Some(wanted),
            _ => known(&world.key, id, Admin::served(&layout::address(&world.key, id, listener.port), DEADLINE).await),
        };
        report.served.extend(served.map(|served| (listener.name.clone(), served)));
    }
    Ok(report)
}

async fn settings(admin: &Admin, resource: ConfigResource) -> kafka::Result<Settings> {
    let mut described = admin.describe_configs(None, std::slice::from_ref(&resource), |_, _| true).await?;
    Ok(described
        .remove(&resource)
        .ok_or_else(|| Error::Protocol("the settings are missing from the answer".into()))??)
}

async fn view(world: &World, from: NodeId, admin: &Admin) -> kafka::Result<View> {
    let spec = &world.cluster.spec;
    let started = world.children.pods.values().flat_map(|pod| pod.inputs.settings.keys());
    let keys: BTreeSet<_> =
        started.chain(spec.config.0.keys()).chain(spec.brokers.config.0.keys()).map(String::as_str).collect();
    Ok(View {
        from,
        overrides: settings(admin, ConfigResource::Cluster).await?,
        fallbacks: admin.fallbacks(from, &keys).await?,
        everyone: admin.describe_acls(Some(EVERYONE)).await?.remove(EVERYONE).unwrap_or_default(),
        metadata: admin.metadata().await?,
    })
}

/// Whether a restart is claimed and its pod still runs.
fn is_restart_imminent(world: &World) -> bool {
    let claim = world.status().and_then(|status| status.restart.as_ref());
    claim.is_some_and(|claim| {
        world.children.pods.values().any(|pod| pod.uid == claim.pod_uid && pod.phase != Phase::Terminating)
    })
}

/// The values are tried together first, since one may be valid only beside another.
async fn rejected(admin: &Admin, id: NodeId, values: Values) -> kafka::Result<BTreeMap<String, String>> {
    let mut rejected = BTreeMap::new();
    if !values.is_empty() && objection(admin, id, &values).await?.is_some() {
        for (key, value) in values {
            let alone = [(key.clone(), value)].into();
            rejected.extend(objection(admin, id, &alone).await?.map(|message| (key, message)));
        }
    }
    Ok(rejected)
}

async fn objection(admin: &Admin, id: NodeId, values: &Values) -> kafka::Result<Option<String>> {
    match admin.validate_settings(id, values).await {
        Err(Error::Rejected(rejection)) => Ok(Some(rejection.message)),
        other => other.map(|()| None),
    }
}
