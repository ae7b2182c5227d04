//! Certificates from `openssl`, and the Secrets that hold them.

use anyhow::Result;
use serde_json::{Value, json};
use tokio::process::Command;

use super::Bench;
use super::command::{kubectl_apply, run};

/// The options that make a certificate a CA's.
pub const CA: &str = "-addext basicConstraints=critical,CA:TRUE";

/// Returns a key and its certificate. They stay in the scratch folder as `name.key` and `name.crt`, to sign others.
pub async fn issue(bench: &Bench, name: &str, options: &str) -> Result<(String, String)> {
    let args = format!(
        "req -x509 -config /dev/null -noenc -days 365 -subj /CN={name} -keyout {name}.key -out {name}.crt {options}"
    );
    run(Command::new("openssl").args(args.split_whitespace()).current_dir(&bench.scratch), "").await?;
    let read = |extension| std::fs::read_to_string(bench.scratch.join(name).with_extension(extension));
    Ok((read("key")?, read("crt")?))
}

pub async fn create(namespace: &str, name: &str, annotations: Value, data: Value) -> Result<()> {
    let metadata = json!({"name": name, "namespace": namespace, "annotations": annotations});
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data});
    kubectl_apply(&secret.to_string()).await
}
