//! What a pod's status says about its node.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{ContainerStatus, Pod, PodStatus};
use kube::ResourceExt;

use super::inputs::{Credentials, Inputs};
use crate::api::labels;

pub const CONTAINER: &str = "kafka";

/// The start script's exit code when it cannot use the disk or the settings.
const REFUSED: i32 = 78;
/// Java's words for options and settings that it can never start with.
const FATAL_WORDS: [&str; 5] = [
    "ConfigException",
    "IllegalArgumentException",
    "Unrecognized",
    "Could not create the Java",
    "initialization of VM",
];
const FATAL_WAITS: [&str; 4] = ["ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"];

#[derive(Clone, Debug)]
pub struct NodePod {
    pub object: Arc<Pod>,
    pub uid: String,
    pub inputs: Inputs,
    pub credentials: Credentials,
    pub phase: Phase,
    /// Why it does not run, or why it last stopped if it has not been ready since.
    pub trouble: Option<Trouble>,
}

/// Times are seconds since the Unix epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Kafka's container is not running: it is pending, or has crashed.
    Idle,
    /// Kafka's port has been shut since `since`.
    Starting {
        started: i64,
        since: i64,
    },
    Open {
        started: i64,
    },
    Terminating,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub message: String,
    /// Trying again will not help.
    pub fatal: bool,
}

impl NodePod {
    pub fn read(object: Arc<Pod>) -> Self {
        let status = object.status.clone().unwrap_or_default();
        let kafka = status.container_statuses.iter().flatten().find(|container| container.name == CONTAINER);
        let started =
            kafka.and_then(|kafka| Some(kafka.state.as_ref()?.running.as_ref()?.started_at.as_ref()?.0.as_second()));
        let ready = status.conditions.iter().flatten().find(|condition| condition.type_ == "Ready");
        let phase = match started {
            _ if labels::is_deleting(&*object) => Phase::Terminating,
            None => Phase::Idle,
            Some(started) if ready.is_some_and(|ready| ready.status == "True") => Phase::Open { started },
            Some(started) => {
                let flipped =
                    ready.and_then(|ready| ready.last_transition_time.as_ref()).map(|time| time.0.as_second());
                Phase::Starting { started, since: started.max(flipped.unwrap_or(started)) }
            }
        };
        Self {
            uid: object.uid().unwrap_or_default(),
            inputs: Inputs::read(object.annotations()),
            credentials: Credentials::read(object.annotations()),
            trouble: trouble(&status).filter(|_| matches!(phase, Phase::Idle | Phase::Starting { .. })),
            phase,
            object,
        }
    }

    /// When Kafka's process started, if it runs.
    pub fn started(&self) -> Option<i64> {
        match self.phase {
            Phase::Starting { started, .. } | Phase::Open { started } => Some(started),
            Phase::Idle | Phase::Terminating => None,
        }
    }
}

fn trouble(status: &PodStatus) -> Option<Trouble> {
    let unscheduled = status.conditions.iter().flatten().find(|it| it.type_ == "PodScheduled" && it.status == "False");
    if let Some(message) = unscheduled.and_then(|condition| condition.message.as_ref()) {
        return Some(Trouble { message: format!("it cannot be scheduled: {message}"), fatal: false });
    }
    let init = status.init_container_statuses.iter().flatten().filter(|container| !container.ready);
    init.chain(status.container_statuses.iter().flatten()).find_map(container_trouble)
}

fn container_trouble(container: &ContainerStatus) -> Option<Trouble> {
    let waiting = container.state.as_ref().and_then(|state| state.waiting.as_ref());
    let reason = waiting.and_then(|waiting| waiting.reason.as_deref()).unwrap_or_default();
    if FATAL_WAITS.contains(&reason) {
        return Some(Trouble { message: format!("the image {} cannot be pulled", container.image), fatal: true });
    }
    if let Some(message) =
        waiting.and_then(|waiting| waiting.message.clone()).filter(|_| reason.starts_with("CreateContainer"))
    {
        return Some(Trouble { message, fatal: false });
    }
    let exit =
        [&container.state, &container.last_state].into_iter().find_map(|state| state.as_ref()?.terminated.as_ref())?;
    let output = exit.message.as_deref().unwrap_or_default();
    let is_fatal = |line: &&str| FATAL_WORDS.iter().any(|word| line.contains(word));
    let lines = || output.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(['\t', ' ']));
    let said = lines().find(is_fatal).or_else(|| lines().next_back()).or(exit.reason.as_deref()).unwrap_or_default();
    Some(Trouble {
        message: format!("container {} exited with code {}: {}", container.name, exit.exit_code, said.trim()),
        fatal: exit.exit_code == REFUSED || is_fatal(&said),
    })
}
