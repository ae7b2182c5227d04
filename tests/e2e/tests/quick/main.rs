//! The end-to-end tests that every change must pass. The harness's front page says how to run them.

mod ledger;
