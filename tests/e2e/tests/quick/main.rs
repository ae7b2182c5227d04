//! The end-to-end tests that every change must pass. The harness's front page says how to run them.

mod admission;
mod chart;
mod clusters;
mod data;
mod examples;
mod external;
mod ledger;
mod limit;
mod listeners;
mod operator;
mod ownership;
mod passwords;
mod revocation;
mod sweeps;
mod tenants;
mod topics;
mod users;
