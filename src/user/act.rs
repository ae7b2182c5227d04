//! Carries out a batch: finalizers and Secrets first, then one Kafka request for each kind of step.

use std::collections::HashMap;

use jiff::Timestamp;

use super::observe::Written;
use super::plan::{Decision, SecretStep};
use super::secret::Issuer;
use crate::api::{Outcome, Reason};
use crate::k8s::{self, Context, concurrently};
use crate::kafka::{self, Cause, Link, Rejection};
use crate::model::acl::{Acl, Acls};

/// A step that fails changes its decision.
pub async fn act(context: &Context, decisions: &mut [Decision], issuer: &Issuer, link: &Link, written: &mut Written) {
    concurrently(decisions.iter_mut().filter(|decision| decision.owns), async |decision| {
        if let Err(outcome) = take_principal(context, decision, issuer).await {
            decision.fail(outcome);
        }
    })
    .await;

    // Adding comes first, so that replacing a rule never leaves a client with neither the old one nor the new.
    let principals: Vec<_> = decisions.iter().map(|decision| decision.user.principal()).collect();
    let added = link.admin.create_acls(&entries(&principals, decisions, |decision| &decision.add)).await;
    fail_refused(&principals, decisions, |decision| &decision.add, &added);
    let removed = link.admin.delete_acls(&entries(&principals, decisions, |decision| &decision.remove)).await;
    fail_refused(&principals, decisions, |decision| &decision.remove, &removed);

    let changed =
        principals.into_iter().zip(&*decisions).filter(|(_, one)| !(one.add.is_empty() && one.remove.is_empty()));
    written.acknowledge(changed.map(|(principal, decision)| (principal, decision.acls.clone())));
}

/// The finalizer comes before the Secret, and the Secret before Kafka, so that nothing is ever left without an owner.
async fn take_principal(context: &Context, decision: &Decision, issuer: &Issuer) -> Result<(), Outcome> {
    let user = &*decision.user;
    let unwritten = |error: k8s::Error| Outcome::Waiting(Reason::KubernetesError, error.to_string());
    context.set_finalizer(user, true).await.map_err(unwritten)?;
    let Some(SecretStep::Ensure(current)) = &decision.secret else { return Ok(()) };
    let renewed = issuer.renew(user, current.as_deref(), Timestamp::now());
    let renewed = renewed.map_err(|error| Outcome::Stalled(Reason::InvalidSpec, format!("metadata.name: {error}")))?;
    let Some(secret) = renewed else { return Ok(()) };
    context.store(secret, current.as_deref()).await.map_err(|error| match current {
        None if error.is_conflict() => Outcome::Stalled(
            Reason::Conflict,
            format!(
                "Secret {} exists and is not this user's. Delete it, or give the user another name.",
                user.secret()
            ),
        ),
        _ => unwritten(error),
    })
}

fn entries<'a>(
    principals: &'a [String],
    decisions: &'a [Decision],
    of: fn(&Decision) -> &Acls,
) -> Vec<(&'a str, &'a Acl)> {
    let each = principals.iter().zip(decisions);
    each.flat_map(|(principal, decision)| of(decision).iter().map(|acl| (principal.as_str(), acl))).collect()
}

fn fail_refused(
    principals: &[String],
    decisions: &mut [Decision],
    of: fn(&Decision) -> &Acls,
    answer: &kafka::Result<HashMap<String, Rejection>>,
) {
    for (principal, decision) in principals.iter().zip(decisions).filter(|(_, decision)| !of(decision).is_empty()) {
        match answer.as_ref().map(|refused| refused.get(principal)) {
            Ok(None) => {}
            Ok(Some(Rejection { cause: Cause::Invalid, message })) => decision.fail(Outcome::Stalled(
                Reason::RejectedByKafka,
                format!("spec.authorization: Kafka refused it: {message}"),
            )),
            Ok(Some(rejection)) => decision.fail(Outcome::Waiting(Reason::KafkaUnavailable, rejection.to_string())),
            Err(error) => decision.fail(Outcome::Waiting(Reason::KafkaUnavailable, error.to_string())),
        }
    }
}
