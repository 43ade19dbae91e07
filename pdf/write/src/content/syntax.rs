//! Content streams as operations. lopdf skips inline images in some codings, so they are cut out first.

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Object, Stream};

/// None if anything would be lost. All text is shown with `TJ` in the result.
pub fn operations(mut bytes: &[u8]) -> Option<Vec<Operation>> {
    let mut operations = Vec::new();
    loop {
        let start = find_keyword(bytes, b"BI");
        let before = Content::decode_strict(&bytes[..start.unwrap_or(bytes.len())]).ok()?;
        before.operations.into_iter().for_each(|operation| add_simplified(operation, &mut operations));
        let Some(start) = start else { return Some(operations) };
        let (image, rest) = inline_image(&bytes[start + 2..])?;
        operations.push(Operation::new("BI", vec![image.into()]));
        bytes = rest;
    }
}

fn add_simplified(mut operation: Operation, operations: &mut Vec<Operation>) {
    if !matches!(&*operation.operator, "Tj" | "'" | "\"") {
        return operations.push(operation);
    }
    let shown: Vec<Object> = operation.operands.pop().into_iter().collect();
    if operation.operator != "Tj" {
        let spacings = ["Tw", "Tc"].into_iter().zip(operation.operands);
        operations.extend(spacings.map(|(operator, spacing)| Operation::new(operator, vec![spacing])));
        operations.push(Operation::new("T*", Vec::new()));
    }
    operations.push(Operation::new("TJ", vec![shown.into()]));
}

/// Outside strings, names and comments.
fn find_keyword(bytes: &[u8], keyword: &[u8; 2]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' if depth > 0 => at += 1,
            b'(' => depth += 1,
            b')' if depth > 0 => depth -= 1,
            b'%' if depth == 0 => at += memchr::memchr2(b'\n', b'\r', &bytes[at..])?,
            _ if depth == 0 && byte == keyword[0] && bytes[at..].starts_with(keyword) => {
                let is_end = |byte: &u8| byte.is_ascii_whitespace() || b"\0/>])".contains(byte);
                if bytes[..at].last().is_none_or(|last| *last != b'/' && is_end(last))
                    && bytes.get(at + 2).is_some_and(is_end)
                {
                    return Some(at);
                }
            }
            _ => {}
        }
        at += 1;
    }
    None
}

/// `bytes` starts after `BI`. Returns the image and what follows its `EI`.
fn inline_image(bytes: &[u8]) -> Option<(Stream, &[u8])> {
    let data_start = find_keyword(bytes, b"ID")?;
    let header = Content::decode_strict(&[b"<<", &bytes[..data_start], b">> DP"].concat()).ok()?;
    let entries = header.operations.first()?.operands.first()?.as_dict().ok()?.clone();
    let data = &bytes[data_start + 3..];
    // Nothing gives the length of coded data. It ends at the first `EI` that has operators after it.
    let shortest = shortest_data(&entries);
    let end = memchr::memmem::find_iter(data, b"EI").find(|&at| {
        let after = &data[at + 2..data.len().min(at + 12)];
        let is_parted =
            at == shortest || data[..at].last().is_some_and(|last| last.is_ascii_whitespace() || *last == b'>');
        let is_text = after.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
        at >= shortest && is_parted && after.first().is_none_or(u8::is_ascii_whitespace) && is_text
    })?;
    // A line end is written again before `EI`.
    let kept = data[..end].strip_suffix(b"\n").filter(|_| end > shortest).unwrap_or(&data[..end]);
    Some((Stream::new(entries, kept.to_vec()), &data[end + 2..]))
}

fn shortest_data(entries: &Dictionary) -> usize {
    let entry = |short: &[u8], long: &[u8]| entries.get(short).or(entries.get(long)).ok();
    let number =
        |short, long| entry(short, long).and_then(|number| usize::try_from(number.as_i64().ok()?).ok()).unwrap_or(1);
    let channels = match entry(b"CS", b"ColorSpace").and_then(|space| space.as_name().ok()) {
        _ if entry(b"F", b"Filter").is_some() => return 0,
        Some(b"RGB" | b"DeviceRGB") => 3,
        Some(b"CMYK" | b"DeviceCMYK") => 4,
        _ => 1,
    };
    let bits = number(b"W", b"Width").saturating_mul(number(b"BPC", b"BitsPerComponent")).saturating_mul(channels);
    bits.div_ceil(8).saturating_mul(number(b"H", b"Height"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inline_images_keep_their_data_in_any_coding() {
        let content = b"(a \\) BI ) Tj BI/W 8/H 9/IM true/F/CCF/DP<</K -1>>ID \xfc EI \x80\nEI Q BI /W 4/H 1/BPC 8/CS/G ID  EI EI Q";
        let found = operations(content).unwrap();
        assert_eq!(
            found.iter().map(|operation| &*operation.operator).collect::<Vec<_>>(),
            ["TJ", "BI", "Q", "BI", "Q"]
        );
        let data = |at: usize| &found[at].operands[0].as_stream().unwrap().content;
        assert_eq!(data(1), b"\xfc EI \x80");
        assert_eq!(data(3), b" EI ");
    }
}
