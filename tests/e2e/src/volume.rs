//! A node's disk, which in the sandbox is a folder.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::{Object, java};

pub struct Volume {
    /// The PersistentVolume.
    pub resource: Object,
    /// What the pod sees as /var/lib/kafka/data.
    pub path: PathBuf,
}

impl Volume {
    #[track_caller]
    pub fn of(claim: &Object) -> Self {
        let resource = Object::global("pv", &claim.text("/spec/volumeName"));
        Self { path: resource.text("/spec/local/path").into(), resource }
    }

    /// A hash of each file, to show that a disk which nothing should use was left alone.
    pub fn fingerprint(&self) -> BTreeMap<PathBuf, u64> {
        let hash = |file: &Path| {
            let mut hasher = DefaultHasher::new();
            fs::read(file).expect("reading a file of a volume").hash(&mut hasher);
            hasher.finish()
        };
        files_under(&self.path).into_iter().map(|file| (file.clone(), hash(&file))).collect()
    }

    /// Every change to the cluster's metadata that this node holds, without the quorum's heartbeats.
    #[track_caller]
    pub fn metadata_records(&self) -> Vec<String> {
        let files = files_under(&self.path.join("log/__cluster_metadata-0"));
        let segments = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "log"));
        let segments = Vec::from_iter(segments.map(|file| file.display().to_string())).join(",");
        let dump = java::tool("DumpLogSegments").args(&["--cluster-metadata-decoder", "--files", &segments]).ok();
        let records = dump.lines().filter_map(|line| line.split_once("payload: ")).map(|(_, record)| record);
        records.filter(|record| !record.contains("NO_OP_RECORD")).map(String::from).collect()
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("listing {}: {error}", folder.display()));
    let mut paths = Vec::from_iter(entries.map(|entry| entry.expect("listing a folder").path()));
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
