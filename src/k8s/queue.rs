//! What a batching controller has yet to look at.

use std::collections::BTreeSet;

/// A sweep takes this many at a time, so that a user's edit waits behind no more.
const SWEPT_AT_ONCE: usize = 250;

pub struct Queue<T> {
    urgent: BTreeSet<T>,
    swept: BTreeSet<T>,
    failed: BTreeSet<T>,
}

/// Items to reconcile together.
pub struct Batch<T> {
    pub items: BTreeSet<T>,
    /// They are being checked for drift, so nothing that is remembered about them counts.
    pub is_sweep: bool,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { urgent: BTreeSet::new(), swept: BTreeSet::new(), failed: BTreeSet::new() }
    }
}

impl<T: Ord> Queue<T> {
    pub fn push(&mut self, item: T) {
        self.urgent.insert(item);
    }

    /// Queues `item` behind everything urgent.
    pub fn sweep(&mut self, item: T) {
        self.swept.insert(item);
    }

    /// After a restart or an outage, what was settled must not hold up what is new.
    pub fn add(&mut self, item: T, is_settled: bool) {
        if is_settled { self.sweep(item) } else { self.push(item) }
    }

    /// Holds `item` until [`Self::retry`].
    pub fn fail(&mut self, item: T) {
        self.failed.insert(item);
    }

    pub fn retry(&mut self) {
        self.urgent.append(&mut self.failed);
    }

    pub fn has_work(&self) -> bool {
        !(self.urgent.is_empty() && self.swept.is_empty())
    }

    pub fn has_failures(&self) -> bool {
        !self.failed.is_empty()
    }

    /// Everything urgent, or else a slice of the sweep. `sweep_first` keeps steady edits from starving a sweep.
    pub fn take(&mut self, sweep_first: bool) -> Batch<T> {
        let is_sweep = !self.swept.is_empty() && (sweep_first || self.urgent.is_empty());
        let items = match is_sweep {
            true => std::iter::from_fn(|| self.swept.pop_first()).take(SWEPT_AT_ONCE).collect(),
            false => std::mem::take(&mut self.urgent),
        };
        Batch { items, is_sweep }
    }
}
