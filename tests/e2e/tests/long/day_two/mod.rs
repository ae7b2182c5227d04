//! Operating a running cluster.
