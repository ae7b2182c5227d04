//! A cluster's objects in Kubernetes.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::future::try_join_all;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{PersistentVolumeClaim, Pod, Service};
use k8s_openapi::api::networking::v1::NetworkPolicy;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::{Resource, ResourceExt};

use crate::api::{KafkaCluster, Key, labels, names};
use crate::cluster::layout::{self, DATA_VOLUME, Group};
use crate::cluster::plan::parts;
use crate::cluster::pod::NodePod;
use crate::cluster::world::Children;
use crate::k8s::{self, Cached, Context, bounded};
use crate::model::NodeId;

pub async fn read(context: &Context, cluster: &KafkaCluster) -> k8s::Result<Children> {
    let key = Key::of(cluster);
    let mut finder = Finder { context, cluster, leftovers: Vec::new() };
    finder.named::<Service>(&key.name);
    finder.named::<NetworkPolicy>(&key.name);
    let budgets = finder.named::<PodDisruptionBudget>(&key.name);
    let evicted = budgets.values().filter_map(|budget| budget.status.as_ref()?.disrupted_pods.as_ref()).flatten();
    let mut sets = finder.named::<StatefulSet>(&key.name);
    let set_of = |group: Group| Some((group, sets.remove(&names::stateful_set(&key.name, group.name()))?));
    let pods = by_node(finder.named::<Pod>(&key.name), |id| layout::pod_name(&key, id));
    let claims = finder.named::<PersistentVolumeClaim>(&format!("{DATA_VOLUME}-{}", key.name));
    let claims = by_node(claims, |id| layout::claim_name(&key, id));

    let mut children = Children {
        secrets: finder.named(&key.name),
        config_maps: finder.named(&key.name),
        stateful_sets: Group::ALL.into_iter().filter_map(set_of).collect(),
        pods: pods.map(|(id, pod)| (id, NodePod::read(pod))).collect(),
        claims: claims.filter(|(_, claim)| !labels::is_deleting(&**claim)).collect(),
        evicted: evicted.filter_map(|(pod, _)| layout::id_in(pod)).collect(),
        foreign_claims: Vec::new(),
        leftovers: finder.leftovers,
    };
    find_uncached_claims(context, cluster, &mut children).await?;
    Ok(children)
}

struct Finder<'a> {
    context: &'a Context,
    cluster: &'a KafkaCluster,
    leftovers: Vec<String>,
}

impl Finder<'_> {
    /// This cluster's objects whose names start with `prefix`, by name.
    fn named<K: Cached>(&mut self, prefix: &str) -> BTreeMap<String, Arc<K>> {
        let key = Key::of(self.cluster);
        let mut found = self.context.cache::<K>().with_prefix(&key.namespace, prefix);
        found.retain(|object| is_part_of(&**object, &key));
        let is_leftover = |object: &&Arc<K>| {
            let mut owners = object.owner_references().iter().filter(|owner| owner.kind == KafkaCluster::kind(&()));
            owners.any(|owner| Some(&owner.uid) != self.cluster.metadata.uid.as_ref())
        };
        let leftovers = found.iter().filter(is_leftover);
        self.leftovers.extend(leftovers.map(|object| format!("{} {}", K::kind(&()), object.name_any())));
        found.into_iter().map(|object| (object.name_any(), object)).collect()
    }
}

fn is_part_of(object: &impl Resource, cluster: &Key) -> bool {
    let label = |name: &str| object.labels().get(name).map(String::as_str);
    label(labels::MANAGED_BY) == Some(labels::OTTLA)
        && label(labels::CLUSTER) == Some(&cluster.name)
        && label(labels::PURPOSE).is_none()
}

fn by_node<T>(objects: BTreeMap<String, T>, name_of: impl Fn(NodeId) -> String) -> impl Iterator<Item = (NodeId, T)> {
    objects
        .into_iter()
        .filter_map(move |(name, object)| Some((layout::id_in(&name).filter(|id| name_of(*id) == name)?, object)))
}

/// Asks the API server for the claims of nodes that are about to be added, since the cache has only what is labelled.
async fn find_uncached_claims(context: &Context, cluster: &KafkaCluster, children: &mut Children) -> k8s::Result<()> {
    let key = Key::of(cluster);
    let added = Group::ALL.into_iter().flat_map(|group| {
        let wanted = parts(&cluster.spec, group).map_or(0, |(replicas, ..)| replicas);
        group.ids(wanted).skip(children.replicas(group).unwrap_or(0) as usize)
    });
    let unknown: Vec<_> = added.filter(|id| !children.claims.contains_key(id)).collect();
    let api = context.api::<PersistentVolumeClaim>(&key.namespace);
    let names: Vec<_> = unknown.iter().map(|id| layout::claim_name(&key, *id)).collect();
    let found = try_join_all(names.iter().map(|name| bounded(api.get_opt(name)))).await?;
    for (id, claim) in unknown.into_iter().zip(found) {
        match claim.filter(|claim| !labels::is_deleting(claim)) {
            Some(claim) if is_part_of(&claim, &key) => drop(children.claims.insert(id, claim.into())),
            Some(claim) => children.foreign_claims.push(claim.name_any()),
            None => {}
        }
    }
    Ok(())
}
