//! Decides what happens to one user.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;

use super::{acls, secret};
use crate::api::status::{Reported, listed};
use crate::api::{KafkaTopic, KafkaUser, Outcome, Reason, labels};
use crate::model::acl::Acls;

pub struct Observed {
    pub user: Arc<KafkaUser>,
    /// The topics that grant it access.
    pub topics: Vec<Arc<KafkaTopic>>,
    /// The operator's Secret of that name, which may be for something else.
    pub secret: Option<Arc<Secret>>,
    /// The principal's ACLs by a broker's answer, and by a write so recent that the answer may not show it.
    pub read: Acls,
    pub written: Option<Acls>,
}

pub enum SecretStep {
    /// Write it, unless this one is right already.
    Ensure(Option<Arc<Secret>>),
    Delete(Arc<Secret>),
}

/// The steps run in the order of the fields, and one that fails stops those after it.
pub struct Decision {
    pub user: Arc<KafkaUser>,
    /// The user takes its principal, under the finalizer.
    pub owns: bool,
    pub secret: Option<SecretStep>,
    pub add: Acls,
    pub remove: Acls,
    /// The principal's ACLs afterwards.
    pub acls: Acls,
    /// The finalizer goes.
    pub releases: bool,
    /// `None` leaves the status as it is.
    pub outcome: Option<Outcome>,
}

impl Decision {
    fn new(user: Arc<KafkaUser>, outcome: Option<Outcome>) -> Self {
        let none = Acls::new;
        Self { user, owns: false, secret: None, add: none(), remove: none(), acls: none(), releases: false, outcome }
    }

    /// Abandons the steps that are left.
    pub fn fail(&mut self, outcome: Outcome) {
        *self = Self::new(self.user.clone(), Some(outcome));
    }

    /// Plans the change to `wanted`. It is right whether the read or the last write is the truth.
    fn converge(mut self, observed: &Observed, wanted: Acls) -> Self {
        let (read, written) = (&observed.read, observed.written.as_ref().unwrap_or(&observed.read));
        self.add = wanted.iter().filter(|acl| !(read.contains(acl) && written.contains(acl))).cloned().collect();
        self.remove = read.union(written).filter(|acl| !wanted.contains(acl)).cloned().collect();
        self.acls = wanted;
        self
    }
}

pub fn plan(observed: Observed) -> Decision {
    let user = observed.user.clone();
    let secret = observed.secret.clone().filter(|secret| secret::belongs_to(secret, &user));
    let recorded = user.status.as_ref().and_then(|status| status.principal.as_ref());
    let owns = secret.is_some() || recorded == Some(&user.principal());
    let stop = |outcome| Decision::new(user.clone(), Some(outcome));

    if labels::is_deleting(&*user) {
        let released =
            Decision { releases: true, secret: secret.map(SecretStep::Delete), ..Decision::new(user.clone(), None) };
        return if owns { released.converge(&observed, Acls::new()) } else { released };
    }
    if user.spec.suspend {
        return stop(Outcome::Suspended);
    }
    let wanted = acls::wanted(&user, &observed.topics);
    let outcome = match acls::validate(&user) {
        Ok(()) => Outcome::ready(),
        Err(message) => Outcome::Stalled(Reason::InvalidSpec, message),
    };
    if matches!(outcome, Outcome::Stalled(..)) {
        // A revocation still lands. Nothing is opened up, since the faulty rule may be a deny.
        let mut decision = if owns { stop(outcome).converge(&observed, wanted) } else { stop(outcome) };
        decision.add.clear();
        decision.remove.retain(|acl| !acl.is_deny());
        decision.acls = observed.read.difference(&decision.remove).cloned().collect();
        return decision;
    }
    // What was lately written is known to be going, as when a user is deleted and applied again.
    let mut beyond = observed.written.as_ref().unwrap_or(&observed.read).difference(&wanted).peekable();
    if !owns && beyond.peek().is_some() {
        let message = format!(
            "{} has ACLs that this user would not get: {}. List them in spec.authorization.acls to adopt it; they can be removed afterwards.",
            user.principal(),
            listed(beyond)
        );
        return stop(Outcome::Stalled(Reason::AdoptionMismatch, message));
    }
    Decision { owns: true, secret: Some(SecretStep::Ensure(secret)), ..stop(outcome) }.converge(&observed, wanted)
}

/// What can be decided with no word from Kafka. What was Ready stays so through an outage.
pub fn without_kafka(user: Arc<KafkaUser>, why: &Outcome) -> Decision {
    let outcome = match why.reason() {
        Reason::ClusterNotFound if labels::is_deleting(&*user) => {
            return Decision { releases: true, ..Decision::new(user, None) };
        }
        _ if labels::is_deleting(&*user) => Some(why.clone()),
        _ if user.spec.suspend => Some(Outcome::Suspended),
        Reason::KafkaUnavailable if user.is_ready() => None,
        _ => Some(why.clone()),
    };
    Decision::new(user, outcome)
}
