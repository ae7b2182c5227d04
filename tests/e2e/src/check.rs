//! Small checks, for probes and for messages.

use std::fmt::Debug;

pub fn same<A: PartialEq<E> + Debug, E: Debug>(actual: A, expected: E) -> Result<(), String> {
    if actual == expected { Ok(()) } else { Err(format!("{actual:?}, not {expected:?}")) }
}

pub fn ensure(holds: bool, seen: impl Debug) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{seen:?}")) }
}

pub fn mentions(text: &str, phrases: &[&str]) -> Result<(), String> {
    match phrases.iter().find(|phrase| !text.contains(**phrase)) {
        Some(missing) => Err(format!("no mention of {missing:?} in: {text}")),
        None => Ok(()),
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, phrases: &[&str]) {
    if let Err(fault) = mentions(text, phrases) {
        panic!("{fault}");
    }
}
