//! Writing and deleting a cluster's children.
