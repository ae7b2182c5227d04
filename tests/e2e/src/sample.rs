//! A little data, to show later that it survived.

use serde_json::{Value, json};

use crate::{Client, Cluster, Object, manifest};

const RECORDS: [&str; 4] = ["Bb5", "Nc6", "Nf3", "e4"];

/// A topic that holds records, and a user of the same name who may read them.
pub struct Sample {
    pub topic: Object,
    pub user: Object,
    /// Keeps the certificate that the user had at first.
    pub client: Client,
    manifests: Value,
    topic_id: String,
}

impl Sample {
    /// `spec` is the topic's.
    #[track_caller]
    pub fn write(cluster: &Cluster, name: &str, spec: Value) -> Self {
        let spec = manifest::merged(json!({"partitions": 3, "access": manifest::full_access(name)}), spec);
        // The tool that prints a topic's id reads its config too.
        let rule = json!({"resource": {"type": "topic", "name": name}, "operations": ["DescribeConfigs"]});
        let user = manifest::user(name, json!({"authorization": {"acls": [rule]}}));
        let manifests = manifest::list([manifest::topic(name, spec), user]);
        cluster.namespace.applying(&manifests).ok();
        let topic = cluster.namespace.object("kafkatopic", name);
        let topic_id = topic.await_ready().text("/status/topicId");
        let client = cluster.client(name);
        assert_eq!(client.produce(name, &RECORDS), Ok(()));
        Self { topic, user: cluster.namespace.object("kafkauser", name), client, manifests, topic_id }
    }

    /// Applies the topic and the user as they first were.
    #[track_caller]
    pub fn apply_again(&self, cluster: &Cluster) {
        cluster.namespace.applying(&self.manifests).ok();
    }

    #[track_caller]
    pub fn await_ready(&self) {
        self.topic.await_ready();
        self.user.await_ready();
    }

    /// Fails unless the topic has its id, and the user's first certificate reads every record.
    #[track_caller]
    pub fn assert_intact(&self) {
        self.assert_intact_for(&self.client);
    }

    /// The same through another client, for when the user has lost its access.
    #[track_caller]
    pub fn assert_intact_for(&self, client: &Client) {
        let name = self.topic.name();
        assert_eq!(client.consume(name, name).expect("reading the sample"), RECORDS);
        assert_eq!(client.java().topic_id(name), self.topic_id);
    }
}
