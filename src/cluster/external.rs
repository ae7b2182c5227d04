//! A Kafka that the operator does not run.
