//! The files that a node reads: Kafka's properties, and the ConfigMap with the start script.

use std::fmt::Write;

use k8s_openapi::api::core::v1::ConfigMap;

use super::{Desired, owned, text_map};
use crate::api::cluster::settings::Values;
use crate::api::listener::{Listener, Proof};
use crate::api::{KafkaCluster, Key, names};
use crate::cluster::inputs::Inputs;
use crate::cluster::layout::{self, CONTROLLER_LISTENER, Group, INTERNAL_LISTENER, Layout};
use crate::cluster::world::Children;
use crate::model::NodeId;

/// Where the ConfigMap, the Secrets and the pod's annotations are mounted together. start.sh has these paths too.
pub(super) const FILES: &str = "/etc/ottla";
pub(super) const RUN: &str = "/var/run/ottla";
pub(super) const DATA: &str = "/var/lib/kafka/data";

/// The keys of the nodes' Secret, beside `ca.crt`: a key with its certificate, and when that was issued.
pub const NODE_FILE: &str = "node.pem";
pub const ISSUED_FILE: &str = "issued";
/// The keys of the listeners' Secret.
pub const LISTENER_FILE: &str = "tls.pem";
pub const CLIENTS_CA_FILE: &str = "clients-ca.crt";

/// A pod's address changes at every restart, and Java would remember a failed lookup for ten seconds.
const JAVA_SECURITY: &str = "networkaddress.cache.ttl=1\nnetworkaddress.cache.negative.ttl=0\n";

/// `founder` is the node that must wait for a permit before it formats its disk. Without one, every node joins.
pub fn config_map(
    cluster: &KafkaCluster,
    desired: &Desired,
    children: &Children,
    founder: Option<NodeId>,
) -> ConfigMap {
    let key = Key::of(cluster);
    let founder = founder.map_or_else(|| "none".into(), |id| id.to_string());
    let mut data = text_map([
        ("start.sh", include_str!("start.sh")),
        ("log4j2.properties", include_str!("log4j2.properties")),
        ("java.security", JAVA_SECURITY),
        ("founder", &founder),
    ]);
    for id in desired.layout.nodes() {
        let of_template = children.template(Group::of(id)).map(|template| template.inputs);
        let of_pod = children.pods.get(&id).map(|pod| pod.inputs.clone());
        for inputs in [Some(desired.inputs(Group::of(id))), of_template, of_pod].into_iter().flatten() {
            data.insert(
                format!("node-{id}-{}.properties", inputs.variant()),
                properties(&node_settings(&key, &inputs, id)),
            );
        }
    }
    ConfigMap { metadata: owned(cluster, layout::config_map(&key.name)), data: Some(data), ..ConfigMap::default() }
}

/// Setting these on a broker, even to the values that they have, makes it look at its listeners' files again.
pub fn reload_settings(listeners: &[Listener]) -> Values {
    let location = |it: &Listener| {
        (format!("listener.name.{}.ssl.keystore.location", it.name), format!("{FILES}/{LISTENER_FILE}"))
    };
    listeners.iter().filter(|listener| listener.is_encrypted()).map(location).collect()
}

/// The operator's own settings for every node that starts with `inputs`.
pub(super) fn group_settings(cluster: &Key, layout: Layout, inputs: &Inputs) -> Values {
    let voters =
        layout.possible_controllers().map(|id| layout::address(cluster, id, names::CONTROLLER_PORT).to_string());
    let own = [CONTROLLER_LISTENER, INTERNAL_LISTENER].map(|name| format!("{name}:SSL"));
    let protocols = inputs.listeners.iter().map(|it| format!("{}:{}", it.name.to_uppercase(), it.protocol()));
    let super_users =
        ["User:CN=_node", "User:CN=_operator"].into_iter().chain(inputs.super_users.iter().map(String::as_str));
    let mut settings = text_map([
        // Not the volume's root, where Kafka would take lost+found for a partition.
        ("log.dirs", format!("{DATA}/log").as_str()),
        ("controller.quorum.bootstrap.servers", &voters.collect::<Vec<_>>().join(",")),
        ("controller.listener.names", CONTROLLER_LISTENER),
        ("inter.broker.listener.name", INTERNAL_LISTENER),
        ("listener.security.protocol.map", &own.into_iter().chain(protocols).collect::<Vec<_>>().join(",")),
        ("ssl.client.auth", "required"),
        ("ssl.keystore.type", "PEM"),
        ("ssl.keystore.location", &format!("{RUN}/{NODE_FILE}")),
        ("ssl.truststore.type", "PEM"),
        ("ssl.truststore.location", &format!("{RUN}/{}", names::CA_CRT)),
        ("ssl.allow.dn.changes", "true"),
        ("ssl.allow.san.changes", "true"),
        ("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer"),
        ("super.users", &super_users.collect::<Vec<_>>().join(";")),
    ]);
    settings.extend(reload_settings(&inputs.listeners));
    settings.extend(inputs.listeners.iter().flat_map(listener_settings));
    settings
}

fn listener_settings(listener: &Listener) -> Values {
    let mut settings = Values::new();
    if listener.is_encrypted() {
        settings.extend(text_map([
            ("ssl.truststore.location", format!("{FILES}/{CLIENTS_CA_FILE}").as_str()),
            ("ssl.client.auth", if listener.proof() == Proof::Certificate { "required" } else { "none" }),
        ]));
    }
    if listener.proof() == Proof::Password {
        settings.extend(text_map([
            ("sasl.enabled.mechanisms", "SCRAM-SHA-512"),
            ("scram-sha-512.sasl.jaas.config", "org.apache.kafka.common.security.scram.ScramLoginModule required;"),
        ]));
    }
    settings.into_iter().map(|(key, value)| (format!("listener.name.{}.{key}", listener.name), value)).collect()
}

/// The ports of a node with these roles and these listeners for clients, by their names in lower case.
pub(super) fn ports(controller: bool, broker: bool, listeners: &[Listener]) -> Vec<(String, u16)> {
    let controller = controller.then(|| (CONTROLLER_LISTENER.to_lowercase(), names::CONTROLLER_PORT));
    let internal = broker.then(|| (INTERNAL_LISTENER.to_lowercase(), names::INTERNAL_PORT));
    controller.into_iter().chain(internal).chain(listeners.iter().map(|it| (it.name.clone(), it.port))).collect()
}

fn node_settings(cluster: &Key, inputs: &Inputs, id: NodeId) -> Values {
    let (controller, broker) = (inputs.controllers.contains(&id), Group::of(id) == Group::Brokers);
    let roles: Vec<_> =
        [broker.then_some("broker"), controller.then_some("controller")].into_iter().flatten().collect();
    let listeners = |address: &dyn Fn(u16) -> String| {
        let ports = ports(controller, broker, &inputs.listeners).into_iter();
        ports.map(|(name, port)| format!("{}://{}", name.to_uppercase(), address(port))).collect::<Vec<_>>().join(",")
    };
    text_map([
        ("node.id", id.to_string().as_str()),
        ("process.roles", &roles.join(",")),
        ("listeners", &listeners(&|port| format!(":{port}"))),
        ("advertised.listeners", &listeners(&|port| layout::address(cluster, id, port).to_string())),
    ])
}

/// A Java properties file. Keys have been checked; values are escaped, so that each is read back as it is.
pub(super) fn properties(settings: &Values) -> String {
    let mut file = String::new();
    for (key, value) in settings {
        file.extend([key, "="]);
        for (index, unit) in value.encode_utf16().enumerate() {
            match u8::try_from(unit) {
                Ok(byte) if byte != b'\\' && (byte.is_ascii_graphic() || byte == b' ' && index > 0) => {
                    file.push(byte.into())
                }
                _ => drop(write!(file, "\\u{unit:04x}")),
            }
        }
        file.push('\n');
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_cannot_start_another_line() {
        let settings = text_map([("a", " x y\nsuper.users=User:eve\\"), ("b", "é😀")]);
        assert_eq!(properties(&settings), "a=\\u0020x y\\u000asuper.users=User:eve\\u005c\nb=\\u00e9\\ud83d\\ude00\n");
    }

    #[test]
    fn a_node_listens_for_its_own_roles_only() {
        let of =
            |inputs: &Inputs, id| node_settings(&Key::new("kafka", "main"), inputs, NodeId(id))["listeners"].clone();
        let combined =
            Inputs { controllers: vec![NodeId(2)], listeners: vec![Listener::default()], ..Inputs::default() };
        assert_eq!(of(&combined, 2), "CONTROLLER://:9090,INTERNAL://:9091,TLS://:9093");
        assert_eq!(of(&combined, 3), "INTERNAL://:9091,TLS://:9093");
        assert_eq!(of(&Inputs { controllers: vec![NodeId(9000)], ..Inputs::default() }, 9000), "CONTROLLER://:9090");
    }
}
