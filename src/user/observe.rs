//! Reads the users' Secrets, their ACLs, and the cluster's CAs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::plan::Observed;
use super::secret::Issuer;
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, Outcome, Reason, names};
use crate::k8s::Context;
use crate::kafka::Link;
use crate::model::acl::Acls;
use crate::pki::Authority;

/// For this long after a write, a broker may still answer with what was there before.
const LAG: Duration = Duration::from_secs(5);

/// The ACLs that each principal was lately given, and when.
#[derive(Default)]
pub struct Written(HashMap<String, (Instant, Acls)>);

impl Written {
    pub fn acknowledge(&mut self, acls: impl IntoIterator<Item = (String, Acls)>) {
        self.0.retain(|_, (at, _)| at.elapsed() < LAG);
        self.0.extend(acls.into_iter().map(|(principal, acls)| (principal, (Instant::now(), acls))));
    }

    fn get(&self, principal: &str) -> Option<&Acls> {
        self.0.get(principal).filter(|(at, _)| at.elapsed() < LAG).map(|(_, acls)| acls)
    }
}

/// Takes each user with the topics that grant it access. An error is what every one of them waits for.
pub async fn observe(
    context: &Context,
    cluster: &KafkaCluster,
    users: Vec<(Arc<KafkaUser>, Vec<Arc<KafkaTopic>>)>,
    link: &Link,
    written: &Written,
) -> Result<(Issuer, Vec<Observed>), Outcome> {
    let issuer = issuer(context, cluster).map_err(|message| Outcome::Waiting(Reason::ClusterNotReady, message))?;
    let only = match users.as_slice() {
        [(user, _)] => Some(user.principal()),
        _ => None,
    };
    let unavailable = |error: crate::kafka::Error| Outcome::Waiting(Reason::KafkaUnavailable, error.to_string());
    let mut acls = link.admin.describe_acls(only.as_deref()).await.map_err(unavailable)?;
    let observed = users.into_iter().map(|(user, topics)| {
        let principal = user.principal();
        let secret = context.caches.secrets.get(&user.secret());
        let read = acls.remove(&principal).unwrap_or_default();
        Observed { user, topics, secret, written: written.get(&principal).cloned(), read }
    });
    Ok((issuer, observed.collect()))
}

fn issuer(context: &Context, cluster: &KafkaCluster) -> Result<Issuer, String> {
    let key = Key::of(cluster);
    let authority = |name: String| {
        let secret = context.caches.secrets.get(&key.sibling(&name));
        let data =
            secret.as_ref().and_then(|secret| secret.data.as_ref()).ok_or(format!("Secret {name} is missing"))?;
        Authority::load(data).map_err(|error| format!("Secret {name}: {error}"))
    };
    let servers = cluster.status.as_ref().and_then(|status| status.bootstrap_servers.clone());
    Ok(Issuer {
        clients_ca: authority(names::clients_ca_secret(&key.name))?,
        trust: authority(names::cluster_ca_secret(&key.name))?.trust_bundle().into(),
        bootstrap_servers: servers.ok_or(format!("KafkaCluster {key} has no address yet"))?,
        lifetime: cluster.user_duration(),
    })
}
