//! Compares what the clients were told with what the topic holds.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::{Duration, Instant};

use super::book::{Book, Entry, Place, Serial};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It was acknowledged, and is no longer where the broker said.
    Lost { serial: Serial, partition: i32 },
    /// It is, or was, at two offsets.
    Doubled { serial: Serial },
    /// It lies behind a record that its producer sent later.
    Reordered { serial: Serial },
    /// It was acknowledged and is there, but the group never got it.
    Unread { serial: Serial },
    /// A partition with slack had too few replicas in sync to take writes.
    BelowMinIsr { partition: i32, isr: Vec<i32>, min_isr: usize },
}

#[must_use]
#[derive(Debug)]
pub struct Report {
    pub faults: Vec<Fault>,
    pub acknowledged: usize,
    /// Records that a producer gave up on. They may or may not be in the topic.
    pub unacknowledged: usize,
    /// The longest that a record waited for its acknowledgement.
    pub longest_stall: Duration,
    /// The longest from sending a record until the group had it.
    pub longest_delay: Duration,
    /// Records that the group got again: a few after a rebalance, and all if it lost its offsets.
    pub reread: usize,
    /// Partitions that were seen with no leader.
    pub leaderless: BTreeSet<i32>,
    /// All that librdkafka complained of, which includes each connection that a broker closed.
    pub client_errors: Vec<String>,
}

impl Report {
    /// Fails unless every record was acknowledged and there is no fault.
    #[track_caller]
    pub fn assert_intact(&self) -> &Self {
        assert!(self.faults.is_empty() && self.acknowledged > 0 && self.unacknowledged == 0, "{self}");
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { acknowledged, unacknowledged, reread, longest_stall, longest_delay, .. } = self;
        writeln!(out, "ledger: {acknowledged} records acknowledged, {unacknowledged} not, {reread} read again")?;
        writeln!(out, "  longest stall {longest_stall:.1?}, longest delay {longest_delay:.1?}")?;
        writeln!(out, "  partitions seen with no leader: {:?}", self.leaderless)?;
        writeln!(out, "  {} faults: {:?}", self.faults.len(), Vec::from_iter(self.faults.iter().take(10)))?;
        write!(out, "  {} client errors, the last: {:?}", self.client_errors.len(), self.client_errors.last())
    }
}

/// `log` is the whole topic, each partition in the order of its offsets.
pub fn audit(book: &Book, log: &[Entry]) -> Report {
    let acknowledged = book.sent.iter().filter(|sent| sent.acknowledged.is_some()).count();
    let longest_until = |event: &dyn Fn(Serial) -> Option<(Place, Instant)>| {
        let measured = book.sent.iter().enumerate().skip(book.first_measured);
        measured.filter_map(|(serial, sent)| Some(event(serial)?.1 - sent.at)).max().unwrap_or_default()
    };
    Report {
        faults: [missing(book, log), misplaced(book, log), book.faults.clone()].concat(),
        acknowledged,
        unacknowledged: book.sent.len() - acknowledged,
        longest_stall: longest_until(&|serial| book.sent[serial].acknowledged),
        longest_delay: longest_until(&|serial| book.read.get(&serial).copied()),
        reread: book.reread,
        leaderless: book.leaderless.clone(),
        client_errors: book.client_errors.clone(),
    }
}

fn missing(book: &Book, log: &[Entry]) -> Vec<Fault> {
    let held = BTreeMap::from_iter(log.iter().map(|entry| (entry.place, entry.serial)));
    let serials = BTreeSet::from_iter(held.values());
    let acknowledged = book.sent.iter().enumerate().filter_map(|(serial, sent)| Some((serial, sent.acknowledged?.0)));
    let fault = |(serial, place): (Serial, Place)| {
        // A broker that recognises a retry may acknowledge it with no offset.
        let is_there = if place.offset < 0 { serials.contains(&serial) } else { held.get(&place) == Some(&serial) };
        if is_there {
            (!book.read.contains_key(&serial)).then_some(Fault::Unread { serial })
        } else {
            Some(Fault::Lost { serial, partition: place.partition })
        }
    };
    acknowledged.filter_map(fault).collect()
}

fn misplaced(book: &Book, log: &[Entry]) -> Vec<Fault> {
    let mut seen = BTreeSet::new();
    let mut newest = BTreeMap::new();
    let mut faults = Vec::new();
    for &Entry { serial, place } in log {
        let newest = newest.entry((book.sent[serial].producer, place.partition)).or_insert(serial);
        if !seen.insert(serial) {
            faults.push(Fault::Doubled { serial });
        } else if serial < *newest {
            faults.push(Fault::Reordered { serial });
        }
        *newest = serial.max(*newest);
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One partition that holds these records, from offset 0.
    fn log(serials: &[Serial]) -> Vec<Entry> {
        (0..).zip(serials).map(|(offset, &serial)| Entry { serial, place: Place { partition: 0, offset } }).collect()
    }

    /// One producer sent three records, and each was acknowledged and read where it first is in `log`.
    fn book_of(log: &[Entry]) -> Book {
        let mut book = Book::default();
        for _ in 0..3 {
            let serial = book.note_sent(0);
            let entry = *log.iter().find(|entry| entry.serial == serial).unwrap();
            book.note_acknowledged(entry);
            book.note_read(entry);
        }
        book
    }

    #[test]
    fn a_faithful_log_has_no_fault() {
        let log = log(&[0, 1, 2]);
        audit(&book_of(&log), &log).assert_intact();
    }

    #[test]
    fn a_truncated_log_has_lost_records() {
        let book = book_of(&log(&[0, 1, 2]));
        assert_eq!(audit(&book, &log(&[0, 1])).faults, [Fault::Lost { serial: 2, partition: 0 }]);
    }

    #[test]
    fn a_record_at_two_offsets_is_doubled() {
        let log = log(&[0, 1, 1, 2]);
        assert_eq!(audit(&book_of(&log), &log).faults, [Fault::Doubled { serial: 1 }]);
    }

    #[test]
    fn a_record_behind_a_later_one_is_reordered() {
        let log = log(&[0, 2, 1]);
        assert_eq!(audit(&book_of(&log), &log).faults, [Fault::Reordered { serial: 1 }]);
    }

    #[test]
    fn a_record_that_the_group_skipped_is_unread() {
        let log = log(&[0, 1, 2]);
        let mut book = book_of(&log);
        book.read.remove(&1);
        assert_eq!(audit(&book, &log).faults, [Fault::Unread { serial: 1 }]);
    }
}
