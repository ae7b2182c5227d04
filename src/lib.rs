//! Ottla, a Kubernetes operator for Apache Kafka.
//!
//! `api`, `model`, `placement` and `pki` are pure. `kafka` and `k8s` do the I/O. Each controller observes, plans with a
//! pure function, and acts. `operator` runs the controllers, which never import each other.

pub mod api;
pub mod cluster;
pub mod k8s;
pub mod kafka;
pub mod model;
pub mod operator;
pub mod pki;
pub mod placement;
pub mod reassignment;
pub mod topic;
pub mod user;
