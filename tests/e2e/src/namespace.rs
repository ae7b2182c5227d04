//! A test's namespace, under Pod Security `restricted`.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::check::same;
use crate::command::{Command, kubectl};
use crate::wait::eventually;
use crate::{Object, chart, manifest};

/// Marks every namespace of the tests, so that those of an interrupted run can be found.
const LABEL: &str = "ottla.dev/e2e";

/// On drop it prints its contents if the test failed, and is deleted unless it is a lasting one.
pub struct Namespace {
    name: String,
    lasting: bool,
}

impl Namespace {
    /// A new one, whose name starts with `purpose`.
    #[track_caller]
    pub fn create(purpose: &str) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).expect("the clock is set");
        Self::ensure(format!("{purpose}-{:06x}", now.as_millis() % (1 << 24)), false)
    }

    /// One that outlives the test, and is created only if it is missing.
    #[track_caller]
    pub fn lasting(name: &str) -> Self {
        let object = Object::global("namespace", name);
        if object.find().is_some_and(|namespace| namespace["status"]["phase"] == "Terminating") {
            object.await_gone();
        }
        Self::ensure(name.into(), true)
    }

    #[track_caller]
    fn ensure(name: String, lasting: bool) -> Self {
        let labels = json!({"pod-security.kubernetes.io/enforce": "restricted", LABEL: "true"});
        let manifest = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}});
        kubectl(&["apply", "-f", "-"]).input(manifest).ok();
        Self { name, lasting }
    }

    /// Starts deleting a namespace, if it exists.
    pub(crate) fn discard(name: &str) {
        kubectl(&["delete", "namespace", name, "--wait=false"]).run();
        // Nodes that lose their quorum together would spend their whole grace period on the next test's CPU.
        kubectl(&["delete", "pods", "-n", name, "--all", "--grace-period=1", "--wait=false"]).run();
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kubectl(&self, args: &[&str]) -> Command {
        kubectl(&["-n", &self.name]).args(args)
    }

    pub fn object(&self, kind: &str, name: &str) -> Object {
        Object::new(&self.name, kind, name)
    }

    /// A `kubectl apply`, not yet run.
    pub fn applying(&self, manifest: &Value) -> Command {
        self.kubectl(&["apply", "-f", "-"]).input(manifest)
    }

    /// A `kubectl apply --dry-run=server`, not yet run.
    pub fn trying(&self, manifest: &Value) -> Command {
        self.applying(manifest).args(&["--dry-run=server"])
    }

    #[track_caller]
    pub fn apply(&self, manifest: &Value) -> Object {
        self.applying(manifest).ok();
        self.object(manifest["kind"].as_str().expect("a manifest has a kind"), manifest::name_of(manifest))
    }

    /// A `kubectl create` of many objects, not yet run. It costs half the requests of an apply.
    pub fn creating(&self, manifests: impl IntoIterator<Item = Value>) -> Command {
        self.kubectl(&["create", "--validate=false", "-f", "-"]).input(manifest::list(manifests))
    }

    /// The objects of these kinds, separated by commas.
    #[track_caller]
    pub fn list(&self, kinds: &str) -> Vec<Value> {
        self.kubectl(&["get", kinds]).items()
    }

    /// Deletes every object of one of Ottla's kinds, given in the plural, in a single request.
    #[track_caller]
    pub fn delete_all(&self, plural: &str) {
        kubectl(&["delete", "--raw", &format!("/apis/kafka.ottla.dev/v1/namespaces/{}/{plural}", self.name)]).ok();
    }

    /// Waits until the objects of these kinds have exactly these Ready reasons, so many of each.
    #[track_caller]
    pub fn await_reasons(&self, kinds: &str, expected: &[(&str, usize)], deadline: Duration) {
        let expected = BTreeMap::from_iter(expected.iter().copied());
        eventually(&format!("every {kinds} in {} has settled", self.name), deadline, || {
            let objects = self.list(kinds);
            let mut counts = BTreeMap::new();
            for object in &objects {
                *counts.entry(Object::reason(object).unwrap_or("not yet seen")).or_default() += 1;
            }
            same(&counts, &expected)
        });
    }

    fn print_contents(&self) {
        let views = [
            self.kubectl(&["get", "ottla,pods,pvc", "-o", "wide"]),
            self.kubectl(&["events", "--types", "Warning"]),
            self.kubectl(&["logs", "-l", "kafka.ottla.dev/cluster", "--prefix", "--tail", "8"]),
            kubectl(&["get", "pods", "-n", chart::NAMESPACE]),
            kubectl(&["logs", "-n", chart::NAMESPACE, "deployment/ottla", "--tail", "25", "--pod-running-timeout=1s"]),
        ];
        eprintln!("The state of namespace {}, and of the operator:", self.name);
        for view in views {
            view.run().text().lines().take(40).for_each(|line| eprintln!("    {line:.400}"));
        }
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.print_contents();
        }
        if !self.lasting {
            Self::discard(&self.name);
        }
    }
}
