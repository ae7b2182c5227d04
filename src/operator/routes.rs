//! Turns changes in the caches into messages for the loops of the cluster that they concern.

use std::sync::Arc;

use kube::Resource;
use tokio::sync::mpsc::unbounded_channel;

use super::resources::{self, Message};
use super::{nodes, tasks::Tasks};
use crate::api::{Key, labels};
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
            to(cluster, To::Resources(Message::Cluster));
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
        for (user, _, new) in edits(change) {
            to(user.cluster(), To::Resources(Message::User(Key::of(&*user), new)));
        }
    });
    caches.secrets.listen(move |change| {
        // A Secret that is new needs no look: the operator has just written it.
        let Some(old) = change.old else { return };
        match (user_of_secret(old), labels::cluster_of(&**old)) {
            (Some((user, cluster)), _) => send(cluster, To::Resources(Message::UserSecret(user))),
            (None, Some(cluster)) => send(cluster, To::Resources(Message::ClusterSecret)),
            (None, None) => {}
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
