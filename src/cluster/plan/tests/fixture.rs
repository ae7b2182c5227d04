//! A cluster for the planner's tests. It is built by carrying out the planner's own writes, and its Kafka says what a
//! test tells it to.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::apps::v1::{StatefulSet, StatefulSetStatus};
use kube::ResourceExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use uuid::Uuid;

use crate::api::{KafkaCluster, Key, Outcome, Reason};
use crate::cluster::layout::{self, Group};
use crate::cluster::plan::{Plan, Step, Write, plan, wanted_on_listeners};
use crate::cluster::pod::NodePod;
use crate::cluster::world::{BrokerReport, Platform, View, World};
use crate::model::config::{Setting, Source};
use crate::model::nodes::{Features, METADATA_VERSION, Quorum, Replica};
use crate::model::{Address, Broker, Metadata, NodeId, Partition, Topic, TopicId};

const DYNAMIC: [(&str, &str); 4] = [
    ("min.insync.replicas", "1"),
    ("log.retention.ms", "604800000"),
    ("num.io.threads", "8"),
    ("message.max.bytes", "1048588"),
];

/// A JSON merge patch.
fn merge(base: &mut Value, patch: &Value) {
    let Some(fields) = patch.as_object() else { return base.clone_from(patch) };
    if !base.is_object() {
        *base = json!({});
    }
    for (key, value) in fields {
        match value {
            Value::Null => drop(base.as_object_mut().unwrap().remove(key)),
            _ => merge(&mut base[key], value),
        }
    }
}

pub fn patched<T: Serialize + DeserializeOwned>(object: &T, patch: &Value) -> T {
    let mut value = json!(object);
    merge(&mut value, patch);
    from_value(value).unwrap()
}

pub fn replica(id: i32, disk: u128, now: Timestamp) -> Replica {
    let time = now.as_millisecond();
    Replica { id: NodeId(id), directory: Uuid::from_u128(disk), last_fetch: time, last_caught_up: time }
}

pub fn override_of(value: &str, source: Source) -> Setting {
    Setting { source, ..Setting::written(value.into()) }
}

impl World {
    /// A KafkaCluster that has just been created.
    pub fn unborn(spec: Value) -> Self {
        let least = json!({
            "metadata": {"name": "main", "namespace": "kafka", "uid": "cluster"},
            "spec": {"brokers": {"storage": {"size": "1Gi"}}},
        });
        let cluster: KafkaCluster = from_value(patched(&least, &json!({"spec": spec}))).unwrap();
        Self {
            now: Timestamp::from_second(1_800_000_000).unwrap(),
            key: Key::of(&cluster),
            cluster,
            platform: Platform { cluster_domain: "cluster.local".into(), operator_namespace: "ottla".into() },
            unused_id: "AAAAAAAAAAAAAAAAAAAAAA".into(),
            children: Default::default(),
            kafka: Default::default(),
            managed_topics: Default::default(),
        }
    }

    /// A settled cluster whose last voter leads the quorum, with the topic `orders` on brokers 0 to 2.
    pub fn running(spec: Value) -> Self {
        let mut world = Self::unborn(spec);
        let nodes = world.pass().status.brokers.into_iter().flat_map(|count| Group::Brokers.ids(count));
        let controllers = Group::Controllers.ids(world.children.replicas(Group::Controllers).unwrap_or(0));
        nodes.chain(controllers).for_each(|id| world.start(id.0));
        world.answer();
        world.set_topic("orders", &[0, 1, 2], &[0, 1, 2]);
        let plan = world.pass();
        assert_eq!((plan.findings, plan.steps), (vec![], vec![]));
        world
    }

    pub fn edit(&mut self, spec: Value) {
        self.cluster = patched(&self.cluster, &json!({"spec": spec}));
    }

    pub fn annotate(&mut self, name: &str, value: &str) {
        self.cluster.annotations_mut().insert(format!("kafka.ottla.dev/{name}"), value.into());
    }

    /// Lets time go by, with the quorum as it was.
    pub fn wait(&mut self, seconds: i64) {
        self.now += SignedDuration::from_secs(seconds);
        for replica in self.kafka.quorum.iter_mut().flat_map(|it| it.voters.iter_mut().chain(&mut it.observers)) {
            replica.last_fetch += seconds * 1000;
            replica.last_caught_up += seconds * 1000;
        }
    }

    /// Plans and writes, status included, until nothing changes. Steps are for the test to look at.
    pub fn pass(&mut self) -> Plan {
        for _ in 0..12 {
            let (before, plan) = (self.snapshot(), plan(self));
            plan.writes.iter().for_each(|write| self.write(write));
            if self.snapshot() != before {
                continue;
            }
            let is_same = self.cluster.status.replace(plan.status.clone()).as_ref() == Some(&plan.status);
            // Leaders are restored only once, in the pass that moves the claim on.
            if is_same || plan.steps.iter().any(|step| matches!(step, Step::RestoreLeaders(_))) {
                return plan;
            }
        }
        panic!("the planner keeps writing");
    }

    fn snapshot(&self) -> Value {
        let it = &self.children;
        json!([
            it.secrets,
            it.config_maps,
            Vec::from_iter(it.stateful_sets.values()),
            Vec::from_iter(it.claims.values()),
            Vec::from_iter(it.pods.values().map(|pod| &pod.object))
        ])
    }

    fn write(&mut self, write: &Write) {
        let children = &mut self.children;
        let id = |name: String| layout::id_in(&name).unwrap();
        let group =
            |set: &StatefulSet| if set.name_any().ends_with("broker") { Group::Brokers } else { Group::Controllers };
        let observed = |set: StatefulSet| Arc::new(StatefulSet { status: Some(StatefulSetStatus::default()), ..set });
        match write {
            Write::Secret(it) => drop(children.secrets.insert(it.name_any(), it.clone().into())),
            Write::ConfigMap(it) => drop(children.config_maps.insert(it.name_any(), it.clone().into())),
            Write::StatefulSet(it) => drop(children.stateful_sets.insert(group(it), observed(*it.clone()))),
            Write::ReplaceStatefulSet(it, _) => drop(children.stateful_sets.remove(&group(it))),
            Write::PatchStatefulSet(it, patch) => {
                children.stateful_sets.entry(group(it)).and_modify(|set| *set = patched(set, patch));
            }
            Write::PatchPod(it, patch) => self.change_pod(id(it.name_any()).0, patch),
            Write::PatchClaim(it, patch) | Write::GrowClaim { claim: it, patch, .. } => {
                children.claims.entry(id(it.name_any())).and_modify(|claim| *claim = patched(claim, patch));
            }
            Write::Service(_) | Write::NetworkPolicy(_) | Write::DisruptionBudget(_) => {}
        }
    }

    /// Gives a node a new, ready pod from its template, and a claim if it has none.
    pub fn start(&mut self, id: i32) {
        let set = self.children.stateful_sets[&Group::of(NodeId(id))].spec.clone().unwrap();
        let name = |name: String| json!({"metadata": {"name": name, "uid": Uuid::new_v4().to_string()}});
        let claim = patched(&set.volume_claim_templates.unwrap()[0], &name(layout::claim_name(&self.key, NodeId(id))));
        self.children.claims.entry(NodeId(id)).or_insert(claim.into());
        let pod = from_value(patched(&json!(set.template), &name(layout::pod_name(&self.key, NodeId(id))))).unwrap();
        self.children.pods.insert(NodeId(id), NodePod::read(pod));
        self.set_container(
            id,
            json!({"running": {"startedAt": (self.now - SignedDuration::from_secs(100)).to_string()}}),
            true,
        );
    }

    pub fn set_container(&mut self, id: i32, state: Value, ready: bool) {
        let container = json!({"name": "kafka", "image": "image", "state": state});
        let condition = json!({"type": "Ready", "status": if ready { "True" } else { "False" }});
        self.change_pod(id, &json!({"status": {"containerStatuses": [container], "conditions": [condition]}}));
    }

    fn change_pod(&mut self, id: i32, patch: &Value) {
        self.children.pods.entry(NodeId(id)).and_modify(|pod| *pod = NodePod::read(patched(&pod.object, patch)));
    }

    /// Makes Kafka report every pod as healthy, and every controller as a voter.
    pub fn answer(&mut self) {
        let pods = &self.children.pods;
        let (voters, observers): (Vec<_>, _) = pods
            .keys()
            .map(|id| replica(id.0, 1, self.now))
            .partition(|it| pods[&it.id].inputs.controllers.contains(&it.id));
        self.kafka.quorum = Some(Quorum { leader: voters.last().unwrap().id, voters, observers });

        let levels = |level| [(METADATA_VERSION.into(), level)].into();
        for (id, pod) in pods.iter().filter(|(id, _)| Group::of(**id) == Group::Brokers) {
            let fixed =
                pod.inputs.settings.iter().map(|(key, value)| {
                    (key.clone(), Setting { read_only: true, ..override_of(value, Source::Static) })
                });
            let dynamic = DYNAMIC.map(|(key, value)| (key.into(), override_of(value, Source::Default)));
            let served = wanted_on_listeners(self, *id).into_iter().map(|(it, served)| (it.name.clone(), served));
            let report = BrokerReport {
                settings: fixed.chain(dynamic).collect(),
                features: Features { finalized: levels(30), supported: levels(33) },
                disk_used_percent: Some(10),
                served: served.collect(),
            };
            self.kafka.brokers.insert(*id, report);
        }
        let broker = Broker { address: Address::default(), rack: None, fenced: false };
        let brokers = self.kafka.brokers.keys().map(|id| (*id, broker.clone())).collect();
        let topics = self.kafka.metadata().map(|it| it.topics.clone()).unwrap_or_default();
        let min_isr = &pods[&NodeId(0)].inputs.settings["min.insync.replicas"];
        self.kafka.view = Some(View {
            from: NodeId(0),
            metadata: Metadata { cluster_id: self.unused_id.clone(), brokers, topics },
            overrides: [("min.insync.replicas".into(), override_of(min_isr, Source::Cluster))].into(),
            fallbacks: DYNAMIC.map(|(key, value)| (key.into(), value.into())).into(),
            everyone: Default::default(),
        });
    }

    /// A topic of one partition with a min ISR of 2, led by the first replica in sync.
    pub fn set_topic(&mut self, name: &str, replicas: &[i32], isr: &[i32]) {
        let ids = |ids: &[i32]| Vec::from_iter(ids.iter().copied().map(NodeId));
        let partition = Partition { leader: Some(NodeId(isr[0])), isr: ids(isr), ..Partition::new(ids(replicas)) };
        self.view()
            .metadata
            .topics
            .insert(name.into(), Topic { id: TopicId(Uuid::nil()), partitions: vec![partition] });
        self.kafka.min_isr.get_or_insert_default().insert(name.into(), 2);
    }

    pub fn view(&mut self) -> &mut View {
        self.kafka.view.as_mut().unwrap()
    }

    pub fn quorum(&mut self) -> &mut Quorum {
        self.kafka.quorum.as_mut().unwrap()
    }
}

impl Plan {
    pub fn restarts(&self) -> Vec<i32> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Restart { node, .. } = step { Some(node.0) } else { None })
            .collect()
    }

    pub fn allows_eviction(&self) -> bool {
        let budget =
            self.writes.iter().find_map(|it| if let Write::DisruptionBudget(it) = it { Some(it) } else { None });
        json!(budget)["spec"]["maxUnavailable"] == 1
    }

    #[track_caller]
    pub fn assert_finds(&self, reason: Reason, phrase: &str) {
        let is_it = |finding: &Outcome| finding.reason() == reason && finding.message().contains(phrase);
        assert!(self.findings.iter().any(is_it), "no {reason} with {phrase:?} in {:?}", self.findings);
    }
}
