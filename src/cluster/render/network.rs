//! Services, the NetworkPolicy and the PodDisruptionBudget.

use k8s_openapi::api::core::v1::{Service, ServicePort, ServiceSpec};
use k8s_openapi::api::networking::v1::{
    NetworkPolicy, NetworkPolicyIngressRule, NetworkPolicyPeer, NetworkPolicyPort, NetworkPolicySpec,
};
use k8s_openapi::api::policy::v1::{PodDisruptionBudget, PodDisruptionBudgetSpec};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::ResourceExt;

use super::files::ports;
use super::{BROKER, common_labels, owned, selector, text_map};
use crate::api::{KafkaCluster, labels, names};

/// Gives each pod its DNS name, from before it is ready: nodes need each other to get there.
pub fn nodes_service(cluster: &KafkaCluster) -> Service {
    let spec = ServiceSpec {
        cluster_ip: Some("None".into()),
        publish_not_ready_addresses: Some(true),
        selector: Some(common_labels(cluster)),
        ports: Some(ports(true, true, &cluster.listeners()).into_iter().map(service_port).collect()),
        ..ServiceSpec::default()
    };
    Service { metadata: owned(cluster, names::nodes_service(&cluster.name_any())), spec: Some(spec), status: None }
}

pub fn bootstrap_service(cluster: &KafkaCluster) -> Service {
    let spec = ServiceSpec {
        selector: Some(common_labels(cluster).into_iter().chain(text_map([(BROKER, "true")])).collect()),
        ports: Some(ports(false, false, &cluster.listeners()).into_iter().map(service_port).collect()),
        ..ServiceSpec::default()
    };
    Service { metadata: owned(cluster, names::bootstrap_service(&cluster.name_any())), spec: Some(spec), status: None }
}

/// The target is a name, so that a new listener's clients reach only the brokers that have it yet.
fn service_port((name, port): (String, u16)) -> ServicePort {
    let target_port = Some(IntOrString::String(name.clone()));
    ServicePort { name: Some(name), port: port.into(), target_port, ..ServicePort::default() }
}

/// Opens the clients' ports to all, and the internal ports to the nodes and the operator.
pub fn network_policy(cluster: &KafkaCluster, operator_namespace: &str) -> NetworkPolicy {
    let ports = |ports: &[u16]| {
        let port =
            |port: &u16| NetworkPolicyPort { port: Some(IntOrString::Int((*port).into())), ..Default::default() };
        Some(ports.iter().map(port).collect())
    };
    let nodes = NetworkPolicyPeer { pod_selector: Some(selector(common_labels(cluster))), ..Default::default() };
    let operator = NetworkPolicyPeer {
        namespace_selector: Some(selector(text_map([("kubernetes.io/metadata.name", operator_namespace)]))),
        pod_selector: Some(selector(text_map([("app.kubernetes.io/name", labels::OTTLA)]))),
        ip_block: None,
    };
    let internal = ports(&[names::CONTROLLER_PORT, names::INTERNAL_PORT]);
    let spec = NetworkPolicySpec {
        pod_selector: selector(common_labels(cluster)).into(),
        policy_types: Some(vec!["Ingress".into()]),
        ingress: Some(vec![
            NetworkPolicyIngressRule { from: Some(vec![nodes, operator]), ports: internal },
            NetworkPolicyIngressRule {
                from: None,
                ports: ports(&Vec::from_iter(cluster.listeners().iter().map(|it| it.port))),
            },
        ]),
        egress: None,
    };
    NetworkPolicy { metadata: owned(cluster, cluster.name_any()), spec: Some(spec) }
}

pub fn disruption_budget(cluster: &KafkaCluster, evictions: i32) -> PodDisruptionBudget {
    let spec = PodDisruptionBudgetSpec {
        max_unavailable: Some(IntOrString::Int(evictions)),
        min_available: None,
        selector: Some(selector(common_labels(cluster))),
        // A pod that is down already must not hold up a drain.
        unhealthy_pod_eviction_policy: Some("AlwaysAllow".into()),
    };
    PodDisruptionBudget { metadata: owned(cluster, cluster.name_any()), spec: Some(spec), status: None }
}
