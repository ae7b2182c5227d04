//! Follows a cluster's pods, to tell which were replaced, in what order, and how many were down at once.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use ottla_e2e::prelude::*;

const COLUMNS: &str = r#"jsonpath={.metadata.name},{.metadata.uid},{.metadata.deletionTimestamp},{.status.conditions[?(@.type=="Ready")].status}{"\n"}"#;

pub struct Restarts {
    kubectl: Child,
    seen: Arc<Mutex<Seen>>,
}

#[derive(Default)]
struct Seen {
    is_up: BTreeMap<i32, bool>,
    deleted: BTreeSet<String>,
    order: Vec<i32>,
    most_down: usize,
}

impl Restarts {
    #[track_caller]
    pub fn watch(cluster: &Cluster) -> Self {
        let mut kubectl = Command::new("kubectl")
            .args(["get", "pods", "--watch", "-n", cluster.namespace.name(), "-o", COLUMNS])
            .stdout(Stdio::piped())
            .spawn()
            .expect("starting kubectl");
        let lines = BufReader::new(kubectl.stdout.take().expect("its output is piped")).lines();
        let restarts = Self { kubectl, seen: Arc::default() };
        let seen = restarts.seen.clone();
        thread::spawn(move || lines.map_while(Result::ok).for_each(|line| seen.lock().unwrap().note(&line)));
        let pods = cluster.pod_uids().len();
        eventually("the watch has listed the pods", PROMPTLY, || same(restarts.seen.lock().unwrap().is_up.len(), pods));
        restarts
    }

    /// The nodes whose pods were deleted, by anyone, in order.
    pub fn order(&self) -> Vec<i32> {
        self.seen.lock().unwrap().order.clone()
    }

    pub fn sorted(&self) -> Vec<i32> {
        let mut nodes = self.order();
        nodes.sort();
        nodes
    }

    /// Fails unless exactly these pods were replaced, and never two at once.
    #[track_caller]
    pub fn assert_one_at_a_time(&self, nodes: &[i32]) {
        assert_eq!(self.sorted(), nodes, "the order was {:?}", self.order());
        let most_down = self.seen.lock().unwrap().most_down;
        assert!(most_down <= 1, "{most_down} pods were down at once; the order was {:?}", self.order());
    }
}

impl Seen {
    fn note(&mut self, line: &str) {
        let [name, uid, deleted, ready] = Vec::from_iter(line.split(','))[..] else { return };
        let node = name.rsplit('-').next().and_then(|id| id.parse().ok()).expect("a pod's name ends in its node id");
        if !deleted.is_empty() && self.deleted.insert(uid.into()) {
            self.order.push(node);
        }
        self.is_up.insert(node, deleted.is_empty() && ready == "True");
        self.most_down = self.most_down.max(self.is_up.values().filter(|is_up| !**is_up).count());
    }
}

impl Drop for Restarts {
    fn drop(&mut self) {
        let _ = self.kubectl.kill();
        let _ = self.kubectl.wait();
    }
}
