//! A member of the ledger's consumer group.

use rdkafka::consumer::{BaseConsumer, Consumer};

use super::NAME;
use super::book::{Entry, SharedBook};
use super::crew::Shift;
use crate::Client;
use crate::client::POLL;

pub fn work(client: &Client, book: &SharedBook, shift: &Shift) {
    let consumer: BaseConsumer<SharedBook> = client
        .config()
        .set("group.id", NAME)
        .set("auto.offset.reset", "earliest")
        .set("auto.commit.interval.ms", "1000")
        .set("heartbeat.interval.ms", "500")
        .set("session.timeout.ms", "20000")
        .set("reconnect.backoff.max.ms", "500")
        .create_with_context(book.clone())
        .expect("creating a consumer");
    consumer.subscribe(&[NAME]).expect("subscribing");
    while !shift.is_over() {
        // Errors reach the book through the context.
        if let Some(entry) = consumer.poll(POLL).and_then(|record| Entry::of(&record.ok()?)) {
            book.lock().note_read(entry);
        }
    }
}
