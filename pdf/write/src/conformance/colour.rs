//! The output intent, which tells an archive what the pages' device colours mean.

use lopdf::{Object, dictionary};

use super::faults::Fault;
use crate::book::Book;
use crate::objects::{deflated, text};

/// How many channels an ICC profile has, if it is of a kind that PDF/A allows for images.
pub fn profile_channels(profile: &[u8]) -> Option<u8> {
    let (version, class, space) = (profile.get(8)?, profile.get(12..16)?, profile.get(16..20)?);
    match space {
        _ if *version > 4 || !matches!(class, b"mntr" | b"prtr" | b"scnr" | b"spac") => None,
        b"GRAY" => Some(1),
        b"RGB " | b"Lab " => Some(3),
        b"CMYK" => Some(4),
        _ => None,
    }
}

/// Keeps the source's own profile, as viewers draw with it; or else says that the colours are sRGB.
pub fn set_output_intent(book: &mut Book) {
    let own = book.view(&book.catalog).children("OutputIntents").find_map(|intent| {
        let profile = intent.data("DestOutputProfile")?;
        let channels = profile_channels(&profile).filter(|_| matches!(&profile[12..16], b"mntr" | b"prtr"))?;
        Some((intent.entries.clone(), channels))
    });
    let mut intent = match own {
        Some((intent, channels)) => {
            if channels != 3 {
                book.faults.add(Fault::NotArchival("a grey or CMYK output intent, whose use mathlift does not check"));
            }
            intent
        }
        None => {
            let profile = book.pdf.add_object(deflated(dictionary! { "N" => 3 }, super::srgb::profile()));
            dictionary! { "Type" => "OutputIntent", "OutputConditionIdentifier" => text("sRGB"), "DestOutputProfile" => profile }
        }
    };
    intent.set("S", "GTS_PDFA1");
    intent.remove(b"DestOutputProfileRef");
    book.catalog.set("OutputIntents", vec![Object::from(intent)]);
}
