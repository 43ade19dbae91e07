//! From a typed file's bytes to its text.

pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

/// In bytes. A declaration comes in the head or the preamble.
const TELLING_START: usize = 16 << 10;

/// What LaTeX's inputenc calls the encodings that the web knows by other names.
const INPUTENC: [(&str, &str); 4] =
    [("ansinew", "windows-1252"), ("applemac", "macintosh"), ("latin9", "iso-8859-15"), ("latin10", "iso-8859-16")];

/// The encoding that the start of an HTML, XML or LaTeX file names.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(TELLING_START)]).to_lowercase();
    let named = |rest: &str| {
        let rest = rest.trim_start_matches([' ', '=', ':', '"', '\'', '{']);
        let name = rest.split(|next: char| !next.is_ascii_alphanumeric() && !"-_".contains(next)).next()?;
        let name = INPUTENC.iter().find(|(own, _)| *own == name).map_or(name, |(_, usual)| usual);
        // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
        Encoding::for_label(name.as_bytes()).map(Encoding::output_encoding)
    };
    let of_package = start.lines().find_map(|line| {
        let (options, _) = line.split('%').next()?.split_once("]{inputenc}")?;
        named(options.rsplit(['[', ',']).next()?)
    });
    of_package.or_else(|| ["charset", "coding"].into_iter().find_map(|key| start.split(key).skip(1).find_map(named)))
}

/// The text with plain line ends: in UTF-8, as a byte order mark says, or in the encoding that it declares.
pub fn decoded(bytes: &[u8]) -> Option<String> {
    decoded_as(bytes, None).or_else(|| decoded_as(bytes, Some(declared_encoding(bytes)?)))
}

/// Bytes that are sound UTF-8 are taken as that, since editors change the encoding and leave its declaration.
pub fn decoded_as(bytes: &[u8], declared: Option<&'static Encoding>) -> Option<String> {
    [UTF_8].into_iter().chain(declared).find_map(|encoding| {
        let (text, _, has_errors) = encoding.decode(bytes);
        let plain =
            || if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_string() };
        (!has_errors && !text.contains('\0')).then(plain)
    })
}

#[cfg(test)]
mod tests {
    use super::decoded;

    #[test]
    fn the_declared_encoding_is_used() {
        for declaration in [
            "%\\usepackage[utf8]{inputenc}\n\\usepackage[latin1]{inputenc}",
            "\\usepackage[ansinew]{inputenc}",
            "% !TeX encoding = ISO-8859-1\n",
            "<meta content='text/html; charset=windows-1252'>",
            "<?xml version='1.0' encoding='iso-8859-15'?>",
        ] {
            assert!(decoded(&[declaration.as_bytes(), b"\xe9"].concat()).unwrap().ends_with('é'), "{declaration}");
        }
    }

    #[test]
    fn sound_utf_8_wins_and_nothing_is_guessed() {
        assert!(decoded("<meta charset=latin1>é".as_bytes()).unwrap().ends_with(">é"));
        assert_eq!(decoded(b"caf\xe9"), None);
    }
}
