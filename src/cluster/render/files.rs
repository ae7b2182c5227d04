//! The files that a node reads: Kafka's properties, and the ConfigMap with the start script.

use std::fmt::Write;

use k8s_openapi::api::core::v1::ConfigMap;

use super::{Desired, owned, text_map};
use crate::api::cluster::settings::Values;
use crate::api::{KafkaCluster, Key, names};
use crate::cluster::layout::{self, CONTROLLER_LISTENER, Group, INTERNAL_LISTENER, Layout, TLS_LISTENER};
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
pub fn config_map(cluster: &KafkaCluster, desired: &Desired, founder: Option<NodeId>) -> ConfigMap {
    let key = Key::of(cluster);
    let founder = founder.map_or_else(|| "none".into(), |id| id.to_string());
    let mut data = text_map([
        ("start.sh", include_str!("start.sh")),
        ("log4j2.properties", include_str!("log4j2.properties")),
        ("java.security", JAVA_SECURITY),
        ("founder", &founder),
    ]);
    let of_node = |id| (format!("node-{id}.properties"), properties(&node_settings(&key, desired.layout, id)));
    data.extend(desired.layout.nodes().map(of_node));
    ConfigMap { metadata: owned(cluster, layout::config_map(&key.name)), data: Some(data), ..ConfigMap::default() }
}

/// Setting this on a broker, even to the value that it has, makes it look at its listeners' files again.
pub fn reload_setting() -> (String, String) {
    ("listener.name.tls.ssl.keystore.location".into(), format!("{FILES}/{LISTENER_FILE}"))
}

/// The operator's own settings for every node of `group`.
pub(super) fn group_settings(cluster: &Key, layout: Layout, group: Group) -> Values {
    let voters =
        layout.possible_controllers().map(|id| layout::address(cluster, id, names::CONTROLLER_PORT).to_string());
    let protocols = [CONTROLLER_LISTENER, INTERNAL_LISTENER, TLS_LISTENER].map(|name| format!("{name}:SSL"));
    let mut settings = text_map([
        // Not the volume's root, where Kafka would take lost+found for a partition.
        ("log.dirs", format!("{DATA}/log").as_str()),
        ("controller.quorum.bootstrap.servers", &voters.collect::<Vec<_>>().join(",")),
        ("controller.listener.names", CONTROLLER_LISTENER),
        ("inter.broker.listener.name", INTERNAL_LISTENER),
        ("listener.security.protocol.map", &protocols.join(",")),
        ("ssl.client.auth", "required"),
        ("ssl.keystore.type", "PEM"),
        ("ssl.keystore.location", &format!("{RUN}/{NODE_FILE}")),
        ("ssl.truststore.type", "PEM"),
        ("ssl.truststore.location", &format!("{RUN}/{}", names::CA_CRT)),
        ("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer"),
        ("super.users", "User:CN=_node;User:CN=_operator"),
    ]);
    if group == Group::Brokers {
        settings.extend([reload_setting()]);
        settings.extend(text_map([
            ("listener.name.tls.ssl.truststore.location", format!("{FILES}/{CLIENTS_CA_FILE}").as_str()),
            ("ssl.allow.dn.changes", "true"),
            ("ssl.allow.san.changes", "true"),
        ]));
    }
    settings
}

/// The listeners of a node with these roles, and their ports.
pub(super) fn listeners(controller: bool, broker: bool) -> impl Iterator<Item = (&'static str, u16)> + Clone {
    let all = [
        (CONTROLLER_LISTENER, names::CONTROLLER_PORT, controller),
        (INTERNAL_LISTENER, names::INTERNAL_PORT, broker),
        (TLS_LISTENER, names::TLS_PORT, broker),
    ];
    all.into_iter().filter(|(.., has)| *has).map(|(name, port, _)| (name, port))
}

fn node_settings(cluster: &Key, layout: Layout, id: NodeId) -> Values {
    let (controller, broker) = (layout.is_controller(id), Group::of(id) == Group::Brokers);
    let roles: Vec<_> =
        [broker.then_some("broker"), controller.then_some("controller")].into_iter().flatten().collect();
    let listeners = listeners(controller, broker);
    let bound: Vec<_> = listeners.clone().map(|(name, port)| format!("{name}://:{port}")).collect();
    let advertised: Vec<_> =
        listeners.map(|(name, port)| format!("{name}://{}", layout::address(cluster, id, port))).collect();
    text_map([
        ("node.id", id.to_string().as_str()),
        ("process.roles", &roles.join(",")),
        ("listeners", &bound.join(",")),
        ("advertised.listeners", &advertised.join(",")),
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
        let of = |layout, id| node_settings(&Key::new("kafka", "main"), layout, NodeId(id))["listeners"].clone();
        let combined = Layout { brokers: 4, dedicated_controllers: 0 };
        assert_eq!(of(combined, 2), "CONTROLLER://:9090,INTERNAL://:9091,TLS://:9093");
        assert_eq!(of(combined, 3), "INTERNAL://:9091,TLS://:9093");
        assert_eq!(of(Layout { brokers: 1, dedicated_controllers: 1 }, 9000), "CONTROLLER://:9090");
    }
}
