//! A producer of the ledger.

use std::time::{Duration, Instant};

use rdkafka::producer::{BaseProducer, BaseRecord, DeliveryResult, Producer, ProducerContext};

use super::NAME;
use super::book::{Entry, SharedBook};
use super::crew::Shift;
use crate::Client;
use crate::wait::seconds;

/// Light enough to leave a small machine to the brokers.
const INTERVAL: Duration = Duration::from_millis(50);

/// Writes to each partition in turn.
pub fn work(client: &Client, partitions: i32, book: &SharedBook, shift: &Shift) {
    let producer: BaseProducer<SharedBook> = client
        .config()
        .set("enable.idempotence", "true")
        .set("acks", "all")
        .set("reconnect.backoff.max.ms", "500")
        .set("retry.backoff.max.ms", "500")
        .create_with_context(book.clone())
        .expect("creating a producer");
    let id = book.lock().new_producer();
    for partition in (0..partitions).cycle().take_while(|_| !shift.is_over()) {
        let key = book.lock().note_sent(id).to_string();
        if let Err((error, _)) = producer.send(BaseRecord::to(NAME).partition(partition).key(&key).payload(&key)) {
            book.lock().client_errors.push(format!("record {key} was not sent: {error}"));
        }
        let next = Instant::now() + INTERVAL;
        while let Some(left) = next.checked_duration_since(Instant::now()) {
            producer.poll(left);
        }
    }
    if let Err(error) = producer.flush(seconds(45)) {
        book.lock().client_errors.push(format!("records were left unsent: {error}"));
    }
}

impl ProducerContext for SharedBook {
    type DeliveryOpaque = ();

    fn delivery(&self, result: &DeliveryResult<'_>, (): ()) {
        match result {
            Ok(record) => self.lock().note_acknowledged(Entry::of(record).expect("the key is a serial")),
            Err((error, _)) => self.lock().client_errors.push(format!("a record was not delivered: {error}")),
        }
    }
}
