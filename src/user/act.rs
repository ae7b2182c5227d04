//! Carries out a batch: finalizers and Secrets first, then one Kafka request for each kind of step.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;
use tracing::info;

use super::endpoint::Site;
use super::observe::Written;
use super::plan::{Decision, Issue, PasswordStep};
use super::propagation::{Mark, await_brokers};
use super::properties::Credentials;
use super::secret;
use crate::api::{KafkaUser, Outcome, Reason};
use crate::k8s::{self, Context, bounded, concurrently};
use crate::kafka::{self, Cause, Link, Refusals, Rejection, SaltedPassword};
use crate::model::acl::{Acl, Acls};

/// One user's steps, with what they need worked out.
struct Work<'a> {
    decision: &'a mut Decision,
    name: String,
    principal: String,
    password: Option<SaltedPassword>,
}

/// A step that fails changes its decision.
pub async fn act(
    context: &Context,
    decisions: &mut [Decision],
    site: Option<&Site>,
    link: &Link,
    written: &mut Written,
) {
    let mut batch = concurrently(decisions, async |decision| {
        let (name, principal) = (decision.user.kafka_name(), decision.user.principal());
        let password = take_principal(context, decision, site).await.unwrap_or_else(|outcome| {
            decision.restrict(outcome);
            None
        });
        Work { decision, name, principal, password }
    })
    .await;

    // Quotas come before access, and new ACLs before the old go, so that replacing a rule leaves no gap.
    let has_quotas = |work: &Work| !work.decision.quotas.is_empty();
    let quotas: Vec<_> =
        batch.iter().filter(|work| has_quotas(work)).map(|work| (&*work.name, &work.decision.quotas)).collect();
    let answer = link.admin.alter_quotas(&quotas).await;
    settle(batch.iter_mut().filter(|work| has_quotas(work)), "spec.quotas", &answer);

    let answer = link.admin.create_acls(&entries(&batch, |decision| &decision.add)).await;
    settle(batch.iter_mut().filter(|work| !work.decision.add.is_empty()), "spec.authorization", &answer);
    let answer = link.admin.delete_acls(&entries(&batch, |decision| &decision.remove)).await;
    settle(batch.iter_mut().filter(|work| !work.decision.remove.is_empty()), "spec.authorization", &answer);

    let passwords: Vec<_> =
        batch.iter().filter(|work| work.alters_password()).map(|work| (&*work.name, work.password.as_ref())).collect();
    let answer = link.admin.alter_passwords(&passwords).await;
    settle(batch.iter_mut().filter(|work| work.alters_password()), "spec.authentication", &answer);

    await_brokers(link, &marks(&batch)).await;
    let changed = batch.into_iter().filter(|work| {
        has_quotas(work) || work.alters_password() || !work.decision.add.is_empty() || !work.decision.remove.is_empty()
    });
    written.acknowledge(changed.filter_map(|work| {
        let (after, password_changed) = (work.decision.after.take()?, work.alters_password());
        let Decision { user, add, remove, quotas, .. } = work.decision;
        let (acls_added, acls_removed, quotas) = (add.len(), remove.len(), quotas.len());
        let (cluster, principal) = (user.cluster(), &work.principal);
        info!(%cluster, principal, acls_added, acls_removed, quotas, password_changed, "changed a user's rights");
        Some((work.name, after))
    }));
}

impl Work<'_> {
    fn alters_password(&self) -> bool {
        match self.decision.password {
            PasswordStep::Keep => false,
            PasswordStep::Set { .. } => self.password.is_some(),
            PasswordStep::Delete => true,
        }
    }
}

/// The finalizer comes before the Secret, and the Secret before Kafka, so that nothing is ever left without an owner.
/// Returns the password that Kafka must be given.
async fn take_principal(
    context: &Context,
    decision: &mut Decision,
    site: Option<&Site>,
) -> Result<Option<SaltedPassword>, Outcome> {
    let (Some(Issue { endpoint, supplied, current, previous }), Some(site)) = (decision.issue.take(), site) else {
        return Ok(None);
    };
    let user = &*decision.user;
    context.set_finalizer(user, true).await.map_err(unwritten)?;
    let credentials = secret::credentials(user, supplied, previous.as_deref(), site, Timestamp::now())
        .map_err(|why| Outcome::Stalled(Reason::InvalidSpec, format!("spec.authentication: {why}")))?;
    let version = match secret::render(user, &credentials, &endpoint, site, current.as_deref()) {
        None => current.and_then(|current| current.resource_version()),
        Some(wanted) => match context.store(wanted, current.as_deref()).await {
            Ok(version) => version,
            Err(error) if error.is_conflict() && current.is_none() => return Err(name_taken(context, user).await),
            Err(error) => return Err(unwritten(error)),
        },
    };

    let (Credentials::Password { password, .. }, PasswordStep::Set { unless_version }) =
        (credentials, &decision.password)
    else {
        return Ok(None);
    };
    let is_known = version.is_some() && version == *unless_version;
    decision.password_version = version;
    if is_known {
        return Ok(None);
    }
    let salted = tokio::task::spawn_blocking(move || SaltedPassword::new(&password)).await;
    salted.map(Some).map_err(|error| Outcome::Waiting(Reason::KafkaUnavailable, error.to_string()))
}

/// The Secret may be the user's own after all, if an answer was lost or the watch is behind.
async fn name_taken(context: &Context, user: &KafkaUser) -> Outcome {
    let key = user.secret();
    match bounded(context.api::<Secret>(&key.namespace).get(&key.name)).await {
        Ok(found) if secret::belongs_to(&found, user) && k8s::is_watched(&found) => {
            context.cache().put(found);
            Outcome::Waiting(Reason::KubernetesError, format!("Secret {key} is being read again"))
        }
        Ok(_) => Outcome::Stalled(
            Reason::Conflict,
            format!("Secret {key} exists and is not this user's. Set spec.secretName to another name."),
        ),
        Err(error) => unwritten(error),
    }
}

fn unwritten(error: k8s::Error) -> Outcome {
    Outcome::Waiting(Reason::KubernetesError, error.to_string())
}

fn entries<'a>(batch: &'a [Work], of: fn(&Decision) -> &Acls) -> Vec<(&'a str, &'a Acl)> {
    batch.iter().flat_map(|work| of(work.decision).iter().map(|acl| (&*work.principal, acl))).collect()
}

/// The last change of each kind that Kafka has acknowledged.
fn marks<'a>(batch: &'a [Work]) -> Vec<Mark<'a>> {
    let done = || batch.iter().rev().filter(|work| !work.decision.outcome.as_ref().is_some_and(Outcome::is_transient));
    let acl = |of: fn(&Decision) -> &Acls, is_present| {
        done()
            .find_map(|work| Some(Mark::Acl { principal: &work.principal, acl: of(work.decision).last()?, is_present }))
    };
    let password = done().find(|work| work.alters_password());
    let password = password
        .map(|work| Mark::Password { user: &work.name, is_present: work.decision.password != PasswordStep::Delete });
    [acl(|decision| &decision.add, true), acl(|decision| &decision.remove, false), password]
        .into_iter()
        .flatten()
        .collect()
}

/// Applies Kafka's answer to the users that were in the request, which came from the field `path`.
fn settle<'a, 'b: 'a>(asked: impl Iterator<Item = &'a mut Work<'b>>, path: &str, answer: &kafka::Result<Refusals>) {
    for work in asked {
        let outcome = match answer.as_ref().map(|refused| refused.get(&work.principal).or(refused.get(&work.name))) {
            Ok(None) => continue,
            Ok(Some(Rejection { cause: Cause::Invalid, message })) => {
                Outcome::Stalled(Reason::RejectedByKafka, format!("{path}: Kafka refused it: {message}"))
            }
            Ok(Some(rejection)) => Outcome::Waiting(Reason::KafkaUnavailable, rejection.to_string()),
            Err(error) => Outcome::Waiting(Reason::KafkaUnavailable, error.to_string()),
        };
        work.decision.restrict(outcome);
    }
}
