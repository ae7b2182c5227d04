//! What the clients and the watcher have seen.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use rdkafka::consumer::ConsumerContext;
use rdkafka::error::KafkaError;
use rdkafka::{ClientContext, Message};

use super::Fault;

/// A record's index in [`Book::sent`]. It is also the record's key.
pub type Serial = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub partition: i32,
    pub offset: i64,
}

/// A record as it was found in Kafka.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub serial: Serial,
    pub place: Place,
}

impl Entry {
    /// `None` for a record that is not the ledger's.
    pub fn of(record: &impl Message) -> Option<Self> {
        let serial = str::from_utf8(record.key()?).ok()?.parse().ok()?;
        Some(Self { serial, place: Place { partition: record.partition(), offset: record.offset() } })
    }
}

pub struct Sent {
    /// Order is promised only among the records of one producer.
    pub producer: usize,
    pub at: Instant,
    pub acknowledged: Option<(Place, Instant)>,
}

#[derive(Default)]
pub struct Book {
    pub sent: Vec<Sent>,
    /// Where and when the group first read each record.
    pub read: BTreeMap<Serial, (Place, Instant)>,
    /// Records that the group read once more, from the same place.
    pub reread: usize,
    pub faults: Vec<Fault>,
    pub leaderless: BTreeSet<i32>,
    pub client_errors: Vec<String>,
    /// Stalls before this record are the clients' own start.
    pub first_measured: Serial,
    producers: usize,
}

impl Book {
    pub fn new_producer(&mut self) -> usize {
        self.producers += 1;
        self.producers
    }

    pub fn note_sent(&mut self, producer: usize) -> Serial {
        self.sent.push(Sent { producer, at: Instant::now(), acknowledged: None });
        self.sent.len() - 1
    }

    pub fn note_acknowledged(&mut self, entry: Entry) {
        self.sent[entry.serial].acknowledged = Some((entry.place, Instant::now()));
    }

    pub fn note_read(&mut self, Entry { serial, place }: Entry) {
        match self.read.get(&serial) {
            None => drop(self.read.insert(serial, (place, Instant::now()))),
            Some((first, _)) if *first == place => self.reread += 1,
            Some(_) => self.faults.push(Fault::Doubled { serial }),
        }
    }

    pub fn start_measuring(&mut self) {
        self.first_measured = self.sent.len();
        self.client_errors.clear();
        self.reread = 0;
    }

    pub fn partitions_read_since(&self, first: Serial) -> BTreeSet<i32> {
        self.read.range(first..).map(|(_, (place, _))| place.partition).collect()
    }

    pub fn is_caught_up(&self) -> bool {
        self.sent
            .iter()
            .enumerate()
            .all(|(serial, sent)| sent.acknowledged.is_none() || self.read.contains_key(&serial))
    }
}

/// The book as threads share it. It is also the clients' context, to hear of their errors.
#[derive(Clone, Default)]
pub struct SharedBook(Arc<Mutex<Book>>);

impl SharedBook {
    pub fn lock(&self) -> MutexGuard<'_, Book> {
        self.0.lock().expect("no thread panics while it holds the book")
    }
}

impl ClientContext for SharedBook {
    fn error(&self, _: KafkaError, reason: &str) {
        self.lock().client_errors.push(reason.into());
    }
}

impl ConsumerContext for SharedBook {}
