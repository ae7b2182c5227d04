//! How the operator reaches a cluster's brokers.

use kube::ResourceExt;

use super::Context;
use crate::api::{KafkaCluster, Key, Outcome, Reason, labels, names};
use crate::kafka::Target;
use crate::model::Address;

impl Context {
    /// For a cluster that the operator runs, once its Secret exists.
    pub fn admin_target(&self, cluster: &KafkaCluster) -> Option<Target> {
        let key = Key::of(cluster);
        let secret = self.caches.secrets.get(&key.sibling(names::operator_secret(&key.name)))?;
        let bootstrap = (0..cluster.budget_brokers() as i32)
            .map(|id| Address { host: names::node_host(&key, names::BROKER_GROUP, id), port: names::INTERNAL_PORT });
        Target::own(bootstrap.collect(), secret.data.as_ref()?)
    }

    /// For any cluster. An error is the cluster's own outcome.
    pub async fn target(&self, cluster: &KafkaCluster) -> Result<Target, Outcome> {
        let Some(external) = &cluster.spec.external else {
            let starting =
                || Outcome::Waiting(Reason::ClusterNotReady, "the operator's Secret is not yet written".into());
            return self.admin_target(cluster).ok_or_else(starting);
        };
        let invalid =
            |field: &str, why: String| Outcome::Stalled(Reason::InvalidSpec, format!("spec.external.{field}: {why}"));
        let bootstrap =
            Address::parse_list(&external.bootstrap_servers).map_err(|why| invalid("bootstrapServers", why))?;
        let Some(name) = &external.secret_name else {
            return Target::external(bootstrap, None)
                .map(|target| pinned(target, cluster))
                .map_err(|why| invalid("secretName", why));
        };
        let secret = self.foreign_secret(&Key::of(cluster).sibling(name)).await;
        let secret = secret.map_err(|error| Outcome::Waiting(Reason::KubernetesError, error.to_string()))?;
        // Without the label, whoever may write a KafkaCluster could send any Secret of the namespace to any address.
        let Some(secret) =
            secret.filter(|secret| secret.labels().get(labels::EXTERNAL).is_some_and(|value| value == "true"))
        else {
            let message = format!(
                "spec.external.secretName: there is no Secret {name} with the label {}: \"true\"",
                labels::EXTERNAL
            );
            return Err(Outcome::Waiting(Reason::SecretNotFound, message));
        };
        let target = Target::external(bootstrap, Some(&secret.data.clone().unwrap_or_default()));
        target
            .map(|target| pinned(target, cluster))
            .map_err(|why| invalid("secretName", format!("Secret {name}: {why}")))
    }
}

fn pinned(target: Target, cluster: &KafkaCluster) -> Target {
    Target { cluster_id: cluster.cluster_id().map(String::from), ..target }
}
