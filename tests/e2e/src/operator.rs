//! The operator's pods: stopping, starting, killing and measuring them.

use std::cell::Cell;
use std::fs;

use serde_json::Value;

use crate::chart::{self, NAMESPACE, RELEASE};
use crate::check::same;
use crate::command::{Command, kubectl};
use crate::wait::{eventually, seconds};
use crate::{Object, manifest};

/// Whatever a test does to the operator through this, dropping it leaves one replica running, as the chart installs it.
pub struct Operator {
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    AsInstalled,
    Stopped,
    ReleaseChanged,
}

impl Operator {
    pub fn installed() -> Self {
        Self { state: Cell::new(State::AsInstalled) }
    }

    /// For a test that changes or removes the release by itself.
    pub fn reinstalled_on_drop() -> Self {
        Self { state: Cell::new(State::ReleaseChanged) }
    }

    pub fn deployment(&self) -> Object {
        Object::new(NAMESPACE, "deployment", RELEASE)
    }

    pub fn lease(&self) -> Object {
        Object::new(NAMESPACE, "lease", RELEASE)
    }

    /// Upgrades the release with settings like `replicas=2`, and waits until only its new pods are left.
    #[track_caller]
    pub fn upgrade(&self, settings: &[&str]) {
        self.state.set(State::ReleaseChanged);
        chart::installing(settings).ok();
        self.await_running();
    }

    /// Scales it to zero, and waits until its pods are gone.
    #[track_caller]
    pub fn stop(&self) {
        self.replace_state(State::AsInstalled, State::Stopped);
        self.scale(0);
        eventually("the operator has stopped", seconds(60), || same(self.pods().len(), 0));
    }

    #[track_caller]
    pub fn start(&self) {
        self.scale(1);
        self.await_running();
        self.replace_state(State::Stopped, State::AsInstalled);
    }

    #[track_caller]
    pub fn restart(&self) {
        self.stop();
        self.start();
    }

    /// Ends the leader with no chance to tidy up, and waits until its pod is replaced.
    #[track_caller]
    pub fn kill(&self) {
        let leader = self.signal("KILL");
        // The kubelet would restart the container too, but later each time.
        leader.delete();
        self.await_running();
    }

    /// Sends the leader's process a signal, and returns its pod.
    #[track_caller]
    pub fn signal(&self, signal: &str) -> Object {
        let leader = self.leader();
        Command::new("kill").args(&["-s", signal, &process_id(&leader)]).ok();
        leader
    }

    #[track_caller]
    pub fn pods(&self) -> Vec<Value> {
        kubectl(&["get", "pods", "-n", NAMESPACE]).items()
    }

    /// The pod that holds the lease.
    #[track_caller]
    pub fn leader(&self) -> Object {
        self.lease().within(seconds(60)).await_that("is held by a pod", |lease| {
            let holder = lease["spec"]["holderIdentity"].as_str().unwrap_or_default();
            let pods = self.pods();
            let name = pods.iter().map(manifest::name_of).find(|name| holder.starts_with(name));
            name.map(|name| Object::new(NAMESPACE, "pod", name)).ok_or_else(|| lease["spec"].to_string())
        })
    }

    /// Waits until it has as many pods as it should, all ready, and one of them leads.
    #[track_caller]
    pub fn await_running(&self) {
        let wanted = self.deployment().field("/spec/replicas").as_u64().expect("a Deployment has replicas");
        eventually("the operator runs", seconds(60), || {
            let is_ready = |pod: &Value| {
                Object::condition(pod, "Ready")["status"] == "True" && pod["metadata"]["deletionTimestamp"].is_null()
            };
            same(Vec::from_iter(self.pods().iter().map(is_ready)), vec![true; wanted as usize])
        });
        self.leader();
    }

    /// How often the leader's container has been restarted.
    #[track_caller]
    pub fn restarts(&self) -> u64 {
        self.leader().field("/status/containerStatuses/0/restartCount").as_u64().expect("the container has started")
    }

    #[track_caller]
    pub fn log(&self) -> String {
        kubectl(&["logs", "-n", NAMESPACE, self.leader().name()]).ok()
    }

    /// The most memory that the leader has had resident since it started, in MiB.
    #[track_caller]
    pub fn peak_memory(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", process_id(&self.leader()))).expect("it runs");
        let kibibytes = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        kibibytes.and_then(|number| number.parse::<u64>().ok()).expect("Linux reports VmHWM").div_ceil(1024)
    }

    #[track_caller]
    fn scale(&self, replicas: u32) {
        self.deployment().kubectl("scale").args(&["--replicas", &replicas.to_string()]).ok();
    }

    fn replace_state(&self, from: State, to: State) {
        if self.state.get() == from {
            self.state.set(to);
        }
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        let restore = std::panic::AssertUnwindSafe(|| match self.state.get() {
            State::AsInstalled => {}
            State::Stopped => self.start(),
            State::ReleaseChanged => {
                chart::installing(&[]).args(&["--take-ownership"]).ok();
                self.await_running();
            }
        });
        // A second panic that left this function would abort the whole run.
        let restored = std::panic::catch_unwind(restore).is_ok();
        assert!(restored || std::thread::panicking(), "the operator could not be restored");
    }
}

/// The process of the pod's container, found by its cgroup among the sandbox's processes.
#[track_caller]
pub fn process_id(pod: &Object) -> String {
    let container = pod.text("/status/containerStatuses/0/containerID");
    let container = container.trim_start_matches("containerd://");
    let processes = fs::read_dir("/proc").expect("listing processes").flatten();
    let mut ids = processes.filter_map(|entry| entry.file_name().into_string().ok());
    ids.find(|id| fs::read_to_string(format!("/proc/{id}/cgroup")).is_ok_and(|cgroups| cgroups.contains(container)))
        .unwrap_or_else(|| panic!("{pod} has no process"))
}
