//! The end-to-end tests that every change must pass. The harness's front page says how to run them.

mod admission;
mod chart;
mod clusters;
mod data;
mod examples;
mod ledger;
mod limit;
mod operator;
mod ownership;
mod sweeps;
mod topics;
mod users;
