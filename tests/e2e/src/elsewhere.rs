//! A Kafka that the operator does not run: one broker, as a plain process on the sandbox's network.

use std::fs;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::command::{Background, kubectl};
use crate::manifest::{self, CLUSTER};
use crate::wait::{STARTUP, eventually};
use crate::{Admin, Authority, Client, Cluster, Namespace, Scratch, java, sandbox};

/// The password of the super user `admin`, under every SASL mechanism.
pub const ADMIN_PASSWORD: &str = "open-sesame";

const ZOOKEEPER_PORT: u16 = 19181;
const CONTROLLER_PORT: u16 = 19090;

/// The broker's listeners.
#[derive(Clone, Copy, Debug)]
pub enum Door {
    /// Everyone is a super user here, as with `Tls`.
    Plaintext = 19092,
    Tls,
    MutualTls,
    SaslPlaintext,
    SaslTls,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Vintage {
    Newest,
    /// The oldest version that Ottla manages, on ZooKeeper.
    Oldest,
}

/// The ports are fixed, so there is one at a time. It ends on drop.
pub struct Elsewhere {
    pub authority: Authority,
    pub host: String,
    /// The broker comes last.
    processes: Vec<Background>,
    folder: Scratch,
}

impl Elsewhere {
    /// Each call makes a new cluster, with a new id, at the same address.
    #[track_caller]
    pub fn start(vintage: Vintage) -> Self {
        // The tests run beside the API server, so its address is one at which pods can reach them.
        let host = kubectl(&["get", "endpointslice", "kubernetes", "-o", "jsonpath={.endpoints[0].addresses[0]}"]).ok();
        let mut kafka = Self { authority: Authority::create(), host, processes: Vec::new(), folder: Scratch::create() };
        let libs = sandbox::variable(if vintage == Vintage::Newest { "KAFKA_LIBS" } else { "OLDEST_KAFKA_LIBS" });
        let properties = kafka.folder.write("server.properties", &kafka.properties(vintage));

        if vintage == Vintage::Newest {
            let id = java::class(&libs, "kafka.tools.StorageTool").args(&["random-uuid"]).ok();
            java::class(&libs, "kafka.tools.StorageTool")
                .args(&["format", "--standalone", "-c", &properties, &format!("--cluster-id={}", id.trim())])
                .ok();
        } else {
            let data = kafka.folder.path("zookeeper");
            let config = format!(
                "dataDir={data}\nclientPortAddress=127.0.0.1\nclientPort={ZOOKEEPER_PORT}\nadmin.enableServer=false\n"
            );
            let config = kafka.folder.write("zookeeper.properties", &config);
            kafka.run(&libs, "org.apache.zookeeper.server.ZooKeeperServerMain", &config);
        }
        kafka.run(&libs, "kafka.Kafka", &properties);
        eventually("Kafka listens", STARTUP, || {
            let log = || fs::read_to_string(kafka.folder.path("kafka.Kafka.log")).unwrap_or_default();
            TcpStream::connect(kafka.address(Door::Plaintext)).map(drop).map_err(|_| log())
        });
        eventually("Kafka serves", STARTUP, || crate::check::same(kafka.admin().brokers(), [0]));
        kafka
    }

    pub fn address(&self, door: Door) -> String {
        format!("{}:{}", self.host, door as u16)
    }

    pub fn admin(&self) -> Admin {
        Admin::new(Client::plaintext(&self.address(Door::Plaintext)))
    }

    /// Leaves its connections open and answers nothing, until it is dropped.
    #[track_caller]
    pub fn freeze(&self) {
        self.processes.last().expect("the broker runs").signal("STOP");
    }

    /// A KafkaCluster for it. `credentials` are the keys of its Secret, or null for none.
    #[track_caller]
    pub fn declare(&self, namespace: &Namespace, name: &str, door: Door, credentials: Value) -> crate::Object {
        let mut external = json!({"bootstrapServers": self.address(door)});
        if !credentials.is_null() {
            let secret = format!("{name}-admin");
            let label = json!({"metadata": {"labels": {"kafka.ottla.dev/external": "true"}}});
            namespace.apply(&manifest::merged(manifest::secret(&secret, credentials), label));
            external["secretName"] = secret.into();
        }
        namespace.apply(&manifest::external_cluster(name, external))
    }

    /// The KafkaCluster `main` for it, Ready in a new namespace.
    #[track_caller]
    pub fn manage(&self, purpose: &str, door: Door, credentials: Value) -> Cluster {
        let cluster = Cluster::in_namespace(Namespace::create(purpose));
        self.declare(&cluster.namespace, CLUSTER, door, credentials).await_ready();
        cluster
    }

    fn run(&mut self, libs: &str, class: &str, config: &str) {
        let log = self.folder.path(&format!("{class}.log"));
        self.processes.push(java::class(libs, class).args(&[config]).start(&log));
    }

    fn properties(&self, vintage: Vintage) -> String {
        let identity = self.authority.issue("broker", &self.host);
        let keystore = self.folder.write("broker.pem", &(identity.key + &identity.certificate));
        let truststore = self.folder.write("ca.pem", &self.authority.certificate());
        let doors = [Door::Plaintext, Door::Tls, Door::MutualTls, Door::SaslPlaintext, Door::SaslTls];
        let listeners = doors.map(|door| format!("{door:?}://{}", self.address(door)).to_uppercase()).join(",");
        let data = self.folder.path("data");

        let mut text = format!(
            "log.dirs={data}
advertised.listeners={listeners}
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,TLS:SSL,MUTUALTLS:SSL,SASLPLAINTEXT:SASL_PLAINTEXT,SASLTLS:SASL_SSL,CONTROLLER:PLAINTEXT
inter.broker.listener.name=PLAINTEXT
ssl.keystore.type=PEM
ssl.keystore.location={keystore}
ssl.truststore.type=PEM
ssl.truststore.location={truststore}
listener.name.mutualtls.ssl.client.auth=required
sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512
super.users=User:ANONYMOUS;User:admin;User:CN=admin
auto.create.topics.enable=false
num.partitions=2
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
group.initial.rebalance.delay.ms=0
"
        );
        for listener in ["saslplaintext", "sasltls"] {
            let package = "org.apache.kafka.common.security";
            let plain = format!("{package}.plain.PlainLoginModule required user_admin=\"{ADMIN_PASSWORD}\";");
            let scram = format!("{package}.scram.ScramLoginModule required;");
            for (mechanism, module) in [("plain", &plain), ("scram-sha-256", &scram), ("scram-sha-512", &scram)] {
                text += &format!("listener.name.{listener}.{mechanism}.sasl.jaas.config={module}\n");
            }
        }
        text + &match vintage {
            Vintage::Newest => format!(
                "node.id=0
process.roles=broker,controller
listeners={listeners},CONTROLLER://127.0.0.1:{CONTROLLER_PORT}
controller.listener.names=CONTROLLER
controller.quorum.bootstrap.servers=127.0.0.1:{CONTROLLER_PORT}
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
"
            ),
            Vintage::Oldest => format!(
                "broker.id=0
listeners={listeners}
zookeeper.connect=127.0.0.1:{ZOOKEEPER_PORT}
authorizer.class.name=kafka.security.authorizer.AclAuthorizer
"
            ),
        }
    }
}
