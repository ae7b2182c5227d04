//! The partition limit, and where replicas go. All of it is pure, and all arithmetic is on integers.

pub mod limit;
