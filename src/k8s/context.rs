//! What every controller is given.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::join_all;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Pod, Secret, Service};
use k8s_openapi::api::networking::v1::NetworkPolicy;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::core::DeserializeGuard;
use kube::{Api, Client};

use super::foreign::ForeignSecrets;
use super::{Cache, Events, Object};
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, labels};

#[derive(Clone)]
pub struct Context {
    pub client: Client,
    pub caches: Arc<Caches>,
    pub events: Events,
    /// The DNS suffix of Services, for the names in certificates.
    pub cluster_domain: String,
}

impl Context {
    pub fn api<K: Object>(&self, namespace: &str) -> Api<K> {
        Api::namespaced(self.client.clone(), namespace)
    }

    pub fn cache<K: Cached>(&self) -> &Cache<K> {
        K::cache(&self.caches)
    }
}

/// A kind that [`Caches`] holds.
pub trait Cached: Object {
    fn cache(caches: &Caches) -> &Cache<Self>;
}

/// One resource that cannot be read must not fail the list that it is in.
fn unguard<K>(guard: DeserializeGuard<K>) -> Result<K, String> {
    guard.0.map_err(|invalid| invalid.error)
}

macro_rules! caches {
    (resources { $($resources:ident: $resource:ty),* } children { $($children:ident: $child:ty),* }) => {
        /// Every resource of the three kinds, and of other kinds only the objects that the operator has labelled.
        #[derive(Default)]
        pub struct Caches {
            $(pub $resources: Cache<$resource>,)*
            $(pub $children: Cache<$child>,)*
            pub foreign: ForeignSecrets,
        }

        impl Caches {
            /// Keeps every cache current in each of `scopes`, for ever.
            pub async fn watch(&self, client: &Client, scopes: &[String]) {
                let ours = format!("{}={}", labels::MANAGED_BY, labels::OTTLA);
                join_all(scopes.iter().flat_map(|scope| [
                    $(self.$resources.watch(client.clone(), scope, "", unguard).boxed(),)*
                    $(self.$children.watch(client.clone(), scope, &ours, Ok).boxed(),)*
                ]))
                .await;
            }

            pub async fn synced(&self, scopes: &[String]) {
                for scope in scopes {
                    $(self.$resources.synced(scope).await;)*
                    $(self.$children.synced(scope).await;)*
                }
            }

            /// Calls `listener` with a cluster whenever one of the objects that make up its nodes changes.
            pub fn listen_to_children(&self, listener: impl Fn(Key) + Clone + Send + 'static) {
                $({
                    let listener = listener.clone();
                    self.$children.listen(move |change| {
                        let parts = change.both().filter(|child| !kube::ResourceExt::labels(&***child).contains_key(labels::PURPOSE));
                        parts.filter_map(|child| labels::cluster_of(&**child)).for_each(&listener);
                    });
                })*
            }
        }

        caches!(@lookup $($resources: $resource,)* $($children: $child,)*);
    };
    (@lookup $($field:ident: $kind:ty,)*) => {$(
        impl Cached for $kind {
            fn cache(caches: &Caches) -> &Cache<Self> {
                &caches.$field
            }
        }
    )*};
}

caches! {
    resources { clusters: KafkaCluster, topics: KafkaTopic, users: KafkaUser }
    children {
        secrets: Secret,
        config_maps: ConfigMap,
        services: Service,
        stateful_sets: StatefulSet,
        pods: Pod,
        claims: PersistentVolumeClaim,
        disruption_budgets: PodDisruptionBudget,
        network_policies: NetworkPolicy
    }
}

/// Whether `child` has the label that the caches select by.
pub fn is_watched(child: &impl Object) -> bool {
    kube::ResourceExt::labels(child).get(labels::MANAGED_BY).is_some_and(|manager| manager == labels::OTTLA)
}
