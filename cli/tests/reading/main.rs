//! Reading scans and PDFs, and the command line around it, through the real program.

mod bad_input;
mod digital;
mod outputs;
mod overwriting;
mod round_trip;
mod scans;
mod support;
