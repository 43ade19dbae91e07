//! Reading scans and PDFs, and the command line around it, through the real program.

mod bad_input;
mod browser;
mod digital;
mod field_reports;
mod hard_pages;
mod no_loss;
mod outputs;
mod overwriting;
mod plugins;
mod round_trip;
mod scans;
mod structure;
mod support;
mod typed;
