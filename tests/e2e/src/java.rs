//! Kafka's own command-line tools. Each call costs a JVM, so they serve for what librdkafka cannot see.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::command::Command;
use crate::{Scratch, sandbox};

/// A main class from the jars in the folder `libs`, on a JVM set up to start quickly.
pub(crate) fn class(libs: &str, class: &str) -> Command {
    Command::new("java").args(&["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", &format!("{libs}/*"), class])
}

/// A class of `org.apache.kafka.tools`.
pub(crate) fn tool(name: &str) -> Command {
    class(&sandbox::variable("KAFKA_LIBS"), &format!("org.apache.kafka.tools.{name}"))
}

pub struct JavaTools {
    servers: String,
    properties: String,
    scratch: Scratch,
}

impl JavaTools {
    pub(crate) fn new(servers: &str, properties: &str) -> Self {
        let scratch = Scratch::create();
        Self { servers: servers.into(), properties: scratch.write("client.properties", properties), scratch }
    }

    /// A tool with this client's servers and properties, not yet run. It must not outlive `self`.
    pub fn tool(&self, class: &str, args: &[&str]) -> Command {
        tool(class).args(&["--bootstrap-server", &self.servers, "--command-config", &self.properties]).args(args)
    }

    /// The console producer, not yet run.
    pub fn producing(&self, topic: &str, lines: &[&str]) -> Command {
        self.tool("ConsoleProducer", &["--topic", topic, "--sync"]).input(lines.join("\n") + "\n")
    }

    /// The first `count` values that the console consumer reads, sorted.
    #[track_caller]
    pub fn consume(&self, topic: &str, group: &str, count: usize) -> Vec<String> {
        let output = self
            .tool("consumer.ConsoleConsumer", &["--topic", topic, "--group", group, "--from-beginning"])
            .args(&["--max-messages", &count.to_string(), "--timeout-ms", "30000"])
            .args(&["--command-property", "enable.auto.commit=false"])
            .run();
        let mut lines = Vec::from_iter(output.stdout.lines().map(String::from));
        assert_eq!(lines.len(), count, "the console consumer printed:\n{}", output.text());
        lines.sort();
        lines
    }

    #[track_caller]
    pub fn topic_id(&self, topic: &str) -> String {
        let description = self.tool("TopicCommand", &["--describe", "--topic", topic]).ok();
        let id = description.split_whitespace().skip_while(|word| *word != "TopicId:").nth(1);
        id.unwrap_or_else(|| panic!("no topic id in: {description}")).into()
    }

    /// Every ACL, each like `User:CN=player ALLOW WRITE TOPIC LITERAL chess-moves *`. The last word is the host.
    #[track_caller]
    pub fn acls(&self) -> BTreeSet<String> {
        let mut acls = BTreeSet::new();
        let mut resource = String::new();
        for line in self.tool("AclCommand", &["--list"]).ok().lines() {
            let fields = |keys: &[&str]| Vec::from_iter(keys.iter().map(|key| field(line, key))).join(" ");
            if line.contains("ResourcePattern(") {
                resource = fields(&["resourceType=", "patternType=", "name="]);
            } else if line.contains("(principal=") {
                let right = fields(&["principal=", "permissionType=", "operation="]);
                acls.insert(format!("{right} {resource} {}", field(line, "host=")));
            }
        }
        acls
    }

    /// The ACLs of one principal, in order and without its name.
    #[track_caller]
    pub fn acls_of(&self, principal: &str) -> Vec<String> {
        let start = format!("{principal} ");
        self.acls().iter().filter_map(|acl| acl.strip_prefix(&start)).map(String::from).collect()
    }

    /// Changes the quotas or the credentials of a user, with `--add-config` or `--delete-config`.
    #[track_caller]
    pub fn alter_user(&self, name: &str, change: &str, config: &str) {
        self.tool("ConfigCommand", &["--alter", "--user", name, change, config]).ok();
    }

    /// The quotas and the credentials of a user, as text.
    #[track_caller]
    pub fn describe_user(&self, name: &str) -> String {
        self.tool("ConfigCommand", &["--describe", "--user", name]).ok()
    }

    /// The node ids of the metadata quorum's voters, and its leader's.
    #[track_caller]
    pub fn quorum(&self) -> (Vec<i32>, i32) {
        let status = self.tool("MetadataQuorumCommand", &["describe", "--status"]).ok();
        let line = |key| {
            let text = status.lines().find_map(|line| line.strip_prefix(key));
            text.and_then(|text| serde_json::from_str::<Value>(text).ok())
                .unwrap_or_else(|| panic!("no {key} in: {status}"))
        };
        let id = |value: &Value| value.as_i64().expect("a node id is a number") as i32;
        let voters = line("CurrentVoters:");
        let mut voters = Vec::from_iter(crate::manifest::elements(&voters).iter().map(|voter| id(&voter["id"])));
        voters.sort();
        (voters, id(&line("LeaderId:")))
    }

    /// Starts moving one partition, as an administrator would, throttled to `rate` bytes a second.
    #[track_caller]
    pub fn reassign(&self, topic: &str, partition: i32, replicas: &[i32], rate: u64) {
        let moves =
            json!({"version": 1, "partitions": [{"topic": topic, "partition": partition, "replicas": replicas}]});
        let file = self.scratch.write("moves.json", &moves.to_string());
        self.tool("reassign.ReassignPartitionsCommand", &["--execute", "--additional"])
            .args(&["--reassignment-json-file", &file, "--throttle", &rate.to_string()])
            .ok();
    }

    /// The moves under way, each like `orders-0: replicas: 1,0. adding: 1. removing: 0.`
    #[track_caller]
    pub fn reassignments(&self) -> Vec<String> {
        let listing = self.tool("reassign.ReassignPartitionsCommand", &["--list"]).ok();
        listing.lines().filter(|line| line.contains("replicas:")).map(String::from).collect()
    }
}

/// The value after `key` in text like `(key=value, other=value)`.
fn field<'a>(line: &'a str, key: &str) -> &'a str {
    let (_, rest) = line.split_once(key).unwrap_or_else(|| panic!("no {key} in: {line}"));
    rest.split([',', ')']).next().unwrap_or(rest)
}
