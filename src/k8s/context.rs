//! What every controller is given.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::join_all;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Pod, Secret, Service};
use k8s_openapi::api::networking::v1::NetworkPolicy;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::{Api, Client};

use super::{Cache, Events, Object};
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, labels, names};
use crate::kafka::Target;
use crate::model::Address;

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

    /// How the operator reaches the brokers of `cluster`, once its Secret exists.
    pub fn admin_target(&self, cluster: &KafkaCluster) -> Option<Target> {
        let key = Key::of(cluster);
        let secret = self.caches.secrets.get(&key.sibling(names::operator_secret(&key.name)))?;
        let entry = |name: &str| Some(secret.data.as_ref()?.get(name)?.0.clone());
        let bootstrap = (0..cluster.budget_brokers() as i32)
            .map(|id| Address { host: names::node_host(&key, names::BROKER_GROUP, id), port: names::INTERNAL_PORT })
            .collect();
        Some(Target { bootstrap, ca: entry(names::CA_CRT)?, cert: entry(names::TLS_CRT)?, key: entry(names::TLS_KEY)? })
    }
}

/// A kind that [`Caches`] holds.
pub trait Cached: Object {
    fn cache(caches: &Caches) -> &Cache<Self>;
}

macro_rules! caches {
    (resources { $($resources:ident: $resource:ty),* } children { $($children:ident: $child:ty),* }) => {
        /// Every resource of the three kinds, and of other kinds only the objects that the operator has labelled.
        #[derive(Default)]
        pub struct Caches {
            $(pub $resources: Cache<$resource>,)*
            $(pub $children: Cache<$child>,)*
        }

        impl Caches {
            /// Keeps every cache current, for ever.
            pub async fn watch(&self, client: &Client) {
                let ours = format!("{}={}", labels::MANAGED_BY, labels::OTTLA);
                join_all([
                    $(self.$resources.watch(client.clone(), "").boxed(),)*
                    $(self.$children.watch(client.clone(), &ours).boxed(),)*
                ])
                .await;
            }

            pub async fn synced(&self) {
                $(self.$resources.synced().await;)*
                $(self.$children.synced().await;)*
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
