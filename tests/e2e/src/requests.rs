//! Counts the operator's requests, as the API server sees them.
//!
//! The server's own counters name no user. Its flow control does count by FlowSchema, so each kind of request from the
//! operator's ServiceAccount is given a schema, at the priority that it would have anyway.

use serde_json::{Value, json};

use crate::chart::{NAMESPACE, RELEASE};
use crate::command::kubectl;
use crate::manifest;

/// Requests so far, without those for the lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requests {
    pub writes: u64,
    /// Gets and lists.
    pub reads: u64,
    pub watches: u64,
}

impl Requests {
    /// Starts the counters, if they are not running yet.
    #[track_caller]
    pub fn start_counting() {
        let schemas = [
            schema("lease", 8000, "leases", &["*"]),
            schema("writes", 8001, "*", &["create", "update", "patch", "delete", "deletecollection"]),
            schema("reads", 8002, "*", &["get", "list"]),
            schema("watches", 8003, "*", &["watch"]),
        ];
        kubectl(&["apply", "-f", "-"]).input(manifest::list(schemas)).ok();
    }

    #[track_caller]
    pub fn so_far() -> Self {
        let metrics = kubectl(&["get", "--raw", "/metrics"]).ok();
        let count = |kind| {
            let series = format!("apiserver_flowcontrol_dispatched_requests_total{{flow_schema=\"e2e-{kind}\"");
            let lines = metrics.lines().filter(|line| line.starts_with(&series));
            lines.filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum::<f64>() as u64
        };
        Self { writes: count("writes"), reads: count("reads"), watches: count("watches") }
    }
}

fn schema(kind: &str, precedence: u32, resource: &str, verbs: &[&str]) -> Value {
    let subject = json!({"kind": "ServiceAccount", "serviceAccount": {"namespace": NAMESPACE, "name": RELEASE}});
    let rule =
        json!({"verbs": verbs, "apiGroups": ["*"], "resources": [resource], "namespaces": ["*"], "clusterScope": true});
    json!({
        "apiVersion": "flowcontrol.apiserver.k8s.io/v1",
        "kind": "FlowSchema",
        "metadata": {"name": format!("e2e-{kind}")},
        "spec": {
            "priorityLevelConfiguration": {"name": "workload-low"},
            "matchingPrecedence": precedence,
            "rules": [{"subjects": [subject], "resourceRules": [rule]}],
        },
    })
}
