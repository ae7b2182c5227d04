//! The operator's Helm chart, with the image that `dev/sandbox install` built.

use crate::command::{Command, helm};
use crate::sandbox;

pub const NAMESPACE: &str = "ottla-system";
/// The name of the release, and of its Deployment, ServiceAccount, Lease and webhook configuration.
pub const RELEASE: &str = "ottla";
pub const CRDS: [&str; 3] =
    ["kafkaclusters.kafka.ottla.dev", "kafkatopics.kafka.ottla.dev", "kafkausers.kafka.ottla.dev"];

/// An install or upgrade that waits, not yet run. Each setting is like `replicas=2`.
pub fn installing(settings: &[&str]) -> Command {
    // Tests scale the Deployment by hand, which takes that field from Helm.
    with_chart(&["upgrade", "--install", "--force-conflicts", "--wait", "--timeout", "90s"], settings)
}

#[track_caller]
pub fn uninstall() {
    helm(&["uninstall", RELEASE, "-n", NAMESPACE, "--wait", "--timeout", "90s"]).ok();
}

/// The output of `helm template`.
#[track_caller]
pub fn render(settings: &[&str]) -> String {
    with_chart(&["template"], settings).ok()
}

fn with_chart(verb: &[&str], settings: &[&str]) -> Command {
    let values = format!("{}/values.yaml", sandbox::state());
    let command = helm(verb).args(&[RELEASE, &sandbox::checkout("charts/ottla"), "-n", NAMESPACE, "-f", &values]);
    settings.iter().fold(command, |command, setting| command.args(&["--set", setting]))
}
