//! One Kubernetes object: reading it, editing it, and waiting for its status.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::check::{ensure, same};
use crate::command::{Command, kubectl};
use crate::manifest::elements;
use crate::wait::{PROMPTLY, STARTUP, eventually};

/// A name, not a copy: every read asks the API server.
#[derive(Clone, Debug)]
pub struct Object {
    namespace: String,
    kind: String,
    name: String,
    deadline: Duration,
}

impl Object {
    pub fn new(namespace: &str, kind: &str, name: &str) -> Self {
        let kind = kind.to_lowercase();
        let deadline = if matches!(kind.as_str(), "kafkacluster" | "pod" | "namespace") { STARTUP } else { PROMPTLY };
        Self { namespace: namespace.into(), kind, name: name.into(), deadline }
    }

    /// An object that is in no namespace.
    pub fn global(kind: &str, name: &str) -> Self {
        Self::new("default", kind, name)
    }

    /// The same object, with another deadline for its waits.
    pub fn within(&self, deadline: Duration) -> Self {
        Self { deadline, ..self.clone() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Another object of the same namespace.
    pub fn sibling(&self, kind: &str, name: &str) -> Self {
        Self::new(&self.namespace, kind, name)
    }

    /// `kubectl VERB KIND NAME`, to add arguments to.
    pub fn kubectl(&self, verb: &str) -> Command {
        kubectl(&[verb, "-n", &self.namespace, &self.kind, &self.name])
    }

    /// `None` only if the API server says that there is no such object.
    #[track_caller]
    pub fn find(&self) -> Option<Value> {
        let text = self.kubectl("get").args(&["--ignore-not-found", "-o", "json"]).ok();
        (!text.is_empty()).then(|| serde_json::from_str(&text).expect("kubectl prints JSON"))
    }

    #[track_caller]
    pub fn get(&self) -> Value {
        self.kubectl("get").json()
    }

    /// The value at a JSON pointer, or null.
    #[track_caller]
    pub fn field(&self, pointer: &str) -> Value {
        at(&self.get(), pointer).clone()
    }

    /// The string at a JSON pointer.
    #[track_caller]
    pub fn text(&self, pointer: &str) -> String {
        match self.field(pointer) {
            Value::String(text) => text,
            other => panic!("{pointer} of {self} is {other}, not a string"),
        }
    }

    #[track_caller]
    pub fn uid(&self) -> String {
        self.text("/metadata/uid")
    }

    /// The decoded data of a Secret.
    #[track_caller]
    pub fn secret_data(&self) -> BTreeMap<String, String> {
        let encoded: BTreeMap<String, String> = serde_json::from_value(self.field("/data")).expect("a Secret has data");
        let decode = |text| String::from_utf8_lossy(&BASE64_STANDARD.decode(text).expect("base64")).into_owned();
        encoded.into_iter().map(|(key, text)| (key, decode(text))).collect()
    }

    /// What a backup tool keeps of it: no status, UID, owners or finalizers.
    #[track_caller]
    pub fn backup(&self) -> Value {
        let mut copy = self.get();
        let metadata = copy["metadata"].take();
        copy["metadata"] =
            json!({"name": self.name, "labels": metadata["labels"], "annotations": metadata["annotations"]});
        copy.as_object_mut().expect("it is an object").remove("status");
        copy
    }

    /// A merge patch, not yet run.
    pub fn patching(&self, patch: Value) -> Command {
        self.kubectl("patch").args(&["--type", "merge", "-p", &patch.to_string()])
    }

    /// A merge patch of the spec, not yet run.
    pub fn editing(&self, spec: Value) -> Command {
        self.patching(json!({"spec": spec}))
    }

    /// Merges `spec` into the spec. A null removes its key.
    #[track_caller]
    pub fn edit(&self, spec: Value) -> &Self {
        self.editing(spec).ok();
        self
    }

    /// Lets it go without the operator.
    #[track_caller]
    pub fn remove_finalizers(&self) {
        self.patching(json!({"metadata": {"finalizers": null}})).ok();
    }

    /// Asks for its deletion, and does not wait.
    #[track_caller]
    pub fn start_deleting(&self) {
        self.kubectl("delete").args(&["--wait=false"]).ok();
    }

    /// Deletes it and waits until it is gone, or replaced by another of its name.
    #[track_caller]
    pub fn delete(&self) {
        let uid = self.uid();
        self.start_deleting();
        eventually(&format!("{self} is deleted"), self.deadline, || match self.find() {
            Some(object) if object["metadata"]["uid"] == uid => Err(object["metadata"].to_string()),
            _ => Ok(()),
        });
    }

    #[track_caller]
    pub fn await_gone(&self) {
        eventually(&format!("{self} is gone"), self.deadline, || {
            self.find().map_or(Ok(()), |object| Err(format!("{} {}", object["metadata"], object["status"])))
        });
    }

    /// Waits until it exists and `probe` accepts it.
    #[track_caller]
    pub fn await_that<T>(&self, what: &str, mut probe: impl FnMut(&Value) -> Result<T, String>) -> T {
        eventually(&format!("{self} {what}"), self.deadline, || probe(&self.find().ok_or("no such object")?))
    }

    #[track_caller]
    pub fn await_field(&self, pointer: &str, expected: impl Into<Value>) {
        let expected = expected.into();
        self.await_that(&format!("has the expected {pointer}"), |object| same(at(object, pointer), &expected));
    }

    /// Waits until the current spec is Ready.
    #[track_caller]
    pub fn await_ready(&self) -> &Self {
        self.await_state("True", "Reconciled", None);
        self
    }

    /// Waits until the current spec is Stalled for `reason`, and returns the message.
    #[track_caller]
    pub fn await_stalled(&self, reason: &str) -> String {
        self.await_state("False", reason, Some("Stalled"))
    }

    /// Waits until the current spec is Reconciling for `reason`, and returns the message.
    #[track_caller]
    pub fn await_waiting(&self, reason: &str) -> String {
        self.await_state("False", reason, Some("Reconciling"))
    }

    #[track_caller]
    pub fn await_suspended(&self) {
        self.await_state("Unknown", "Suspended", None);
    }

    /// Waits for a Warning event with `reason`, and returns its message.
    #[track_caller]
    pub fn await_warning(&self, reason: &str) -> String {
        let about_it = format!("involvedObject.uid={},type=Warning", self.uid());
        eventually(&format!("{self} has the warning {reason}"), self.deadline, || {
            let events = kubectl(&["get", "events", "-n", &self.namespace, "--field-selector", &about_it]).items();
            let message = events.iter().find(|event| event["reason"] == reason).and_then(|e| e["message"].as_str());
            let reasons = events.iter().map(|event| &event["reason"]);
            message.map(String::from).ok_or_else(|| format!("{:?}", Vec::from_iter(reasons)))
        })
    }

    /// The condition of this type, or null.
    pub fn condition<'a>(object: &'a Value, kind: &str) -> &'a Value {
        let conditions = elements(&object["status"]["conditions"]);
        conditions.iter().find(|condition| condition["type"] == kind).unwrap_or(&Value::Null)
    }

    /// The reason of the Ready condition, if the status is about the current spec.
    pub fn reason(object: &Value) -> Option<&str> {
        let current = object["status"]["observedGeneration"] == object["metadata"]["generation"];
        Self::condition(object, "Ready")["reason"].as_str().filter(|_| current)
    }

    /// Of Reconciling and Stalled, only `raised` may be true: that is what Flux and Helm go by.
    #[track_caller]
    fn await_state(&self, ready: &str, reason: &str, raised: Option<&str>) -> String {
        self.await_that(&format!("has Ready={ready} with the reason {reason}"), |object| {
            let condition = Self::condition(object, "Ready");
            let is_right = |kind| (Self::condition(object, kind)["status"] == "True") == (raised == Some(kind));
            let holds = Self::reason(object) == Some(reason)
                && condition["status"] == ready
                && is_right("Reconciling")
                && is_right("Stalled");
            ensure(holds, format_args!("generation {}, {}", object["metadata"]["generation"], object["status"]))?;
            Ok(condition["message"].as_str().unwrap_or_default().to_string())
        })
    }
}

impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}/{}", self.kind, self.namespace, self.name)
    }
}

fn at<'a>(object: &'a Value, pointer: &str) -> &'a Value {
    object.pointer(pointer).unwrap_or(&Value::Null)
}
