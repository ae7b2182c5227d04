//! The state of the nodes: the quorum, features and log directories.
