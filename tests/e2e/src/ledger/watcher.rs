//! Follows the leaders and the in-sync replicas of the ledger's topic.

use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::Duration;

use rdkafka::admin::ResourceSpecifier;

use super::book::SharedBook;
use super::crew::Shift;
use super::{Fault, NAME};
use crate::{Admin, Partition};

const INTERVAL: Duration = Duration::from_millis(250);

/// A partition falls when it had slack and enough replicas in sync, and then has too few. One that is only gaining its
/// first followers has not fallen.
pub fn work(admin: &Admin, book: &SharedBook, shift: &Shift) {
    let mut standing = BTreeSet::new();
    while !shift.is_over() {
        // A broker that doesn't answer tells nothing, and the clients' stall shows it.
        if let Some((partitions, min_isr)) = look(admin) {
            for (partition, Partition { leader, replicas, isr }) in (0..).zip(partitions) {
                if leader < 0 {
                    book.lock().leaderless.insert(partition);
                }
                if replicas.len() <= min_isr {
                    standing.remove(&partition);
                } else if isr.len() >= min_isr {
                    standing.insert(partition);
                } else if standing.remove(&partition) {
                    book.lock().faults.push(Fault::BelowMinIsr { partition, isr, min_isr });
                }
            }
        }
        sleep(INTERVAL);
    }
}

fn look(admin: &Admin) -> Option<(Vec<Partition>, usize)> {
    let config = admin.try_config(ResourceSpecifier::Topic(NAME)).ok()?;
    let min_isr = config.into_iter().find(|entry| entry.name == "min.insync.replicas")?.value?.parse().ok()?;
    Some((admin.try_partitions(NAME).ok()?, min_isr))
}
