//! A watched copy of one kind. Unlike kube's store it takes the operator's own writes at once, so that the next pass
//! never plans against what the last one replaced, and it tells listeners what an object was before.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures::StreamExt;
use k8s_openapi::NamespaceResourceScope;
use kube::runtime::watcher::Event;
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;
use tokio::sync::watch;
use tracing::warn;

use super::Object;
use crate::api::Key;

/// As the scope of a watch, which is otherwise one namespace.
pub const ALL_NAMESPACES: &str = "";
/// A watch that has gone silent is replaced five seconds after this.
const WATCH_SECONDS: u32 = 60;
/// A page is held whole, with its managed fields, while it is parsed.
const PAGE_SIZE: u32 = 100;
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// An object before and after. At least one of the two is there.
pub struct Change<'a, K> {
    pub old: Option<&'a Arc<K>>,
    pub new: Option<&'a Arc<K>>,
}

impl<'a, K> Change<'a, K> {
    pub fn both(&self) -> impl Iterator<Item = &'a Arc<K>> + use<'a, K> {
        self.old.into_iter().chain(self.new)
    }
}

type Listener<K> = Box<dyn Fn(&Change<K>) + Send>;

pub struct Cache<K> {
    objects: Mutex<Objects<K>>,
    listeners: Mutex<Vec<Listener<K>>>,
    /// The scopes whose first list is complete.
    synced: watch::Sender<HashSet<String>>,
}

struct Objects<K> {
    by_key: BTreeMap<Key, Arc<K>>,
    /// The newest version that each scope's watch has delivered. The answer to a write is news only if it is newer.
    watched: HashMap<String, u64>,
}

impl<K> Default for Cache<K> {
    fn default() -> Self {
        let objects = Mutex::new(Objects { by_key: BTreeMap::new(), watched: HashMap::new() });
        Self { objects, listeners: Mutex::default(), synced: watch::Sender::default() }
    }
}

impl<K: Object> Cache<K> {
    pub fn get(&self, key: &Key) -> Option<Arc<K>> {
        lock(&self.objects).by_key.get(key).cloned()
    }

    pub fn all(&self) -> Vec<Arc<K>> {
        lock(&self.objects).by_key.values().cloned().collect()
    }

    /// The objects of `namespace` whose names start with `prefix`, by name.
    pub fn with_prefix(&self, namespace: &str, prefix: &str) -> Vec<Arc<K>> {
        let objects = lock(&self.objects);
        let from = objects.by_key.range(Key::new(namespace, prefix)..);
        let within = from.take_while(|(key, _)| key.namespace == namespace && key.name.starts_with(prefix));
        within.map(|(_, object)| object.clone()).collect()
    }

    /// Takes the API server's answer to a write.
    pub fn put(&self, object: K) {
        let objects = lock(&self.objects);
        let scopes = [object.meta().namespace.as_deref().unwrap_or_default(), ALL_NAMESPACES];
        let watched = scopes.into_iter().find_map(|scope| objects.watched.get(scope).copied());
        drop(objects);
        // Otherwise the watch has been past it, and may have delivered its deletion too.
        if Some(version(&object)) > watched {
            self.insert(object, None);
        }
    }

    /// Drops an object that the API server says is gone.
    pub fn forget(&self, object: &K) {
        self.remove_if(&Key::of(object), |cached| cached.meta().uid == object.meta().uid);
    }

    /// Calls `listener` for every object as if it were new, and then after every change. It must not write to this
    /// cache.
    pub fn listen(&self, listener: impl Fn(&Change<K>) + Send + 'static) {
        self.all().iter().for_each(|object| listener(&Change { old: None, new: Some(object) }));
        lock(&self.listeners).push(Box::new(listener));
    }

    /// Ends when the first list of `scope` is complete. Until then, absence means nothing.
    pub async fn synced(&self, scope: &str) {
        // It fails only if the sender is dropped, and `self` holds the sender.
        let _ = self.synced.subscribe().wait_for(|synced| synced.contains(scope)).await;
    }

    /// Keeps the objects of `scope` that match `labels` current, for ever. They arrive as `W`, which `read` reads.
    pub async fn watch<W>(&self, client: Client, scope: &str, labels: &str, read: fn(W) -> Result<K, String>)
    where
        W: Resource<DynamicType = (), Scope = NamespaceResourceScope>
            + Clone
            + Debug
            + DeserializeOwned
            + Send
            + 'static,
    {
        let api = if scope == ALL_NAMESPACES { Api::<W>::all(client) } else { Api::namespaced(client, scope) };
        let config = watcher::Config::default().labels(labels).timeout(WATCH_SECONDS).page_size(PAGE_SIZE);
        let mut events = watcher(api, config).default_backoff().boxed();
        let reached = |version| lock(&self.objects).watched.insert(scope.into(), version);
        let take = |object: W, outdated| {
            let key = Key::of(&object);
            match read(object) {
                Ok(object) => self.insert(object, outdated),
                // Its last readable version stays, since unreadable does not mean absent.
                Err(error) => warn!(kind = %K::kind(&()), %key, error, "cannot read this object"),
            }
        };
        // The version of each object when a list began, until the list names it.
        let mut unlisted = HashMap::new();
        while let Some(event) = events.next().await {
            match event {
                Ok(Event::Init) => {
                    reached(0);
                    let known = if scope == ALL_NAMESPACES { self.all() } else { self.with_prefix(scope, "") };
                    unlisted = known.iter().map(|object| (Key::of(&**object), version(&**object))).collect();
                }
                Ok(Event::InitApply(object)) => {
                    // After etcd is restored from a backup, the truth is older than the cache.
                    let outdated = unlisted.remove(&Key::of(&object)).filter(|before| *before != version(&object));
                    take(object, outdated);
                }
                Ok(Event::InitDone) => {
                    for (key, before) in std::mem::take(&mut unlisted) {
                        self.remove_if(&key, |cached| version(cached) == before);
                    }
                    self.synced.send_if_modified(|synced| synced.insert(scope.into()));
                }
                Ok(Event::Apply(object)) => {
                    reached(version(&object));
                    take(object, None);
                }
                Ok(Event::Delete(object)) => {
                    reached(version(&object));
                    self.remove_if(&Key::of(&object), |cached| cached.meta().uid == object.meta().uid);
                }
                Err(error) => warn!(kind = %K::kind(&()), %error, "the watch failed and will start again"),
            }
        }
    }

    /// Stores `object` unless the cache has it, or a later version other than `outdated`.
    fn insert(&self, mut object: K, outdated: Option<u64>) {
        let metadata = object.meta_mut();
        metadata.managed_fields = None;
        metadata.annotations.take_if(|annotations| {
            annotations.remove(LAST_APPLIED);
            annotations.is_empty()
        });
        let (key, new) = (Key::of(&object), Arc::new(object));
        let mut objects = lock(&self.objects);
        let cached = objects.by_key.get(&key).map(|cached| version(&**cached));
        if cached >= Some(version(&*new)) && cached != outdated {
            return;
        }
        let old = objects.by_key.insert(key, new.clone());
        drop(objects);
        self.tell(&Change { old: old.as_ref(), new: Some(&new) });
    }

    fn remove_if(&self, key: &Key, gone: impl Fn(&K) -> bool) {
        let mut objects = lock(&self.objects);
        if objects.by_key.get(key).is_some_and(|cached| gone(cached)) {
            let old = objects.by_key.remove(key);
            drop(objects);
            self.tell(&Change { old: old.as_ref(), new: None });
        }
    }

    fn tell(&self, change: &Change<K>) {
        lock(&self.listeners).iter().for_each(|listener| listener(change));
    }
}

/// Within one kind, resource versions are integers that only grow.
fn version(object: &impl Resource) -> u64 {
    object.meta().resource_version.as_deref().and_then(|version| version.parse().ok()).unwrap_or(0)
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
