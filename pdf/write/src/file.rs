//! The output file, written as it comes so that no page image is held for long.
//! lopdf spells the objects; its own `save` would need them all in memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

use lopdf::{Dictionary, Object, ObjectId, StringFormat, dictionary};
use sha2::{Digest, Sha256};

use crate::objects::deflated;

const OBJECTS_PER_BUNDLE: usize = 1000;

enum Position {
    Offset(u64),
    /// Which object stream, counted from 0, and where in it.
    Bundled(usize, usize),
}

/// Small objects that are compressed together, as an object stream.
#[derive(Default)]
struct Bundle {
    count: usize,
    index: String,
    bodies: Vec<u8>,
}

pub struct PdfFile {
    out: BufWriter<File>,
    positions: BTreeMap<u32, Position>,
    open: Bundle,
    closed: Vec<lopdf::Stream>,
    /// Of the objects, for the file's identifier.
    hash: Sha256,
}

impl PdfFile {
    pub fn create(path: &Path, version: &str) -> io::Result<PdfFile> {
        let mut out = BufWriter::new(File::create(path)?);
        // The second line tells file transfers that this is not text.
        write!(out, "%PDF-{version}\n%∑∫\n")?;
        Ok(PdfFile {
            out,
            positions: BTreeMap::new(),
            open: Bundle::default(),
            closed: Vec::new(),
            hash: Sha256::new(),
        })
    }

    pub fn holds(&self, id: ObjectId) -> bool {
        self.positions.contains_key(&id.0)
    }

    pub fn put(&mut self, id: ObjectId, object: &Object) -> io::Result<()> {
        if let Object::Stream(stream) = object {
            self.hash.update(&stream.content);
            return self.put_stream(id, stream.dict.clone(), stream.content.len() as u64, &stream.content[..]);
        }
        self.positions.insert(id.0, Position::Bundled(self.closed.len(), self.open.count));
        self.open.index += &format!("{} {} ", id.0, self.open.bodies.len());
        lopdf::Writer::write_object(&mut self.open.bodies, object)?;
        self.open.bodies.push(b'\n');
        self.open.count += 1;
        if self.open.count == OBJECTS_PER_BUNDLE {
            self.close_bundle();
        }
        Ok(())
    }

    /// Takes the first `length` bytes of `data`.
    pub fn put_stream(
        &mut self,
        id: ObjectId,
        mut entries: Dictionary,
        length: u64,
        data: impl Read,
    ) -> io::Result<()> {
        self.positions.insert(id.0, Position::Offset(self.out.stream_position()?));
        entries.set("Length", length as i64);
        writeln!(self.out, "{} 0 obj", id.0)?;
        lopdf::Writer::write_object(&mut self.out, &entries.into())?;
        self.out.write_all(b"stream\n")?;
        if io::copy(&mut data.take(length), &mut self.out)? < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.out.write_all(b"\nendstream\nendobj\n")
    }

    fn close_bundle(&mut self) {
        let Bundle { count, index, bodies } = std::mem::take(&mut self.open);
        if count > 0 {
            let entries = dictionary! { "Type" => "ObjStm", "N" => count as i64, "First" => index.len() as i64 };
            self.closed.push(deflated(entries, [index.as_bytes(), &bodies].concat()));
        }
    }

    /// `first_free` is an object number above all that are in use.
    pub fn finish(mut self, mut trailer: Dictionary, first_free: u32) -> io::Result<()> {
        self.close_bundle();
        let mut number = first_free;
        for bundle in std::mem::take(&mut self.closed) {
            self.put((number, 0), &bundle.into())?;
            number += 1;
        }
        let start = self.out.stream_position()?;
        self.positions.insert(number, Position::Offset(start));

        // Each row is stored as its difference from the last, which is PNG's "up" filter.
        let (mut table, mut last) = (Vec::new(), [0_u8; 8]);
        for listed in 0..=number {
            let (kind, place, detail) = match self.positions.get(&listed) {
                None => (0, 0, 0xffff),
                Some(&Position::Offset(offset)) => (1, offset, 0),
                Some(&Position::Bundled(bundle, index)) => (2, u64::from(first_free) + bundle as u64, index as u64),
            };
            let row = (kind << 56 | place << 16 | detail).to_be_bytes();
            table.push(2);
            table.extend(row.iter().zip(last).map(|(byte, above)| byte.wrapping_sub(above)));
            last = row;
        }
        let identifier = Object::String(self.hash.clone().finalize()[..16].to_vec(), StringFormat::Hexadecimal);
        trailer.set("ID", vec![identifier.clone(), identifier]);
        trailer.set("Type", "XRef");
        trailer.set("Size", number + 1);
        trailer.set("W", vec![1.into(), 5.into(), 2.into()]);
        trailer.set("Filter", "FlateDecode");
        trailer.set("DecodeParms", dictionary! { "Predictor" => 12, "Columns" => 8 });
        let table = deflated(Dictionary::new(), table);
        if !table.is_compressed() {
            return Err(io::Error::other("the cross-reference table could not be compressed"));
        }
        self.put_stream((number, 0), trailer, table.content.len() as u64, &table.content[..])?;
        write!(self.out, "startxref\n{start}\n%%EOF\n")?;
        self.out.flush()
    }
}
