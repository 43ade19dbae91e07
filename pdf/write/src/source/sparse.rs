//! Loads a PDF without the data of its images, which is later copied from file to file.
//!
//! lopdf wants the whole file as one slice. It is given one in which each image is a hole: zeroed
//! memory that is never written to, and which the operating system therefore never provides.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use lopdf::{Document, LoadOptions, Object, ObjectId};
use memchr::memmem;

use crate::book::Extent;
use crate::result::Result;

/// Starts a hole, and is followed by the hole's offset in the file.
const HOLE: &[u8; 16] = b"\0mathlift hole\0\0";
/// Smaller images would not free a page of memory.
const SMALLEST_HOLE: usize = 8192;
/// How far before the word `stream` its dictionary is looked for.
const LONGEST_DICTIONARY: usize = 4096;

pub fn load(path: &Path) -> Result<(Document, HashMap<ObjectId, Extent>)> {
    let holes = image_data(path)?;
    let options = LoadOptions::with_filter(shrink_hole);
    if let Ok(pdf) = Document::load_mem_with_options(&read_around(path, &holes)?, options) {
        let extent = |object: &Object| {
            let (offset, length) = object.as_stream().ok()?.content.strip_prefix(HOLE)?.split_first_chunk()?;
            let (offset, length) = (u64::from_le_bytes(*offset), u64::from_le_bytes(length.try_into().ok()?));
            Some(Extent { path: path.to_path_buf(), offset, length })
        };
        let extents: HashMap<_, _> =
            pdf.objects.iter().filter_map(|(id, object)| Some((*id, extent(object)?))).collect();
        // A hole that no stream owns may have been cut out of something else.
        if extents.len() == holes.len() && !pdf.was_encrypted() && pdf.page_iter().next().is_some() {
            return Ok((pdf, extents));
        }
    }
    Ok((Document::load(path)?, HashMap::new()))
}

/// Leaves of a hole only its mark, its offset and its length.
fn shrink_hole(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object
        && stream.content.starts_with(HOLE)
        && let Some(start) = stream.content.get(..HOLE.len() + size_of::<u64>())
    {
        stream.content = [start, &(stream.content.len() as u64).to_le_bytes()].concat();
    }
    Some((id, object.clone()))
}

fn image_data(path: &Path) -> io::Result<Vec<Range<usize>>> {
    let mut reader = BufReader::new(File::open(path)?);
    let (mut holes, mut start, mut offset) = (Vec::new(), None, 0);
    let (mut line, mut before) = (Vec::new(), Vec::new());
    let end_of_stream = memmem::Finder::new(b"endstream");
    // The word `stream` always ends a line.
    while reader.read_until(b'\n', &mut line)? > 0 {
        if let Some(at) = end_of_stream.find(&line) {
            // The line end before the word is not data, and has to be there.
            let end = (offset + at).saturating_sub(2);
            holes.extend(start.take().map(|start| start..end).filter(|hole| hole.len() >= SMALLEST_HOLE));
            before.clear();
        }
        offset += line.len();
        if start.is_none() {
            let tail = &line[line.len().saturating_sub(LONGEST_DICTIONARY)..];
            before.extend(tail.iter().filter(|byte| !byte.is_ascii_whitespace()));
            if before.ends_with(b">>stream") {
                let dictionary = &before[memmem::rfind(&before, b"obj<<").unwrap_or(0)..];
                // PDF/A forbids LZW, so such an image is needed in memory, to be compressed again.
                let says = |words: &[u8]| memmem::find(dictionary, words).is_some();
                start = (says(b"/Subtype/Image") && !says(b"/LZW")).then_some(offset);
                before.clear();
            } else if before.len() > 2 * LONGEST_DICTIONARY {
                before.drain(..before.len() - LONGEST_DICTIONARY);
            }
        }
        line.clear();
    }
    Ok(holes)
}

fn read_around(path: &Path, holes: &[Range<usize>]) -> Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = vec![0; usize::try_from(file.metadata()?.len())?];
    let mut done = 0;
    for hole in holes {
        file.read_exact(bytes.get_mut(done..hole.start).ok_or("it changed while it was being read")?)?;
        let mark = [&HOLE[..], &(hole.start as u64).to_le_bytes()].concat();
        bytes[hole.start..].iter_mut().zip(mark).for_each(|(byte, new)| *byte = new);
        done = file.seek(SeekFrom::Start(hole.end as u64))? as usize;
    }
    file.read_exact(bytes.get_mut(done..).unwrap_or_default())?;
    Ok(bytes)
}
