//! Lines are set in one upright face, as a word processor sets them, and read again.

mod expressions;
mod ledger;
mod regions;
mod typewriter;
