//! Reads the users' Secrets, their rights in Kafka, and the cluster's CAs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::endpoint::Site;
use super::plan::Observed;
use super::secret;
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, Outcome, Reason, names};
use crate::k8s::{Context, concurrently};
use crate::kafka::{self, Link};
use crate::model::rights::Rights;
use crate::pki::Authority;

/// For this long after a write, a broker may still answer with what was there before.
const LAG: Duration = Duration::from_secs(5);

/// The rights that each user was lately given, and when, by its name in Kafka.
#[derive(Default)]
pub struct Written(HashMap<String, (Instant, Rights)>);

impl Written {
    pub fn acknowledge(&mut self, rights: impl IntoIterator<Item = (String, Rights)>) {
        self.0.retain(|_, (at, _)| at.elapsed() < LAG);
        self.0.extend(rights.into_iter().map(|(name, rights)| (name, (Instant::now(), rights))));
    }

    fn get(&self, name: &str) -> Option<&Rights> {
        self.0.get(name).filter(|(at, _)| at.elapsed() < LAG).map(|(_, rights)| rights)
    }
}

/// Takes each user with the topics that grant it access.
pub async fn observe(
    context: &Context,
    users: Vec<(Arc<KafkaUser>, Vec<Arc<KafkaTopic>>)>,
    link: &Link,
    written: &Written,
) -> kafka::Result<Vec<Observed>> {
    let only = users.first().map(|(user, _)| user).filter(|_| users.len() == 1);
    let mut acls = link.admin.describe_acls(only.map(|user| user.principal()).as_deref()).await?;
    let mut quotas = link.admin.describe_quotas(only.map(|user| user.kafka_name()).as_deref()).await?;
    let logins: Vec<_> = users.iter().filter(|(user, _)| user.has_password()).map(|(user, _)| user.login()).collect();
    let with_password = link.admin.users_with_password(None, &logins).await?;

    let operator = link.admin.target().sasl.as_ref().map(|sasl| &sasl.username);
    let observed = users.into_iter().map(|(user, topics)| {
        let (name, key) = (user.kafka_name(), user.secret());
        let read = Rights {
            acls: acls.remove(&user.principal()).unwrap_or_default(),
            quotas: quotas.remove(&name).unwrap_or_default(),
            has_password: with_password.contains(&name),
        };
        let bound = user.status.as_ref().and_then(|status| status.binding.as_ref());
        let former = bound.map(|binding| key.sibling(&binding.name)).filter(|former| *former != key);
        let own = |key: &Key| context.caches.secrets.get(key).filter(|secret| secret::belongs_to(secret, &user));
        let (secret, former_secret) = (own(&key), former.as_ref().and_then(own));
        let (is_operator, written) = (operator == Some(&name), written.get(&name).cloned());
        Observed { user, topics, secret, former_secret, supplied: Ok(None), is_operator, read, written }
    });
    let mut observed: Vec<_> = observed.collect();
    concurrently(&mut observed, async |one| one.supplied = supplied_password(context, &one.user).await).await;
    Ok(observed)
}

async fn supplied_password(context: &Context, user: &KafkaUser) -> Result<Option<String>, Outcome> {
    const PATH: &str = "spec.authentication.password.valueFrom.secretKeyRef";
    let Some(source) = user.password_source() else { return Ok(None) };
    let (name, key) = (&source.name, &source.key);
    let secret = context.foreign_secret(&Key::of(user).sibling(name)).await;
    let secret = secret.map_err(|error| Outcome::Waiting(Reason::KubernetesError, error.to_string()))?;
    let Some(password) = secret.and_then(|secret| secret::entry(&secret, key)) else {
        let message = format!(
            "{PATH}: this namespace has no Secret {name} with text under {key:?}. Secrets that the operator writes do \
             not count."
        );
        return Err(Outcome::Waiting(Reason::SecretNotFound, message));
    };
    match secret::unusable(&password) {
        Some(why) => Err(Outcome::Stalled(Reason::InvalidSpec, format!("{PATH}: the password in Secret {name} {why}"))),
        None => Ok(Some(password)),
    }
}

pub fn site(context: &Context, cluster: &KafkaCluster, link: &Link) -> Result<Site, Outcome> {
    let (key, lifetime) = (Key::of(cluster), cluster.user_duration());
    if cluster.spec.external.is_some() {
        let tls = link.admin.target().tls.as_ref();
        return Ok(Site {
            trust: tls.and_then(|tls| tls.ca.clone()),
            clients_ca: None,
            lifetime,
            is_encrypted: tls.is_some(),
        });
    }
    let authority = |name: String| {
        let secret = context.caches.secrets.get(&key.sibling(&name));
        let loaded = secret.and_then(|secret| Authority::load(secret.data.as_ref()?).ok());
        loaded.ok_or(Outcome::Waiting(
            Reason::ClusterNotReady,
            format!("the CA in Secret {} cannot be read", key.sibling(name)),
        ))
    };
    let trust = authority(names::cluster_ca_secret(&key.name))?.trust_bundle().into();
    Ok(Site {
        trust: Some(trust),
        clients_ca: Some(authority(names::clients_ca_secret(&key.name))?),
        lifetime,
        is_encrypted: true,
    })
}
