//! Kubernetes events, each with a log line.

use kube::Client;
use kube::runtime::events::{Event, EventType, Recorder, Reporter};
use tracing::{info, warn};

use super::{Object, bounded};
use crate::api::status::shortened;
use crate::api::{Key, labels};

#[derive(Clone)]
pub struct Events(Recorder);

impl Events {
    pub fn new(client: Client, instance: &str) -> Self {
        Self(Recorder::new(client, Reporter { controller: labels::OTTLA.into(), instance: Some(instance.into()) }))
    }

    pub async fn normal<K: Object>(&self, object: &K, reason: impl ToString, note: &str) {
        let reason = reason.to_string();
        info!(kind = %K::kind(&()), object = %Key::of(object), reason, "{note}");
        self.publish(object, EventType::Normal, reason, note).await;
    }

    pub async fn warning<K: Object>(&self, object: &K, reason: impl ToString, note: &str) {
        let reason = reason.to_string();
        warn!(kind = %K::kind(&()), object = %Key::of(object), reason, "{note}");
        self.publish(object, EventType::Warning, reason, note).await;
    }

    /// An event is a courtesy: the status says the same, so failing to write one fails nothing.
    async fn publish(&self, object: &impl Object, type_: EventType, reason: String, note: &str) {
        let event = Event { type_, reason, note: Some(shortened(note)), action: "Reconcile".into(), secondary: None };
        if let Err(error) = bounded(self.0.publish(&event, &object.object_ref(&()))).await {
            warn!(object = %Key::of(object), %error, "cannot write an event");
        }
    }
}
