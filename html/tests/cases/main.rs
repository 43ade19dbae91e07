//! Small cases of reading and writing. The validators are in `cli/tests`.

mod reading;
mod writing;
