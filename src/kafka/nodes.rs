//! Calls about the nodes: the quorum, features and log directories.
