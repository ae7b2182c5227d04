//! Threads that work until they are told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// Stops its threads on drop, without waiting for them.
#[derive(Default)]
pub struct Crew {
    shift: Shift,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Clone, Default)]
pub struct Shift(Arc<AtomicBool>);

impl Shift {
    pub fn is_over(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn end(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Crew {
    pub fn spawn(&mut self, work: impl FnOnce(&Shift) + Send + 'static) {
        let shift = self.shift.clone();
        self.threads.push(thread::spawn(move || work(&shift)));
    }

    /// Waits for the threads to finish. New ones can be spawned afterwards.
    #[track_caller]
    pub fn stop(&mut self) {
        std::mem::take(&mut self.shift).end();
        for thread in self.threads.drain(..) {
            thread.join().expect("a thread of the ledger panicked");
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.shift.end();
    }
}
