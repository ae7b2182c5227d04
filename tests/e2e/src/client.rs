//! A Kafka client: librdkafka here, and the Java tools with the same identity.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use futures::executor::block_on;
use rdkafka::consumer::{BaseConsumer, Consumer, ConsumerContext};
use rdkafka::error::{KafkaError, RDKafkaErrorCode};
use rdkafka::message::OwnedMessage;
use rdkafka::producer::{FutureProducer, FutureRecord};
use rdkafka::{ClientConfig, ClientContext, Message, Offset, TopicPartitionList};

use crate::check::same;
use crate::wait::{PROMPTLY, eventually, seconds};
use crate::{JavaTools, Object};

pub(crate) const POLL: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Client {
    config: ClientConfig,
    java_properties: String,
}

impl Client {
    /// From the Secret that a KafkaUser names, once it is Ready.
    #[track_caller]
    pub fn of_user(user: &Object) -> Self {
        Self::from_secret(&user.sibling("secret", &user.await_ready().text("/status/binding/name")))
    }

    /// Takes a KafkaUser's two properties files as they are.
    #[track_caller]
    pub fn from_secret(secret: &Object) -> Self {
        let data = secret.secret_data();
        let file = |key| data.get(key).unwrap_or_else(|| panic!("{secret} has no {key}, only {:?}", data.keys()));
        Self { config: parse(file("librdkafka.properties")), java_properties: file("client.properties").clone() }
    }

    pub fn plaintext(servers: &str) -> Self {
        let mut config = ClientConfig::new();
        config.set("bootstrap.servers", servers);
        Self { config, java_properties: format!("bootstrap.servers={servers}\n") }
    }

    /// Trusts `ca`, and presents no certificate.
    pub fn anonymous(servers: &str, ca: &str) -> Self {
        let mut client = Self::plaintext(servers).with("security.protocol", "SSL").with("ssl.ca.pem", ca);
        client.java_properties += "security.protocol=SSL\nssl.truststore.type=PEM\n";
        client.java_properties += &java_pem("ssl.truststore.certificates", ca);
        client
    }

    pub fn from_pem(servers: &str, ca: &str, certificate: &str, key: &str) -> Self {
        let mut client = Self::anonymous(servers, ca);
        client.config.set("ssl.certificate.pem", certificate).set("ssl.key.pem", key);
        client.java_properties += "ssl.keystore.type=PEM\n";
        client.java_properties += &java_pem("ssl.keystore.certificate.chain", certificate);
        client.java_properties += &java_pem("ssl.keystore.key", key);
        client
    }

    /// The same client with one more setting for librdkafka.
    pub fn with(&self, key: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.config.set(key, value);
        client
    }

    pub fn config(&self) -> ClientConfig {
        self.config.clone()
    }

    pub fn java(&self) -> JavaTools {
        let servers = self.config.get("bootstrap.servers").expect("the properties name the bootstrap servers");
        JavaTools::new(servers, &self.java_properties)
    }

    /// Sends each text as both key and value, and waits until all are acknowledged.
    pub fn produce(&self, topic: &str, texts: &[&str]) -> Result<(), RDKafkaErrorCode> {
        let mut config = self.config();
        config.set("acks", "all").set("message.timeout.ms", PROMPTLY.as_millis().to_string());
        let producer: FutureProducer = config.create().expect("creating a producer");
        let send = |text| {
            producer.send_result(FutureRecord::to(topic).key(text).payload(text)).map_err(|(error, _)| code(&error))
        };
        for delivery in Vec::from_iter(texts.iter().copied().map(send)) {
            block_on(delivery?).expect("the producer is alive").map_err(|(error, _)| code(&error))?;
        }
        Ok(())
    }

    /// Joins `group` and reads the whole topic. Returns the values, sorted.
    pub fn consume(&self, topic: &str, group: &str) -> Result<Vec<String>, RDKafkaErrorCode> {
        let (consumer, partitions) = self.reader(topic, group)?;
        consumer.subscribe(&[topic]).map_err(|error| code(&error))?;
        let text = |record: &OwnedMessage| String::from_utf8_lossy(record.payload().unwrap_or_default()).into_owned();
        let mut texts = Vec::from_iter(read_to_end(&consumer, partitions)?.iter().map(text));
        texts.sort();
        Ok(texts)
    }

    /// Every record that the topic holds. It needs the right to `group`, but does not join it.
    pub fn records(&self, topic: &str, group: &str) -> Result<Vec<OwnedMessage>, RDKafkaErrorCode> {
        let (consumer, partitions) = self.reader(topic, group)?;
        let mut assignment = TopicPartitionList::new();
        for partition in &partitions {
            assignment.add_partition_offset(topic, *partition, Offset::Beginning).expect("the offset is valid");
        }
        consumer.assign(&assignment).map_err(|error| code(&error))?;
        read_to_end(&consumer, partitions)
    }

    /// Whether a broker answers a new connection of this client. If none does, librdkafka's complaints.
    pub fn connect(&self) -> Result<(), String> {
        let consumer: BaseConsumer<Complaints> =
            self.config.create_with_context(Complaints::default()).expect("creating a consumer");
        if consumer.fetch_metadata(None, seconds(2)).is_ok() {
            return Ok(());
        }
        while consumer.poll(POLL).is_some() {}
        Err(consumer.context().0.lock().expect("no holder panics").join("\n"))
    }

    /// Waits until no broker answers this client, and returns librdkafka's complaints.
    #[track_caller]
    pub fn await_refused(&self) -> String {
        eventually("the client is refused", PROMPTLY, || self.connect().err().ok_or("a broker answered".into()))
    }

    /// Waits until this client may not write to `topic`.
    #[track_caller]
    pub fn await_denied(&self, topic: &str) {
        let denial = Err(RDKafkaErrorCode::TopicAuthorizationFailed);
        eventually(&format!("writing to {topic} is denied"), PROMPTLY, || same(self.produce(topic, &["late"]), denial));
    }

    /// Waits until this client may read `topic`, and returns the values.
    #[track_caller]
    pub fn await_allowed(&self, topic: &str, group: &str) -> Vec<String> {
        eventually(&format!("reading {topic} is allowed"), PROMPTLY, || {
            self.consume(topic, group).map_err(|e| e.to_string())
        })
    }

    fn reader(&self, topic: &str, group: &str) -> Result<(BaseConsumer, BTreeSet<i32>), RDKafkaErrorCode> {
        let consumer: BaseConsumer = self
            .config()
            .set("group.id", group)
            .set("auto.offset.reset", "earliest")
            .set("enable.auto.commit", "false")
            .set("enable.partition.eof", "true")
            .set("fetch.wait.max.ms", "50")
            .create()
            .expect("creating a consumer");
        let metadata = consumer.fetch_metadata(Some(topic), PROMPTLY).map_err(|error| code(&error))?;
        let topic = &metadata.topics()[0];
        if let Some(error) = topic.error() {
            return Err(error.into());
        }
        let partitions = topic.partitions().iter().map(|partition| partition.id()).collect();
        Ok((consumer, partitions))
    }
}

fn read_to_end(consumer: &BaseConsumer, mut unfinished: BTreeSet<i32>) -> Result<Vec<OwnedMessage>, RDKafkaErrorCode> {
    use RDKafkaErrorCode::{GroupAuthorizationFailed, OperationTimedOut, TopicAuthorizationFailed};

    let mut records = Vec::new();
    let mut last_error = OperationTimedOut;
    let start = Instant::now();
    while !unfinished.is_empty() {
        match consumer.poll(POLL) {
            Some(Ok(record)) => records.push(record.detach()),
            Some(Err(KafkaError::PartitionEOF(partition))) => drop(unfinished.remove(&partition)),
            Some(Err(error)) => last_error = code(&error),
            None => {}
        }
        // librdkafka retries everything else by itself.
        if matches!(last_error, TopicAuthorizationFailed | GroupAuthorizationFailed) || start.elapsed() > seconds(60) {
            return Err(last_error);
        }
    }
    Ok(records)
}

fn code(error: &KafkaError) -> RDKafkaErrorCode {
    error.rdkafka_error_code().unwrap_or_else(|| panic!("not an error from Kafka: {error}"))
}

/// Reads properties as kcat does: a `key=value` on each line, with no escapes.
fn parse(properties: &str) -> ClientConfig {
    let mut config = ClientConfig::new();
    for line in properties.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (key, value) = line.split_once('=').expect("each line of librdkafka.properties is key=value");
        config.set(key, value);
    }
    config
}

fn java_pem(key: &str, pem: &str) -> String {
    format!("{key}={}\n", pem.replace('\n', "\\n"))
}

#[derive(Default)]
struct Complaints(Mutex<Vec<String>>);

impl ClientContext for Complaints {
    fn error(&self, _: KafkaError, reason: &str) {
        self.0.lock().expect("no holder panics").push(reason.into());
    }
}

impl ConsumerContext for Complaints {}
