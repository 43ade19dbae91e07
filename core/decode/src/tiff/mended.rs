//! Shows the TIFF decoder a file without the two things that it lacks: reversed bits and palettes.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

pub struct Mended {
    file: BufReader<File>,
    position: u64,
    /// The bits of these bytes are reversed. They are in order.
    pub reversed: Vec<Range<u64>>,
    /// The place of one byte, and what is read there instead.
    pub replaced: Option<(u64, u8)>,
}

impl Mended {
    pub fn new(file: File) -> Mended {
        Mended { file: BufReader::new(file), position: 0, reversed: Vec::new(), replaced: None }
    }
}

impl Read for Mended {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (start, count) = (self.position, self.file.read(buffer)?);
        let end = start + count as u64;
        let first = self.reversed.partition_point(|range| range.end <= start);
        for range in self.reversed[first..].iter().take_while(|range| range.start < end) {
            let [from, to] = [range.start, range.end].map(|place| (place.clamp(start, end) - start) as usize);
            buffer[from..to].iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        if let Some((place, byte)) = self.replaced.filter(|(place, _)| (start..end).contains(place)) {
            buffer[(place - start) as usize] = byte;
        }
        self.position = end;
        Ok(count)
    }
}

impl Seek for Mended {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(place)?;
        Ok(self.position)
    }
}
