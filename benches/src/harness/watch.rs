//! Waiting, always with a deadline: on a watch where the time is measured, by polling where it is not.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::StreamExt;
use kube::api::DynamicObject;
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{self, Event};
use kube::{Api, ResourceExt};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout, timeout_at};

const DEADLINE: Duration = Duration::from_secs(180);

/// An object as the watch last showed it.
pub struct Seen {
    pub uid: String,
    pub generation: i64,
    /// Ready at its generation, and not being deleted.
    pub ready: bool,
    status: Value,
}

impl From<DynamicObject> for Seen {
    fn from(mut object: DynamicObject) -> Self {
        let status = object.data.get_mut("status").map(Value::take).unwrap_or_default();
        let generation = object.metadata.generation.unwrap_or_default();
        // Pods report no observed generation before Kubernetes 1.34.
        let current = status["observedGeneration"].as_i64().is_none_or(|observed| observed == generation);
        let mut conditions = status["conditions"].as_array().into_iter().flatten();
        let ready = conditions.any(|condition| condition["type"] == "Ready" && condition["status"] == "True");
        let ready = ready && current && object.metadata.deletion_timestamp.is_none();
        Self { uid: object.uid().unwrap_or_default(), generation, ready, status }
    }
}

pub struct Watch {
    events: mpsc::UnboundedReceiver<watcher::Result<Event<DynamicObject>>>,
    /// Reads all the time, because the API server drops a watch that falls behind.
    reader: JoinHandle<()>,
    objects: BTreeMap<String, Seen>,
    listed: BTreeMap<String, Seen>,
    last_error: Option<watcher::Error>,
}

impl Watch {
    /// Returns once the first list is in.
    pub async fn start(api: Api<DynamicObject>) -> Result<Self> {
        let url = api.resource_url().to_owned();
        let (sender, events) = mpsc::unbounded_channel();
        let reader = tokio::spawn(async move {
            let mut stream = watcher::watcher(api, watcher::Config::default()).default_backoff().boxed();
            while stream.next().await.is_some_and(|event| sender.send(event).is_ok()) {}
        });
        let mut watch = Self { events, reader, objects: BTreeMap::new(), listed: BTreeMap::new(), last_error: None };
        loop {
            let event = timeout(DEADLINE, watch.events.recv()).await.ok().flatten();
            let event = event.with_context(|| format!("no answer from {url}"))?;
            let event = event.with_context(|| format!("listing {url}"))?;
            let done = matches!(event, Event::InitDone);
            watch.take(Ok(event));
            if done {
                return Ok(watch);
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Seen> {
        self.objects.get(name)
    }

    pub async fn until_ready(&mut self, names: &[String], generation: i64) -> Result<()> {
        let goal = format!("Ready at generation {generation}");
        self.until(&goal, names, |seen| seen.is_some_and(|seen| seen.ready && seen.generation >= generation)).await
    }

    /// Waits until each of `names` has met `reached`. An event costs the same however many are awaited.
    pub async fn until(&mut self, goal: &str, names: &[String], reached: impl Fn(Option<&Seen>) -> bool) -> Result<()> {
        while let Ok(event) = self.events.try_recv() {
            self.take(event);
        }
        let deadline = Instant::now() + DEADLINE;
        let mut pending: BTreeSet<_> = names.iter().filter(|name| !reached(self.get(name))).collect();
        while let Some(first) = pending.first() {
            let Ok(Some(event)) = timeout_at(deadline, self.events.recv()).await else {
                let (left, all) = (pending.len(), names.len());
                bail!("{left} of {all} were not {goal} after {DEADLINE:?}; {}", self.describe(first));
            };
            match self.take(event) {
                Some(name) if reached(self.get(&name)) => drop(pending.remove(&name)),
                Some(_) => {}
                None => pending.retain(|name| !reached(self.get(name))),
            }
        }
        Ok(())
    }

    /// Returns the object's name if the event changed exactly one.
    fn take(&mut self, event: watcher::Result<Event<DynamicObject>>) -> Option<String> {
        match event {
            Ok(Event::Apply(object)) => {
                let name = object.name_any();
                self.objects.insert(name.clone(), object.into());
                return Some(name);
            }
            Ok(Event::Delete(object)) => return self.objects.remove_entry(&object.name_any()).map(|(name, _)| name),
            Ok(Event::Init) => self.listed.clear(),
            Ok(Event::InitApply(object)) => drop(self.listed.insert(object.name_any(), object.into())),
            Ok(Event::InitDone) => self.objects = std::mem::take(&mut self.listed),
            Err(error) => self.last_error = Some(error),
        }
        None
    }

    fn describe(&self, name: &str) -> String {
        let state = match self.get(name) {
            Some(seen) => format!("{name} is at generation {} with status {}", seen.generation, seen.status),
            None => format!("{name} does not exist"),
        };
        match &self.last_error {
            Some(error) => format!("{state}; the watch last failed with: {error}"),
            None => state,
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

/// Repeats `check` until it succeeds. At the deadline, its last error says what it saw.
pub async fn eventually<T>(goal: &str, check: impl AsyncFn() -> Result<T>) -> Result<T> {
    let deadline = Instant::now() + DEADLINE;
    let mut last = anyhow::anyhow!("no answer");
    while let Ok(outcome) = timeout_at(deadline, check()).await {
        match outcome {
            Ok(value) => return Ok(value),
            Err(error) => last = error,
        }
        if Instant::now() >= deadline {
            break;
        }
        sleep(Duration::from_millis(100)).await;
    }
    Err(last.context(format!("waited {DEADLINE:?} for {goal}")))
}
