//! Reads the throttles that topics have now.

use std::collections::{BTreeMap, BTreeSet};

use crate::kafka::{Link, Result};
use crate::model::config::{ConfigResource, Settings, Source, is_throttle};

/// A topic that no longer exists is left out.
pub async fn throttles(link: &Link, topics: BTreeSet<String>) -> Result<BTreeMap<String, Settings>> {
    let existing = topics.into_iter().filter(|name| link.snapshot.topic(name).is_some());
    let resources: Vec<_> = existing.map(ConfigResource::Topic).collect();
    let keep = |key: &str, source| source == Source::Topic && is_throttle(key);
    let mut throttles = BTreeMap::new();
    for (resource, settings) in link.admin.describe_configs(None, &resources, keep).await? {
        if let ConfigResource::Topic(name) = resource {
            throttles.insert(name, settings?);
        }
    }
    Ok(throttles)
}
