//! All that Kafka holds for one principal.

use std::collections::BTreeMap;

use super::acl::Acls;

/// By Kafka's keys, such as `producer_byte_rate`.
pub type Quotas = BTreeMap<String, f64>;
/// Quotas to set, and with `None`, quotas to remove.
pub type QuotaChanges = BTreeMap<String, Option<f64>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rights {
    pub acls: Acls,
    pub quotas: Quotas,
    /// Kafka never says which.
    pub has_password: bool,
}
