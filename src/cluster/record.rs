//! A cluster's identity, as it is written on every claim and in a ConfigMap.

use std::collections::BTreeMap;

use super::layout::Mode;
use crate::api::cluster::version::{Release, Version};

/// What makes an entry an annotation on a claim. The ConfigMap has the bare keys.
pub const ANNOTATION_PREFIX: &str = "kafka.ottla.dev/";
/// An annotation on a claim whose disk has voted: how many voters there were. A replacement lacks it.
pub const VOTERS: &str = "kafka.ottla.dev/voters";

const CLUSTER_ID: &str = "cluster-id";
const MODE: &str = "controllers";
const FORMED: &str = "formed";
const VERSION: &str = "version";
const OLDEST_RELEASE: &str = "oldest-release";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub cluster_id: String,
    pub mode: Mode,
    /// The quorum has had a leader. From then on nothing may start another.
    pub formed: bool,
    pub version: Option<Version>,
    /// The oldest release of Kafka that can read the cluster's metadata log. It never falls: a lowered metadata version
    /// leaves the higher one in the log, and an older release stops when it replays that record.
    pub oldest_release: Option<Release>,
}

impl Record {
    pub fn read(entries: &BTreeMap<String, String>, prefix: &str) -> Option<Self> {
        let get = |key: &str| entries.get(&format!("{prefix}{key}")).map(String::as_str);
        Some(Self {
            cluster_id: get(CLUSTER_ID)?.into(),
            mode: [Mode::Combined, Mode::Dedicated].into_iter().find(|mode| get(MODE) == Some(mode_name(*mode)))?,
            formed: get(FORMED) == Some("true"),
            version: get(VERSION).and_then(Version::parse),
            oldest_release: get(OLDEST_RELEASE).and_then(Release::parse),
        })
    }

    pub fn write(&self, prefix: &str) -> BTreeMap<String, String> {
        let entries = [
            (CLUSTER_ID, Some(self.cluster_id.clone())),
            (MODE, Some(mode_name(self.mode).into())),
            (FORMED, self.formed.then(|| "true".into())),
            (VERSION, self.version.map(|version| version.to_string())),
            (OLDEST_RELEASE, self.oldest_release.map(|release| release.to_string())),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((format!("{prefix}{key}"), value?))).collect()
    }

    /// The part that never changes, which a claim is born with.
    pub fn constant(&self) -> Self {
        Self { formed: false, version: None, oldest_release: None, ..self.clone() }
    }
}

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Combined => "combined",
        Mode::Dedicated => "dedicated",
    }
}
