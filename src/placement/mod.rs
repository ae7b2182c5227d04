//! The partition limit, and where replicas go. All of it is pure, and all arithmetic is on integers.

mod assign;
pub mod internal;
pub mod limit;
mod load;
mod refactor;
mod snapshot;
#[cfg(test)]
pub(crate) mod tests;

pub use assign::{NoRoom, assign};
pub use load::Load;
pub use refactor::refactor;
pub use snapshot::{Snapshot, spelling};
