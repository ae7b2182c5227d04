//! Where things are, in the checkout and in the sandbox.

use std::path::Path;

/// A variable that `dev/sandbox run` sets.
#[track_caller]
pub fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set. Run the tests with `dev/sandbox run`."))
}

/// The sandbox's state folder.
#[track_caller]
pub fn state() -> String {
    variable("OTTLA_SANDBOX")
}

/// The full path of a file in the checkout.
pub fn checkout(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).display().to_string()
}
