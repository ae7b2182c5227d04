//! The two CAs, and the certificates of the nodes, the listeners and the operator.
//!
//! A CA's key is replaced in three steps, each taken only when the last has reached every node. One of them would shut
//! out clients that have not moved, so it also waits for the user's word:
//!
//! | Step                 | Cluster CA          | Clients CA          |
//! |----------------------|---------------------|---------------------|
//! | trust the new key    | on request          | on request          |
//! | sign with it         | **the user's word** | by itself           |
//! | drop the old key     | by itself           | **the user's word** |

use std::collections::BTreeMap;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::{ConfigMap, Secret};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::ResourceExt;
use serde_json::json;

use super::health::Node;
use super::{Plan, Step, Write};
use crate::api::cluster::annotations;
use crate::api::listener::{Listener, Proof};
use crate::api::status::listed;
use crate::api::{Reason, names};
use crate::cluster::inputs::{Credentials, REFRESH};
use crate::cluster::layout;
use crate::cluster::render::{self, CLIENTS_CA_FILE, ISSUED_FILE, LISTENER_FILE, NODE_FILE};
use crate::cluster::world::World;
use crate::k8s::apply::{ABSENT, digest};
use crate::model::NodeId;
use crate::model::nodes::Served;
use crate::pki::{self, Authority, Certificate, Issued, Stage, Subject, Usage};

/// On a CA's Secret: the value of the last request to replace it that has been taken up.
const REPLACEMENT: &str = "kafka.ottla.dev/replacement";

type Data = BTreeMap<String, ByteString>;

/// What tells the two CAs apart.
struct Role {
    secret: String,
    replace: &'static str,
    retire: &'static str,
    /// The stage that ends on the user's word, and what the user must see to first.
    waits_at: Stage,
    task: String,
    /// Whether every node has taken up the CA as it is now.
    has_spread: bool,
}

/// Returns what a new pod would start with, once the nodes' Secret exists.
pub fn plan(world: &World, nodes: &[Node], plan: &mut Plan) -> Option<Credentials> {
    let name = &world.key.name;
    let load = |secret: String| Authority::load(world.children.secret_data(&secret)?).ok();
    let (cluster_ca, clients_ca) = (load(names::cluster_ca_secret(name)), load(names::clients_ca_secret(name)));
    let leaves_are_current = match cluster_ca.as_ref().map(|ca| leaves(world, ca, clients_ca.as_ref(), plan)) {
        Some(Err(error)) => {
            plan.stall(Reason::AuthorityUnusable, error.to_string());
            false
        }
        Some(Ok(unchanged)) => unchanged,
        None => false,
    };

    let credentials = credentials(world);
    let are_reloaded =
        leaves_are_current && stale_listeners(world, nodes).next().is_none() && nodes.iter().all(Node::is_ready);
    let is_rolled =
        |node: &Node| node.pod.zip(credentials.as_ref()).is_some_and(|(pod, wanted)| pod.credentials.is_like(wanted));
    let roles = [
        Role {
            secret: names::cluster_ca_secret(name),
            replace: annotations::REPLACE_CLUSTER_CA,
            retire: annotations::RETIRE_CLUSTER_CA,
            waits_at: Stage::Introduced,
            task: format!(
                "every client has loaded ca.crt anew, from its Secret or from ConfigMap {}",
                names::ca_config_map(name)
            ),
            has_spread: are_reloaded && nodes.iter().all(is_rolled),
        },
        Role {
            secret: names::clients_ca_secret(name),
            replace: annotations::REPLACE_CLIENTS_CA,
            retire: annotations::RETIRE_CLIENTS_CA,
            waits_at: Stage::Promoted,
            task: "every client has loaded the new certificate in its Secret".into(),
            has_spread: are_reloaded,
        },
    ];
    for role in roles {
        if let Err(error) = authority(world, &role, plan) {
            plan.stall(Reason::AuthorityUnusable, format!("Secret {}: {error}. Restore it from a backup", role.secret));
        }
    }
    credentials
}

/// Creates, renews or advances one CA.
fn authority(world: &World, role: &Role, plan: &mut Plan) -> Result<(), pki::Error> {
    let (now, lifetime, name) = (world.now, world.cluster.lifetimes().ca, role.secret.as_str());
    let request = world.annotation(role.replace);
    let write = |ca: Authority, taken_up: Option<&String>, plan: &mut Plan| {
        let mut metadata = render::retained(&world.cluster, name.into());
        metadata.annotations.get_or_insert_default().extend(taken_up.map(|value| (REPLACEMENT.into(), value.clone())));
        plan.writes.push(secret(world, metadata, ca.to_data()));
    };

    let Some(stored) = world.children.secrets.get(name) else {
        // A CA that came back with another key would shut out every client, which is for a person to decide.
        let node_secret = layout::node_secret(&world.key.name);
        if world.children.secrets.contains_key(&node_secret) && !world.children.stateful_sets.is_empty() {
            let message = format!(
                "Secret {name} is gone, so nothing can be renewed. Restore it; or, for a new CA that no running client knows, delete Secret {node_secret}"
            );
            plan.stall(Reason::AuthorityUnusable, message);
        } else {
            write(Authority::generate(name, now, lifetime)?, request, plan);
        }
        return Ok(());
    };
    let ca = Authority::load(stored.data.as_ref().unwrap_or(&Data::new()))?;
    let taken_up = stored.annotations().get(REPLACEMENT);
    let is_asked = world.annotation(role.retire).is_some_and(|word| Some(word) == taken_up);

    if ca.stage() == Stage::Single && request.is_some() && request != taken_up {
        write(ca.advance(name, now, lifetime)?, request, plan);
    } else if ca.stage() != Stage::Single && role.has_spread && (ca.stage() != role.waits_at || is_asked) {
        write(ca.advance(name, now, lifetime)?, taken_up, plan);
    } else if !ca.certificate().validity.is_fresh(now, lifetime) {
        write(ca.renew(name, now, lifetime)?, taken_up, plan);
    } else if ca.stage() == role.waits_at && !is_asked {
        let word = taken_up.map_or("", String::as_str);
        plan.warn(format!(
            "{name} is being replaced. When {}, annotate the KafkaCluster with {}={word}",
            role.task, role.retire
        ));
    }
    Ok(())
}

/// Writes what the cluster CA signs, and tells whether all of it is as it should be already.
fn leaves(world: &World, ca: &Authority, clients_ca: Option<&Authority>, plan: &mut Plan) -> Result<bool, pki::Error> {
    let (name, children) = (&world.key.name, &world.children);
    let (now, lifetime) = (world.now, world.cluster.lifetimes().node);
    let trust = ByteString(ca.trust_bundle().into());
    let (node, listener) = subjects(world);
    let keep = |secret: &str, key: &str, subject: &Subject| {
        let current = children.secret_entry(secret, key).is_some_and(|pem| ca.is_current(pem, subject, now, lifetime));
        children.secret_data(secret).filter(|_| current).cloned()
    };
    let joined = |issued: Issued| issued.key + &issued.cert;
    let mut wanted = Vec::new();

    // A change of trust reissues it too, so that the time of issue tells a starting pod whether its files are stale.
    let secret_name = layout::node_secret(name);
    let is_whole = |data: &Data| data.get(names::CA_CRT) == Some(&trust) && data.contains_key(ISSUED_FILE);
    let mut data = match keep(&secret_name, NODE_FILE, &node).filter(is_whole) {
        Some(data) => data,
        None => {
            entries([(NODE_FILE, joined(ca.issue(&node, now, lifetime)?)), (ISSUED_FILE, now.as_second().to_string())])
        }
    };
    data.insert(names::CA_CRT.into(), trust.clone());
    wanted.push((secret_name, data));

    let (secret_name, operator) = (names::operator_secret(name), Subject::client("_operator"));
    let mut data = match keep(&secret_name, names::TLS_CRT, &operator).filter(|data| data.contains_key(names::TLS_KEY))
    {
        Some(data) => data,
        None => ca
            .issue(&operator, now, lifetime)
            .map(|it| entries([(names::TLS_CRT, it.cert), (names::TLS_KEY, it.key)]))?,
    };
    data.insert(names::CA_CRT.into(), trust.clone());
    wanted.push((secret_name, data));

    let secret_name = layout::listeners_secret(name);
    let clients =
        clients_ca.map(|ca| ca.trust_bundle().as_bytes()).or(children.secret_entry(&secret_name, CLIENTS_CA_FILE));
    if let Some(clients) = clients {
        let mut data = match keep(&secret_name, LISTENER_FILE, &listener) {
            Some(data) => data,
            None => entries([(LISTENER_FILE, joined(ca.issue(&listener, now, lifetime)?))]),
        };
        data.insert(CLIENTS_CA_FILE.into(), ByteString(clients.into()));
        wanted.push((secret_name, data));
    }

    let unchanged = wanted.iter().all(|(name, data)| children.secret_data(name) == Some(data));
    plan.writes.extend(wanted.into_iter().map(|(name, data)| secret(world, render::owned(&world.cluster, name), data)));
    let metadata = render::owned(&world.cluster, names::ca_config_map(name));
    let published = [(names::CA_CRT.into(), ca.trust_bundle().into())].into();
    plan.writes.push(Write::ConfigMap(ConfigMap { metadata, data: Some(published), ..ConfigMap::default() }.into()));
    Ok(unchanged)
}

/// The subjects of the internal ports and of the clients' listener. The wildcard lets nodes be added with no new
/// certificate. The listener's is no client certificate, or it would open the internal ports.
fn subjects(world: &World) -> (Subject, Subject) {
    let (name, namespace, domain) = (&world.key.name, &world.key.namespace, &world.platform.cluster_domain);
    let qualified = |host: &str| [format!("{host}.{namespace}.svc"), format!("{host}.{namespace}.svc.{domain}")];
    let pods = qualified(&format!("*.{}", names::nodes_service(name)));
    let bootstrap = names::bootstrap_service(name);
    let public = [&pods[..], &qualified(&bootstrap), &[format!("{bootstrap}.{namespace}"), bootstrap.clone()]].concat();
    (
        Subject { common_name: "_node".into(), dns_names: pods.into(), usage: Usage::Both },
        Subject { common_name: bootstrap, dns_names: public, usage: Usage::Server },
    )
}

/// Keys are written only over the very version that they were planned against.
fn secret(world: &World, mut metadata: ObjectMeta, data: Data) -> Write {
    let seen = metadata.name.as_ref().and_then(|name| world.children.secrets.get(name)?.resource_version());
    metadata.resource_version = seen.or(Some(ABSENT.into()));
    Write::Secret(Secret { metadata, data: Some(data), ..Secret::default() }.into())
}

fn entries<const N: usize>(entries: [(&str, String); N]) -> Data {
    entries.into_iter().map(|(key, text)| (key.into(), ByteString(text.into()))).collect()
}

fn credentials(world: &World) -> Option<Credentials> {
    let entry = |key| world.children.secret_entry(&layout::node_secret(&world.key.name), key);
    let (certificate, trust) = (Certificate::parse(entry(NODE_FILE)?)?, entry(names::CA_CRT)?);
    Some(Credentials {
        validity: certificate.validity,
        issuer: certificate.issuer_key_id,
        trusted: Certificate::parse_all(trust).into_iter().map(|ca| ca.key_id).collect(),
        digest: digest([trust, certificate.subject?.dns_names.join(",").as_bytes()].concat()),
    })
}

/// The listeners of a broker's pod that have TLS, and what a handshake shows once each has loaded the listeners' Secret.
pub fn wanted_on_listeners(world: &World, id: NodeId) -> Vec<(&Listener, Served)> {
    let entry = |key| world.children.secret_entry(&layout::listeners_secret(&world.key.name), key);
    let Some(certificate) = entry(LISTENER_FILE).and_then(Certificate::parse) else { return Vec::new() };
    let authorities = Certificate::parse_all(entry(CLIENTS_CA_FILE).unwrap_or_default());
    let served = |listener: &Listener| Served {
        certificate: certificate.der.clone(),
        authorities: authorities
            .iter()
            .filter(|_| listener.proof() == Proof::Certificate)
            .map(|ca| ca.name.clone())
            .collect(),
    };
    let listeners = world.children.pods.get(&id).into_iter().flat_map(|pod| &pod.inputs.listeners);
    listeners.filter(|listener| listener.is_encrypted()).map(|listener| (listener, served(listener))).collect()
}

/// The brokers that answer but are not seen to serve the listeners' Secret, and whether they are seen to serve another.
fn stale_listeners<'a>(world: &'a World, nodes: &'a [Node]) -> impl Iterator<Item = (&'a Node<'a>, bool)> {
    nodes.iter().filter_map(|node| {
        let served = &world.kafka.brokers.get(&node.id)?.served;
        let mut stale = wanted_on_listeners(world, node.id);
        stale.retain(|(listener, wanted)| served.get(&listener.name) != Some(wanted));
        (!stale.is_empty()).then(|| (node, stale.iter().any(|(listener, _)| served.contains_key(&listener.name))))
    })
}

/// Gets new files into the running brokers. Asking Kafka to reload before they have arrived succeeds and does nothing,
/// so it is asked until a handshake confirms it.
pub fn reload(world: &World, nodes: &[Node], plan: &mut Plan) {
    let Some(secret) = world.children.secrets.get(&layout::listeners_secret(&world.key.name)) else { return };
    let stale: Vec<_> = stale_listeners(world, nodes).collect();
    for (id, pod) in stale.iter().filter(|(_, is_seen)| *is_seen).filter_map(|(node, _)| Some((node.id, node.pod?))) {
        if pod.object.annotations().get(REFRESH) != secret.metadata.resource_version.as_ref() {
            let patch = json!({ "metadata": { "annotations": { REFRESH: secret.resource_version() } } });
            plan.writes.push(Write::PatchPod(pod.object.clone(), patch));
        }
        plan.steps.push(Step::ReloadListeners(id, render::reload_settings(&pod.inputs.listeners)));
    }
    if !stale.is_empty() {
        let names = listed(stale.iter().map(|(node, _)| &node.name));
        plan.wait(
            Reason::RenewingCertificates,
            format!("waiting for a handshake with {names} to show the current certificates"),
        );
    }
}
