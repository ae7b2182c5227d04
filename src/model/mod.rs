//! Kafka's state as plain values.

pub mod acl;
pub mod config;
mod metadata;
pub mod nodes;
pub mod rights;

pub use metadata::*;
