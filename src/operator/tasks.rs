//! One task for each cluster, started by its first message, so that a cluster that hangs delays no other.

use std::collections::HashMap;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::api::Key;

pub struct Tasks<M, F> {
    senders: HashMap<Key, UnboundedSender<M>>,
    start: F,
}

impl<M, F, T> Tasks<M, F>
where
    F: Fn(Key, UnboundedReceiver<M>) -> T,
    T: Future<Output = ()> + 'static,
{
    /// A task may end when its inbox is empty. All run on one thread, so no message can come between look and exit.
    pub fn new(start: F) -> Self {
        Self { senders: HashMap::new(), start }
    }

    pub fn send(&mut self, cluster: Key, message: M) {
        if self.senders.get(&cluster).is_none_or(UnboundedSender::is_closed) {
            self.senders.retain(|_, sender| !sender.is_closed());
            let (sender, inbox) = unbounded_channel();
            tokio::task::spawn_local((self.start)(cluster.clone(), inbox));
            self.senders.insert(cluster.clone(), sender);
        }
        if let Some(sender) = self.senders.get(&cluster) {
            // The task was alive just now, and has not run since.
            let _ = sender.send(message);
        }
    }
}
