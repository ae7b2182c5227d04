//! Turns changes in the caches into messages for the loops of the cluster that they concern.

use std::sync::Arc;

use kube::Resource;
use tokio::sync::mpsc::unbounded_channel;

use super::resources::{self, Message};
use super::{nodes, tasks::Tasks};
use crate::api::{KafkaCluster, Key, labels};
use crate::k8s::{Change, Context};
use crate::user::user_of_secret;

enum To {
    Nodes,
    Resources(Message),
}

pub async fn run(context: Context) {
    let (sender, mut changes) = unbounded_channel();
    // It fails only once this replica has stopped leading.
    let send = move |cluster: Key, to: To| drop(sender.send((cluster, to)));
    let caches = &context.caches;

    let to = send.clone();
    caches.listen_to_children(move |cluster| to(cluster, To::Nodes));
    let to = send.clone();
    caches.clusters.listen(move |change| {
        for cluster in change.both().take(1).map(|cluster| Key::of(&**cluster)) {
            to(cluster.clone(), To::Nodes);
            let version = |cluster: Option<&Arc<KafkaCluster>>| {
                cluster.map(|cluster| {
                    (cluster.metadata.generation, cluster.status.as_ref().map(|status| status.listeners.clone()))
                })
            };
            to(cluster, To::Resources(Message::Cluster { is_edited: version(change.old) != version(change.new) }));
        }
    });
    let to = send.clone();
    caches.topics.listen(move |change| {
        for (topic, old, new) in edits(change) {
            to(topic.cluster(), To::Resources(Message::Topic { old, new }));
        }
    });
    let to = send.clone();
    caches.users.listen(move |change| {
        for (user, old, new) in edits(change) {
            to(user.cluster(), To::Resources(Message::User { old, new }));
        }
    });
    let (to, all) = (send.clone(), caches.clone());
    caches.secrets.listen(move |change| {
        let Some(secret) = change.both().next() else { return };
        match (user_of_secret(secret), labels::cluster_of(&**secret)) {
            // A user's new Secret needs no look: the operator has just written it.
            (Some(key), _) => {
                let user = all.users.get(&key).filter(|_| change.old.is_some());
                user.into_iter().for_each(|user| to(user.cluster(), To::Resources(Message::UserSecret(key.clone()))));
            }
            (None, Some(cluster)) => to(cluster, To::Resources(Message::ClusterSecret)),
            (None, None) => {}
        }
    });
    let all = caches.clone();
    caches.foreign.metadata.listen(move |change| {
        let Some(Key { namespace, name }) = change.both().next().map(|secret| Key::of(&**secret)) else { return };
        for user in all.users.with_prefix(&namespace, "") {
            if user.password_source().is_some_and(|source| source.name == name) {
                send(user.cluster(), To::Resources(Message::UserSecret(Key::of(&*user))));
            }
        }
        for cluster in all.clusters.with_prefix(&namespace, "") {
            if cluster.spec.external.as_ref().is_some_and(|external| external.secret_name.as_ref() == Some(&name)) {
                send(Key::of(&*cluster), To::Nodes);
                send(Key::of(&*cluster), To::Resources(Message::ClusterSecret));
            }
        }
    });

    let mut nodes = Tasks::new(|cluster, inbox| nodes::run(context.clone(), cluster, inbox));
    let mut resources = Tasks::new(|cluster, inbox| resources::run(context.clone(), cluster, inbox));
    let mut batch = Vec::new();
    // All at once, so that a loop's first pass knows every resource. Only then may it remove an ACL.
    while tokio::task::unconstrained(changes.recv_many(&mut batch, usize::MAX)).await > 0 {
        for (cluster, to) in std::mem::take(&mut batch) {
            match to {
                To::Nodes => nodes.send(cluster, ()),
                To::Resources(message) => resources.send(cluster, message),
            }
        }
    }
}

type Edit<K> = (Arc<K>, Option<Arc<K>>, Option<Arc<K>>);

/// The resource, and its old and new versions, if its spec or its existence changed. A resource that was deleted and
/// created again unseen counts as two.
fn edits<K: Resource>(change: &Change<K>) -> Vec<Edit<K>> {
    match (change.old.cloned(), change.new.cloned()) {
        (Some(old), Some(new)) if old.meta().uid != new.meta().uid => {
            vec![(old.clone(), Some(old), None), (new.clone(), None, Some(new))]
        }
        // Setting a deletion timestamp raises the generation too.
        (Some(old), Some(new)) if old.meta().generation == new.meta().generation => vec![],
        (old, new) => new.clone().or(old.clone()).map(|resource| (resource, old, new)).into_iter().collect(),
    }
}
