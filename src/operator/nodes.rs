//! The loop for one cluster's nodes.

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::timeout;

use crate::api::Key;
use crate::cluster::Nodes;
use crate::cluster::external::Watcher;
use crate::k8s::Context;

pub async fn run(context: Context, key: Key, mut inbox: UnboundedReceiver<()>) {
    let (mut nodes, mut external) = (Nodes::new(context.clone()), Watcher::new(context.clone()));
    loop {
        while inbox.try_recv().is_ok() {}
        let Some(cluster) = context.caches.clusters.get(&key) else { return };
        let pause =
            if cluster.spec.external.is_some() { external.pass(&cluster).await } else { nodes.pass(&cluster).await };
        // A change and the end of the pause both call for a pass.
        let _ = timeout(pause, inbox.recv()).await;
    }
}
