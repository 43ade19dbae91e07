//! The ONNX files that `mathlift_ink::Reader::load` takes. They are under CC BY-NC-SA 3.0: see this crate's README.

pub static READER: &[u8] = include_bytes!("../models/reader.onnx");
pub static PRIOR: &[u8] = include_bytes!("../models/prior.onnx");
