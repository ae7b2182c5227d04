//! The answers to the API server.

use axum::Json;
use axum::extract::State;
use k8s_openapi::api::autoscaling::v1::Scale;
use kube::Resource;
use kube::core::DynamicObject;
use kube::core::admission::{AdmissionResponse, AdmissionReview};

use super::Webhook;
use super::census::{FRESH, JUST_READ};
use crate::api::{KafkaCluster, KafkaTopic, Key, labels};
use crate::k8s::bounded;
use crate::placement::limit::{Budget, Verdict};
use crate::{cluster, topic};

type Answer = Json<AdmissionReview<DynamicObject>>;
/// Warnings, or a refusal.
type Judgement = Result<Vec<String>, String>;

pub async fn topic(State(webhook): State<Webhook>, Json(review): Json<AdmissionReview<KafkaTopic>>) -> Answer {
    let judged = match parts(&review) {
        Some((new, old)) => webhook.judge_topic(new, old).await,
        None => Ok(Vec::new()),
    };
    answer(&review, judged)
}

pub async fn cluster(State(webhook): State<Webhook>, Json(review): Json<AdmissionReview<KafkaCluster>>) -> Answer {
    let judged = match parts(&review) {
        Some((new, old)) => webhook.judge_cluster(new, old).await,
        None => Ok(Vec::new()),
    };
    answer(&review, judged)
}

/// `kubectl scale` does not call the webhook of the resource itself.
pub async fn scale(State(webhook): State<Webhook>, Json(review): Json<AdmissionReview<Scale>>) -> Answer {
    let scaled = parts(&review).and_then(|(scale, _)| {
        let old = webhook.context.caches.clusters.get(&Key::of(scale))?;
        let mut new = KafkaCluster::clone(&old);
        new.spec.brokers.replicas = scale.spec.as_ref()?.replicas.unwrap_or(0).try_into().ok()?;
        Some((new, old))
    });
    let judged = match scaled {
        Some((new, old)) => webhook.judge_cluster(&new, Some(&old)).await,
        None => Ok(Vec::new()),
    };
    answer(&review, judged)
}

impl Webhook {
    async fn judge_topic(&self, new: &KafkaTopic, old: Option<&KafkaTopic>) -> Judgement {
        let key = new.cluster();
        let Some(cluster) = self.context.caches.clusters.get(&key) else { return Ok(Vec::new()) };
        let census = self.censuses.count(&cluster, Some(new), FRESH).await;
        if let Ok(warnings) = topic::admit(new, old, &cluster, census) {
            return Ok(warnings);
        }
        // The same `kubectl apply` may just have added brokers, or deleted a topic.
        let latest = bounded(self.context.api::<KafkaCluster>(&key.namespace).get(&key.name)).await;
        let Ok(cluster) = latest else { return Ok(Vec::new()) };
        topic::admit(new, old, &cluster, self.censuses.count(&cluster, Some(new), JUST_READ).await)
    }

    async fn judge_cluster(&self, new: &KafkaCluster, old: Option<&KafkaCluster>) -> Judgement {
        let mut warnings = Vec::new();
        if let Some(old) = old.filter(|old| new.spec.brokers.replicas < old.spec.brokers.replicas)
            && let Some(count) = self.censuses.count(old, None, JUST_READ).await
        {
            // What counts is the brokers that run, so that an increase that has not happened can be taken back.
            match Budget::new(new, count.used).judge_scale(new.spec.brokers.replicas) {
                Verdict::Accepted => {}
                Verdict::Warned(warning) => warnings.push(warning),
                Verdict::Refused(refusal) => return Err(refusal),
            }
        }
        warnings.extend(cluster::admit(new, old)?);
        Ok(warnings)
    }
}

/// The new object and the old. Nothing is judged on its way out.
fn parts<K: Resource>(review: &AdmissionReview<K>) -> Option<(&K, Option<&K>)> {
    let request = review.request.as_ref()?;
    Some((request.object.as_ref().filter(|new| !labels::is_deleting(*new))?, request.old_object.as_ref()))
}

fn answer<K: Resource>(review: &AdmissionReview<K>, judged: Judgement) -> Answer {
    let mut response =
        review.request.as_ref().map_or_else(|| AdmissionResponse::invalid("the review has no request"), Into::into);
    response.types = review.types.clone();
    match judged {
        Ok(warnings) => response.warnings = Some(warnings),
        Err(refusal) => response = response.deny(refusal),
    }
    Json(response.into_review())
}
