//! The client. Its clock runs from its first request until a watch shows the last resource Ready at its generation.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use kube::Api;
use kube::api::{DeleteParams, DynamicObject, Patch, PatchParams, PostParams};
use serde_json::{Value, json};

use super::watch::Watch;
use super::workload::Kind;
use super::{Bench, api, clusters};
use crate::contenders::Contender;
use crate::report::median;

pub const IN_FLIGHT: usize = 32;
const REQUEST_DEADLINE: Duration = Duration::from_secs(60);

/// One contender's KafkaTopics, or its KafkaUsers, in one namespace.
pub struct Resources {
    contender: Contender,
    kind: Kind,
    api: Api<DynamicObject>,
    watch: Watch,
}

impl Resources {
    pub async fn watch(bench: &Bench, contender: Contender, kind: Kind, namespace: &str) -> Result<Self> {
        let api = api(&bench.client, namespace, contender.group(), kind.in_api());
        Ok(Self { contender, kind, watch: Watch::start(api.clone()).await?, api })
    }

    pub fn manifest(&self, name: &str, spec: &Value) -> Value {
        let (version, kind) = (format!("{}/v1", self.contender.group()), self.kind.in_api());
        let mut object = json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec});
        if self.contender.is_strimzi() {
            object["metadata"]["labels"] = json!({"strimzi.io/cluster": clusters::NAME});
            if self.kind == Kind::User {
                object["spec"]["authorization"]["type"] = json!("simple");
            }
        } else {
            object["spec"]["clusterRef"] = json!({"name": clusters::NAME});
        }
        object
    }

    pub async fn create(&mut self, names: &[String], spec: &Value) -> Result<Duration> {
        let objects = names.iter().map(|name| serde_json::from_value(self.manifest(name, spec)));
        let objects: Vec<DynamicObject> = objects.collect::<Result<_, _>>()?;
        let (api, params) = (self.api.clone(), PostParams::default());
        self.time_until_ready(names, send_all(objects.iter().map(|object| api.create(&params, object)))).await
    }

    /// Times new resources that `action` creates in its own way.
    pub async fn time_until_ready(
        &mut self,
        names: &[String],
        action: impl Future<Output = Result<()>>,
    ) -> Result<Duration> {
        timed(action, self.watch.until_ready(names, 1)).await
    }

    /// Creates each once the one before is Ready, and returns the median in milliseconds.
    pub async fn create_one_by_one(&mut self, names: &[String], spec: &Value) -> Result<f64> {
        let mut times = Vec::new();
        for one in names.chunks(1) {
            times.push(self.create(one, spec).await?.as_secs_f64() * 1000.0);
        }
        median(&times).context("nothing to time")
    }

    /// Merges `change` into the specs, which must not have been changed before.
    pub async fn change(&mut self, names: &[String], change: Value) -> Result<Duration> {
        timed(patch_all(&self.api, names, json!({"spec": change})), self.watch.until_ready(names, 2)).await
    }

    pub async fn delete(&mut self, names: &[String]) -> Result<Duration> {
        let params = DeleteParams::default();
        let requests = send_all(names.iter().map(|name| self.api.delete(name, &params)));
        timed(requests, self.watch.until("gone", names, |seen| seen.is_none())).await
    }
}

async fn timed(action: impl Future<Output = Result<()>>, wait: impl Future<Output = Result<()>>) -> Result<Duration> {
    let start = Instant::now();
    tokio::try_join!(action, wait)?;
    Ok(start.elapsed())
}

pub async fn patch_all(api: &Api<DynamicObject>, names: &[String], patch: Value) -> Result<()> {
    let (params, patch) = (PatchParams::default(), Patch::Merge(patch));
    send_all(names.iter().map(|name| api.patch(name, &params, &patch))).await
}

pub async fn send_all<T>(requests: impl Iterator<Item = impl Future<Output = kube::Result<T>>>) -> Result<()> {
    let send = async |request| {
        let reply: kube::Result<T> = tokio::time::timeout(REQUEST_DEADLINE, request)
            .await
            .with_context(|| format!("the API server did not answer in {REQUEST_DEADLINE:?}"))?;
        Ok(reply.map(drop)?)
    };
    stream::iter(requests).map(send).buffer_unordered(IN_FLIGHT).try_collect().await
}
