//! Waiting on conditions. A probe returns what it saw as its error, and a failed wait prints that.

use std::thread::sleep;
use std::time::{Duration, Instant};

/// For what the operator does in answer to an edit.
pub const PROMPTLY: Duration = seconds(25);
/// Long enough for one of the operator's 30-second sweeps to start and finish.
pub const SWEEP: Duration = seconds(40);
/// For Kafka nodes to start on a busy machine.
pub const STARTUP: Duration = seconds(120);

/// Most probes start a process, so they slow down to leave the CPU to what they wait for.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(700);

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Repeats `probe` until it succeeds, or returns its last error after `deadline`.
pub fn poll<T>(deadline: Duration, mut probe: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let start = Instant::now();
    let mut pause = FIRST_PAUSE;
    loop {
        match probe() {
            Err(_) if start.elapsed() < deadline => sleep(pause),
            result => return result,
        }
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

/// Fails unless `probe` succeeds within `deadline`.
#[track_caller]
pub fn eventually<T>(what: &str, deadline: Duration, probe: impl FnMut() -> Result<T, String>) -> T {
    match poll(deadline, probe) {
        Ok(value) => value,
        Err(seen) => panic!("waited {deadline:?} until {what}, and last saw: {seen}"),
    }
}

/// Fails as soon as `probe` does, up to and including the end of `period`.
#[track_caller]
pub fn throughout(what: &str, period: Duration, mut probe: impl FnMut() -> Result<(), String>) {
    let start = Instant::now();
    loop {
        let elapsed = start.elapsed();
        if let Err(seen) = probe() {
            panic!("expected for {period:?} that {what}, but after {elapsed:?} saw: {seen}");
        }
        if elapsed >= period {
            return;
        }
        sleep(seconds(1));
    }
}
