//! Where a cluster's users connect, and who signs their certificates.

use std::time::Duration;

use crate::api::listener::Proof;
use crate::api::{KafkaCluster, KafkaUser, Key, Outcome, Reason};
use crate::pki::Authority;

/// What is the same for all of a cluster's users.
pub struct Site {
    /// Verifies the brokers. `None` if public CAs do, or nothing is encrypted.
    pub trust: Option<String>,
    /// `None` for an external cluster.
    pub clients_ca: Option<Authority>,
    pub lifetime: Duration,
    /// For an external cluster: whether the operator's own connection is encrypted.
    pub is_encrypted: bool,
}

/// Where one user connects.
#[derive(Clone, Debug, PartialEq)]
pub struct Endpoint {
    pub bootstrap_servers: String,
    /// Kafka's `security.protocol`.
    pub protocol: &'static str,
}

impl Endpoint {
    pub fn is_encrypted(&self) -> bool {
        self.protocol.ends_with("SSL")
    }
}

impl Site {
    pub fn endpoint(&self, user: &KafkaUser, cluster: &KafkaCluster) -> Result<Endpoint, Outcome> {
        let invalid = |message: String| Err(Outcome::Stalled(Reason::InvalidSpec, message));
        let (key, asked) = (Key::of(cluster), user.spec.listener.as_ref());
        if let Some(external) = &cluster.spec.external {
            if !user.has_password() {
                return invalid(format!(
                    "spec.authentication.type: KafkaCluster {key} is external, and trusts no CA of the operator's. \
                     Use scram-sha-512."
                ));
            }
            if asked.is_some() {
                return invalid(format!(
                    "spec.listener: KafkaCluster {key} is external, and has no listeners to choose from. Remove it."
                ));
            }
            let servers = external.user_bootstrap_servers.as_ref().unwrap_or(&external.bootstrap_servers);
            let protocol = if self.is_encrypted { "SASL_SSL" } else { "SASL_PLAINTEXT" };
            return Ok(Endpoint { bootstrap_servers: servers.split_whitespace().collect(), protocol });
        }

        let (proof, kind) =
            if user.has_password() { (Proof::Password, "scram-sha-512") } else { (Proof::Certificate, "tls") };
        // These wait rather than stall, because the listener may come with the same `kubectl apply`.
        let waiting = |message: String| Outcome::Waiting(Reason::ClusterNotReady, message);
        let listeners = cluster.listeners();
        let listener = match asked {
            Some(name) => listeners
                .iter()
                .find(|listener| listener.name == *name)
                .ok_or_else(|| waiting(format!("spec.listener: KafkaCluster {key} has no listener {name:?}")))?,
            None => listeners.iter().find(|listener| listener.proof() == proof).ok_or_else(|| {
                waiting(format!(
                    "spec.authentication.type: KafkaCluster {key} has no listener for {kind}; add one to \
                    its spec.listeners"
                ))
            })?,
        };
        if listener.proof() != proof {
            return invalid(format!(
                "spec.listener: listener {:?} does not take {kind}. Name one that does, or leave it out.",
                listener.name
            ));
        }
        let served =
            cluster.status.iter().flat_map(|status| &status.listeners).find(|served| served.name == listener.name);
        let served =
            served.ok_or_else(|| waiting(format!("the brokers do not yet serve listener {:?}", listener.name)))?;
        Ok(Endpoint { bootstrap_servers: served.bootstrap_servers.clone(), protocol: listener.protocol() })
    }
}
