//! Calls about the nodes themselves.
//!
//! Their answers depend on who is asked, so they are meant for an [`Admin`](super::Admin) whose target is one node.

mod brokers;
mod handshake;
mod quorum;
mod settings;
