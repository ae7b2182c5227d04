//! Tells Kubernetes how a batch ended.

use std::collections::BTreeSet;

use jiff::Timestamp;
use kube::api::PropagationPolicy;
use tracing::warn;

use super::plan::Decision;
use crate::api::status::Reported;
use crate::api::user::{Binding, KafkaUserStatus};
use crate::api::{Key, Outcome};
use crate::k8s::{self, Context, concurrently};

/// Returns the users that must be tried again.
pub async fn report(context: &Context, decisions: Vec<Decision>) -> BTreeSet<Key> {
    let failed = concurrently(decisions, async |decision| {
        let key = Key::of(&*decision.user);
        let written = write(context, &decision).await;
        if let Err(error) = &written {
            warn!(user = %key, %error, "cannot update the resource");
        }
        (written.is_err() || decision.outcome.as_ref().is_some_and(Outcome::is_transient)).then_some(key)
    });
    failed.await.into_iter().flatten().collect()
}

async fn write(context: &Context, decision: &Decision) -> k8s::Result<()> {
    let user = &*decision.user;
    for secret in &decision.discard {
        context.delete(&**secret, PropagationPolicy::Background).await?;
    }
    if decision.releases {
        context.set_finalizer(user, false).await?;
    }
    let Some(outcome) = &decision.outcome else { return Ok(()) };
    let mut status = KafkaUserStatus {
        observed_generation: user.generation(),
        conditions: outcome.conditions(user.generation(), user.conditions(), Timestamp::now()),
        ..user.status.clone().unwrap_or_default()
    };
    if decision.owns {
        status.password_version = decision.password_version.clone();
        status.principal = Some(user.principal());
        status.binding = Some(Binding { name: user.secret().name });
    }
    context.write_status(user, &status).await
}
