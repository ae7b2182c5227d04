//! The end-to-end tests that take minutes. The harness's front page says how to run them.

mod day_two;
mod listeners;
mod moves;
mod scale;
mod watches;
