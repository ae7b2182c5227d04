//! Decides what happens to one user. Whatever else is wrong with it, a revocation lands.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;

use super::acls::{self, not_permitted};
use super::endpoint::{Endpoint, Site};
use crate::api::status::{Reported, listed};
use crate::api::topic::DeletionPolicy;
use crate::api::{KafkaCluster, KafkaTopic, KafkaUser, Key, Outcome, Reason, labels};
use crate::model::acl::Acls;
use crate::model::rights::{QuotaChanges, Quotas, Rights};

/// The most that a certificate's common name holds.
const MAX_COMMON_NAME: usize = 64;

pub struct Observed {
    pub user: Arc<KafkaUser>,
    /// The topics that grant it access.
    pub topics: Vec<Arc<KafkaTopic>>,
    /// Its Secret, and the one that it had before `secretName` changed.
    pub secret: Option<Arc<Secret>>,
    pub former_secret: Option<Arc<Secret>>,
    /// The password that the spec refers to.
    pub supplied: Result<Option<String>, Outcome>,
    /// The operator logs in as this principal.
    pub is_operator: bool,
    /// The principal's rights by a broker's answer, and by a write so recent that the answer may not show it.
    pub read: Rights,
    pub written: Option<Rights>,
}

/// Write the Secret, unless `current` is right already.
pub struct Issue {
    pub endpoint: Endpoint,
    pub supplied: Option<String>,
    pub current: Option<Arc<Secret>>,
    /// Where the credentials are now.
    pub previous: Option<Arc<Secret>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PasswordStep {
    Keep,
    /// Give Kafka the Secret's password, unless it had that from this version of the Secret.
    Set {
        unless_version: Option<String>,
    },
    Delete,
}

/// The steps run in the order of the fields.
pub struct Decision {
    pub user: Arc<KafkaUser>,
    /// The user has its principal, under the finalizer.
    pub owns: bool,
    pub issue: Option<Issue>,
    pub quotas: QuotaChanges,
    pub add: Acls,
    pub remove: Acls,
    pub password: PasswordStep,
    pub discard: Vec<Arc<Secret>>,
    /// The finalizer goes.
    pub releases: bool,
    /// The principal's rights once every step has worked.
    pub after: Option<Rights>,
    /// The version of the Secret whose password Kafka has. Acting fills it in.
    pub password_version: Option<String>,
    /// `None` leaves the status as it is.
    pub outcome: Option<Outcome>,
}

impl Decision {
    fn new(user: Arc<KafkaUser>, outcome: Option<Outcome>) -> Self {
        let (quotas, add, remove, discard) = Default::default();
        let password = PasswordStep::Keep;
        Self {
            user,
            owns: false,
            issue: None,
            quotas,
            add,
            remove,
            password,
            discard,
            releases: false,
            after: None,
            password_version: None,
            outcome,
        }
    }

    /// Reports `outcome`, and drops every step but those that take access away. A deny stays, since dropping it gives.
    pub fn restrict(&mut self, outcome: Outcome) {
        let mut remove = std::mem::take(&mut self.remove);
        remove.retain(|acl| !acl.is_deny());
        let password = if self.password == PasswordStep::Delete { PasswordStep::Delete } else { PasswordStep::Keep };
        *self = Self { remove, password, ..Self::new(self.user.clone(), Some(outcome)) };
    }

    /// Plans the change to `wanted`. It is right whether the read or the last write is the truth.
    fn converge(mut self, observed: &Observed, wanted: Rights) -> Self {
        let known = [&observed.read, observed.written.as_ref().unwrap_or(&observed.read)];
        self.add = wanted.acls.iter().filter(|acl| !known.iter().all(|one| one.acls.contains(acl))).cloned().collect();
        self.remove = known.iter().flat_map(|one| one.acls.difference(&wanted.acls)).cloned().collect();
        let keys = known.into_iter().chain([&wanted]).flat_map(|one| one.quotas.keys());
        let differing = keys.filter(|key| known.iter().any(|one| one.quotas.get(*key) != wanted.quotas.get(*key)));
        self.quotas = differing.map(|key| (key.clone(), wanted.quotas.get(key).copied())).collect();
        let version = self.user.status.as_ref().and_then(|status| status.password_version.clone());
        self.password = match wanted.has_password {
            true => PasswordStep::Set { unless_version: version.filter(|_| observed.latest().has_password) },
            false if known.iter().any(|one| one.has_password) => PasswordStep::Delete,
            false => PasswordStep::Keep,
        };
        self.after = Some(wanted);
        self
    }
}

impl Observed {
    fn latest(&self) -> &Rights {
        self.written.as_ref().unwrap_or(&self.read)
    }
}

pub fn plan(observed: Observed, cluster: &KafkaCluster, site: &Result<Site, Outcome>) -> Decision {
    let user = observed.user.clone();
    let told = |outcome| Decision::new(user.clone(), Some(outcome));
    let tenant = cluster.tenant(&Key::of(&*user).namespace);
    let is_home = matches!(tenant, Ok(None));
    let is_super =
        cluster.spec.authorization.iter().flat_map(|it| it.super_principals()).any(|one| one == user.principal());
    let is_reserved = observed.is_operator || (is_super && !is_home);
    let secrets: Vec<_> = observed.secret.iter().chain(&observed.former_secret).cloned().collect();
    // Anyone can label a Secret in their own namespace, so it counts only for a user that may have the principal.
    let is_recorded = user.status.as_ref().is_some_and(|status| status.principal == Some(user.principal()));
    let owns = !observed.is_operator && (is_recorded || (!secrets.is_empty() && tenant.is_ok() && !is_reserved));
    let revoked = |decision: Decision| if owns { decision.converge(&observed, Rights::default()) } else { decision };
    let retains = user.spec.deletion_policy == Some(DeletionPolicy::Retain);

    if labels::is_deleting(&*user) {
        let released = Decision { releases: true, ..Decision::new(user.clone(), None) };
        return if retains && is_home { released } else { revoked(Decision { discard: secrets, ..released }) };
    }
    let tenant = match tenant {
        // The Secret stays, so that the password is the same if the namespace is let in again.
        Err(message) => return revoked(told(not_permitted(message))),
        Ok(_) if is_reserved => {
            return told(not_permitted(format!(
                "metadata.name: {} is reserved. Choose another name.",
                user.principal()
            )));
        }
        Ok(tenant) => tenant,
    };
    if user.spec.suspend && is_home {
        return told(Outcome::Suspended);
    }

    let (acls, fault) = acls::wanted(&user, tenant, &observed.topics, cluster);
    let wanted = Rights { acls, quotas: quotas(&user), has_password: user.has_password() };
    let retention = (retains && !is_home).then(|| {
        not_permitted("spec.deletionPolicy: a tenant's access cannot outlive its KafkaUser. Use Delete.".into())
    });
    // A faulty rule may be a deny, so nothing is added beside it.
    if let Some(outcome) = user.spec.suspend.then_some(Outcome::Suspended).or(fault).or(retention) {
        let mut decision = if owns { told(outcome.clone()).converge(&observed, wanted) } else { told(outcome.clone()) };
        decision.restrict(outcome);
        return decision;
    }
    let issue = issue(&observed, cluster, site);
    let refusal = if owns { None } else { issue.as_ref().err().cloned().or_else(|| mismatch(&observed, &wanted)) };
    if let Some(outcome) = refusal {
        return told(outcome);
    }
    let decision = told(Outcome::ready()).converge(&observed, wanted);
    match issue {
        Ok(issue) => Decision {
            owns: true,
            issue: Some(issue),
            discard: observed.former_secret.into_iter().collect(),
            ..decision
        },
        // Its ACLs and quotas go on following the spec while its Secret cannot.
        Err(outcome) => Decision { password: PasswordStep::Keep, after: None, outcome: Some(outcome), ..decision },
    }
}

fn issue(observed: &Observed, cluster: &KafkaCluster, site: &Result<Site, Outcome>) -> Result<Issue, Outcome> {
    let user = &observed.user;
    let endpoint = site.as_ref().map_err(Outcome::clone)?.endpoint(user, cluster)?;
    if !user.has_password() && user.login().len() > MAX_COMMON_NAME {
        let message = format!(
            "metadata.name: {:?} is longer than the {MAX_COMMON_NAME} characters that a certificate's common name \
             holds. Shorten it.",
            user.login()
        );
        return Err(Outcome::Stalled(Reason::InvalidSpec, message));
    }
    let (current, previous) = (observed.secret.clone(), observed.secret.clone().or(observed.former_secret.clone()));
    Ok(Issue { endpoint, supplied: observed.supplied.clone()?, current, previous })
}

/// Adoption must take nothing from the principal's present clients.
fn mismatch(observed: &Observed, wanted: &Rights) -> Option<Outcome> {
    let (principal, found) = (observed.user.principal(), observed.latest());
    let beyond: Vec<_> = found.acls.difference(&wanted.acls).collect();
    let message = if !beyond.is_empty() {
        format!(
            "{principal} has ACLs that this user would not get: {}. List them in spec.authorization.acls to adopt it; \
             they can be removed afterwards.",
            listed(beyond)
        )
    } else if found.has_password && observed.user.password_source().is_none() {
        format!(
            "{principal} has a password, which a generated one would replace. Supply one in \
             spec.authentication.password to adopt it."
        )
    } else {
        return None;
    };
    Some(Outcome::Stalled(Reason::AdoptionMismatch, message))
}

fn quotas(user: &KafkaUser) -> Quotas {
    let spec = user.spec.quotas.clone().unwrap_or_default();
    let all = [
        ("producer_byte_rate", spec.producer_byte_rate.map(|rate| rate as f64)),
        ("consumer_byte_rate", spec.consumer_byte_rate.map(|rate| rate as f64)),
        ("request_percentage", spec.request_percentage),
        ("controller_mutation_rate", spec.controller_mutation_rate),
    ];
    all.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// What can be decided with no word from Kafka. What was Ready stays so through an outage.
pub fn without_kafka(user: Arc<KafkaUser>, why: &Outcome) -> Decision {
    let is_home = Key::of(&*user).namespace == user.cluster().namespace;
    let retains = is_home && user.spec.deletion_policy == Some(DeletionPolicy::Retain);
    let outcome = match (labels::is_deleting(&*user), why.reason()) {
        (true, reason) if retains || reason == Reason::ClusterNotFound => {
            return Decision { releases: true, ..Decision::new(user, None) };
        }
        (false, _) if user.spec.suspend => Some(Outcome::Suspended),
        (false, Reason::KafkaUnavailable) if user.is_ready() => None,
        _ => Some(why.clone()),
    };
    Decision::new(user, outcome)
}
