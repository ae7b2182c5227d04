//! A Kafka cluster, with its namespace.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::check::same;
use crate::manifest::{self, CLUSTER};
use crate::wait::{PROMPTLY, STARTUP, eventually};
use crate::{Admin, Client, Namespace, Object, Volume};

const SHARED: &str = "e2e-shared";

/// The KafkaCluster `main`, in a namespace of its own.
pub struct Cluster {
    pub namespace: Namespace,
    pub resource: Object,
}

impl Cluster {
    /// A new cluster that is Ready, and is deleted on drop.
    #[track_caller]
    pub fn start(purpose: &str, spec: Value) -> Self {
        let cluster = Self::in_namespace(Namespace::create(purpose));
        cluster.apply(spec).await_ready();
        cluster
    }

    /// The cheapest cluster, for tests that destroy things.
    #[track_caller]
    pub fn single(purpose: &str) -> Self {
        Self::start(purpose, json!({"brokers": {"replicas": 1}}))
    }

    /// The three brokers that tests take turns with, emptied of the last test's topics and users.
    /// A test that edits its spec or its nodes starts its own instead.
    #[track_caller]
    pub fn shared() -> Self {
        let cluster = Self::in_namespace(Namespace::lasting(SHARED));
        cluster.apply(json!({})).await_ready();
        cluster.empty();
        cluster
    }

    /// For a test whose damage would reach the shared cluster too.
    #[track_caller]
    pub fn discard_shared() {
        Namespace::discard(SHARED);
        Object::global("namespace", SHARED).await_gone();
    }

    /// The cluster in `namespace`, which need not exist yet.
    pub fn in_namespace(namespace: Namespace) -> Self {
        Self { resource: namespace.object("kafkacluster", CLUSTER), namespace }
    }

    /// A manifest with `spec`, and with settings that spare each consumer group some seconds at its start.
    pub fn manifest(spec: Value) -> Value {
        let config = json!({"group.initial.rebalance.delay.ms": 0, "offsets.topic.num.partitions": 3});
        manifest::cluster(CLUSTER, manifest::merged(json!({"config": config}), spec))
    }

    /// Applies the KafkaCluster, and does not wait.
    #[track_caller]
    pub fn apply(&self, spec: Value) -> Object {
        self.namespace.apply(&Self::manifest(spec))
    }

    /// Applies a KafkaTopic, and does not wait.
    #[track_caller]
    pub fn topic(&self, name: &str, spec: Value) -> Object {
        self.namespace.apply(&manifest::topic(name, spec))
    }

    /// Applies a KafkaUser, and does not wait.
    #[track_caller]
    pub fn user(&self, name: &str, spec: Value) -> Object {
        self.namespace.apply(&manifest::user(name, spec))
    }

    /// A client made from the Secret of `user`, once that is Ready.
    #[track_caller]
    pub fn client(&self, user: &str) -> Client {
        Client::of_user(&self.namespace.object("kafkauser", user))
    }

    /// Kafka as a super user sees it, through the internal port.
    #[track_caller]
    pub fn admin(&self) -> Admin {
        let brokers = self.resource.field("/spec/brokers/replicas").as_u64().unwrap_or(3);
        let servers = Vec::from_iter((0..brokers).map(|id| self.internal_address(id))).join(",");
        let secret = self.namespace.object("secret", &format!("{CLUSTER}-operator")).secret_data();
        Admin::new(Client::from_pem(&servers, &secret["ca.crt"], &secret["tls.crt"], &secret["tls.key"]))
    }

    pub fn internal_address(&self, broker: u64) -> String {
        format!("{CLUSTER}-broker-{broker}.{CLUSTER}-nodes.{}.svc:9091", self.namespace.name())
    }

    /// The pod of a node. Dedicated controllers have ids from 9000.
    pub fn pod(&self, node: i32) -> Object {
        self.namespace.object("pod", &pod_name(node))
    }

    pub fn claim(&self, node: i32) -> Object {
        self.namespace.object("pvc", &format!("data-{}", pod_name(node)))
    }

    #[track_caller]
    pub fn volume(&self, node: i32) -> Volume {
        Volume::of(&self.claim(node))
    }

    /// The UID of each pod by name, which changes when the pod is replaced.
    #[track_caller]
    pub fn pod_uids(&self) -> BTreeMap<String, String> {
        let uid = |pod: &Value| pod["metadata"]["uid"].as_str().unwrap_or_default().to_string();
        self.namespace.list("pods").iter().map(|pod| (manifest::name_of(pod).to_string(), uid(pod))).collect()
    }

    #[track_caller]
    pub fn await_no_pods(&self) {
        eventually("the pods are gone", STARTUP, || same(self.pod_uids(), BTreeMap::new()));
    }

    /// Deletes every KafkaTopic, KafkaUser and topic.
    #[track_caller]
    pub fn empty(&self) {
        self.namespace.delete_all("kafkatopics");
        self.namespace.delete_all("kafkausers");
        self.namespace.await_reasons("kafkatopics,kafkausers", &[], PROMPTLY);
        let admin = self.admin();
        eventually("Kafka has no topics", PROMPTLY, || {
            let topics = admin.topic_names();
            admin.delete_topics(&Vec::from_iter(topics.iter().map(String::as_str)));
            same(topics, Vec::<String>::new())
        });
    }

    /// Waits until a dry run of `manifest` is refused, since the webhook admits all until it has listed Kafka's topics.
    #[track_caller]
    pub fn await_refusal(&self, manifest: &Value) -> String {
        eventually("the webhook refuses", PROMPTLY, || {
            let output = self.namespace.trying(manifest).run();
            if output.succeeded { Err(output.text()) } else { Ok(output.text()) }
        })
    }

    /// Waits until the cluster's status counts these partitions.
    #[track_caller]
    pub fn await_partitions_used(&self, used: u64) {
        self.resource.within(PROMPTLY).await_field("/status/partitions/used", used);
    }
}

fn pod_name(node: i32) -> String {
    format!("{CLUSTER}-{}-{node}", if node < 9000 { "broker" } else { "controller" })
}
