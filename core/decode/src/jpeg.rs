//! What a JPEG file's markers tell without decoding it.

pub(crate) const START_OF_SCAN: u8 = 0xda;
pub(crate) const END_OF_IMAGE: u8 = 0xd9;
/// A thumbnail, which has an end marker of its own, lies within so many bytes of the start.
const PAST_THUMBNAIL: usize = 1 << 17;

/// The markers of the header, each with its data.
pub fn segments(bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = bytes.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.windows(2).position(|pair| pair[0] == 0xff && pair[1] != 0xff)?;
        let (&[_, marker, high, low], after) = rest[start..].split_first_chunk()?;
        let (data, after) = after.split_at_checked(usize::from(u16::from_be_bytes([high, low])).checked_sub(2)?)?;
        rest = after;
        (marker != START_OF_SCAN).then_some((marker, data))
    })
}

/// Phones append films and depth maps, so a whole image may end long before its file.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    let last = |marker: u8| bytes.windows(2).rposition(|window| window == [0xff, marker]);
    last(END_OF_IMAGE) > last(START_OF_SCAN) || last(END_OF_IMAGE) >= Some(PAST_THUMBNAIL)
}

pub(crate) fn dpi(bytes: &[u8]) -> Option<f32> {
    let [b'J', b'F', b'I', b'F', 0, _, _, unit, high, low] = *bytes.get(6..16)? else { return None };
    let density = f32::from(u16::from_be_bytes([high, low]));
    [(1, density), (2, density * 2.54)].into_iter().find(|(known, _)| *known == unit).map(|(_, dpi)| dpi)
}
