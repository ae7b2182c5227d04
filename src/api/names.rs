//! The names that follow from a cluster's name. Manifests and disks depend on them, so they never change.

use super::Key;

pub const CONTROLLER_PORT: u16 = 9090;
pub const INTERNAL_PORT: u16 = 9091;
pub const TLS_PORT: u16 = 9093;

/// The keys of the operator's Secret.
pub const CA_CRT: &str = "ca.crt";
pub const TLS_CRT: &str = "tls.crt";
pub const TLS_KEY: &str = "tls.key";

/// The credentials in a user's Secret.
pub const USER_CRT: &str = "user.crt";
pub const USER_KEY: &str = "user.key";
pub const PASSWORD: &str = "password";

/// The group of `spec.brokers`.
pub const BROKER_GROUP: &str = "broker";

pub fn nodes_service(cluster: &str) -> String {
    format!("{cluster}-nodes")
}

pub fn bootstrap_service(cluster: &str) -> String {
    format!("{cluster}-bootstrap")
}

pub fn cluster_ca_secret(cluster: &str) -> String {
    format!("{cluster}-cluster-ca")
}

pub fn clients_ca_secret(cluster: &str) -> String {
    format!("{cluster}-clients-ca")
}

pub fn operator_secret(cluster: &str) -> String {
    format!("{cluster}-operator")
}

pub fn ca_config_map(cluster: &str) -> String {
    format!("{cluster}-ca")
}

pub fn moves_config_map(cluster: &str) -> String {
    format!("{cluster}-moves")
}

pub fn stateful_set(cluster: &str, group: &str) -> String {
    format!("{cluster}-{group}")
}

pub fn pod(cluster: &str, group: &str, node_id: i32) -> String {
    format!("{}-{node_id}", stateful_set(cluster, group))
}

/// A node's address. It leaves out the cluster domain, which every pod's DNS search list supplies.
pub fn node_host(cluster: &Key, group: &str, node_id: i32) -> String {
    format!("{}.{}.{}.svc", pod(&cluster.name, group, node_id), nodes_service(&cluster.name), cluster.namespace)
}

pub fn bootstrap_host(cluster: &Key) -> String {
    format!("{}.{}.svc", bootstrap_service(&cluster.name), cluster.namespace)
}
