//! Small pages, built here, and what is read from them.

mod fonts;
mod hidden;
mod ledger;
mod paths;
mod pictures;
mod producers;
mod support;
mod tags;
