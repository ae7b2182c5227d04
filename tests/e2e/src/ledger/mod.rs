//! Keeps clients at work through an operation, and then accounts for every record.
//!
//! Idempotent `acks=all` producers write numbered records to one topic, a consumer group reads them, and a watcher
//! follows the topic's in-sync replicas. All three write to one [`Book`](book::Book). Closing the ledger reads the topic
//! again from its start, and compares.

mod audit;
mod book;
mod consumer;
mod crew;
mod producer;
mod watcher;

use serde_json::{Value, json};

pub use self::audit::{Fault, Report};
use self::book::{Entry, SharedBook};
use self::crew::Crew;
use crate::check::ensure;
use crate::wait::{STARTUP, eventually, poll, seconds};
use crate::{Client, Cluster, Object, manifest};

/// The name of the ledger's topic, user and consumer group.
pub const NAME: &str = "ledger";

const PRODUCERS: u32 = 2;
const CONSUMERS: u32 = 2;

pub struct Ledger {
    /// The KafkaTopic, which a test may edit.
    pub topic: Object,
    secret: Object,
    partitions: i32,
    book: SharedBook,
    producers: Crew,
    consumers: Crew,
    watcher: Crew,
}

impl Ledger {
    /// Starts work on a topic of six partitions with the cluster's default replicas.
    #[track_caller]
    pub fn open(cluster: &Cluster) -> Self {
        Self::open_with(cluster, json!({}))
    }

    /// Starts work on a topic with this spec, and returns once records flow through every partition.
    #[track_caller]
    pub fn open_with(cluster: &Cluster, spec: Value) -> Self {
        let user = cluster.user(NAME, json!({}));
        user.await_ready();
        let spec = manifest::merged(json!({"partitions": 6, "access": manifest::full_access(NAME)}), spec);
        let topic = cluster.topic(NAME, spec);
        topic.await_ready();

        let admin = cluster.admin();
        let mut ledger = Self {
            topic,
            secret: cluster.namespace.object("secret", NAME),
            partitions: admin.partitions(NAME).len() as i32,
            book: SharedBook::default(),
            producers: Crew::default(),
            consumers: Crew::default(),
            watcher: Crew::default(),
        };
        let book = ledger.book.clone();
        ledger.watcher.spawn(move |shift| watcher::work(&admin, &book, shift));
        ledger.connect();
        ledger.await_progress();
        ledger.book.lock().start_measuring();
        ledger
    }

    /// Waits until the group has read, from every partition, a record that was sent after this call.
    #[track_caller]
    pub fn await_progress(&self) {
        let first = self.book.lock().sent.len();
        eventually("records flow through every partition", STARTUP, || {
            let book = self.book.lock();
            let moving = book.partitions_read_since(first);
            ensure(moving.len() == self.partitions as usize, (moving, book.client_errors.last()))
        });
    }

    /// Replaces the clients with ones made from the user's Secret as it is now, as an application does on a renewal.
    #[track_caller]
    pub fn reconnect(&mut self) {
        self.producers.stop();
        self.consumers.stop();
        self.connect();
        self.await_progress();
    }

    /// Stops the clients and audits the topic.
    #[track_caller]
    pub fn close(mut self) -> Report {
        self.producers.stop();
        // A group that never catches up is for the audit to report.
        let _ = poll(seconds(45), || ensure(self.book.lock().is_caught_up(), ()));
        self.consumers.stop();
        self.watcher.stop();
        let records = Client::from_secret(&self.secret).records(NAME, NAME).expect("reading the ledger's topic");
        let report = audit::audit(&self.book.lock(), &Vec::from_iter(records.iter().filter_map(Entry::of)));
        eprintln!("{report}");
        report
    }

    #[track_caller]
    fn connect(&mut self) {
        let client = Client::from_secret(&self.secret);
        for _ in 0..PRODUCERS {
            let (client, book, partitions) = (client.clone(), self.book.clone(), self.partitions);
            self.producers.spawn(move |shift| producer::work(&client, partitions, &book, shift));
        }
        for _ in 0..CONSUMERS {
            let (client, book) = (client.clone(), self.book.clone());
            self.consumers.spawn(move |shift| consumer::work(&client, &book, shift));
        }
    }
}
