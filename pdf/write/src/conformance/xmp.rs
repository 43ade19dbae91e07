//! XMP metadata. A source's packet is read and written anew, as few of them pass PDF/A's checks.

use std::collections::BTreeMap;

use quick_xml::escape::escape;

use super::faults::Claims;
use crate::Profile;
use crate::objects::legible;

const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const PDF_UA: &str = "http://www.aiim.org/pdfua/ns/id/";
/// Where Adobe's programs keep the custom keys of the information dictionary.
const CUSTOM: &str = "http://ns.adobe.com/pdfx/1.3/";

/// The schemas that PDF/A knows, and the properties that are kept of each.
const KNOWN: [(&str, &str, &str); 5] = [
    (
        "dc",
        "http://purl.org/dc/elements/1.1/",
        "title creator description subject rights publisher contributor date identifier source coverage format language relation type",
    ),
    ("pdf", "http://ns.adobe.com/pdf/1.3/", "Keywords Producer"),
    ("xmp", "http://ns.adobe.com/xap/1.0/", "CreatorTool CreateDate ModifyDate"),
    ("xmpMM", "http://ns.adobe.com/xap/1.0/mm/", "DocumentID"),
    ("xmpRights", "http://ns.adobe.com/xap/1.0/rights/", "Marked WebStatement UsageTerms Owner"),
];

#[derive(Default)]
pub struct Properties {
    /// By prefixed name.
    known: BTreeMap<String, Vec<String>>,
    /// Plain texts of other schemas, such as a publisher's DOI: by namespace, then by name.
    others: BTreeMap<String, BTreeMap<String, String>>,
}

impl Properties {
    pub fn get(&self, property: &str) -> Option<&Vec<String>> {
        self.known.get(property)
    }

    pub fn first(&self, property: &str) -> Option<String> {
        self.get(property)?.first().cloned()
    }

    /// Values of the wrong type are passed over, and with none the property stays as it was.
    pub fn set(&mut self, property: &str, mut values: Vec<String>) {
        values.retain(|value| match property {
            "xmpRights:Marked" => value == "True" || value == "False",
            _ if property.to_lowercase().ends_with("date") => is_date(value),
            _ => !value.trim().is_empty(),
        });
        if !values.is_empty() {
            self.known.insert(property.to_string(), values);
        }
    }

    pub fn set_custom(&mut self, key: &str, value: String) {
        let name = key.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            self.others.entry(CUSTOM.to_string()).or_default().entry(name).or_insert(value);
        }
    }
}

fn is_date(text: &str) -> bool {
    let shape = text.replace(|character: char| character.is_ascii_digit(), "0");
    let local = ["Z", "+00:00", "-00:00"].iter().find_map(|zone| shape.strip_suffix(zone)).unwrap_or(&shape);
    let local = local
        .split_once('.')
        .filter(|(_, fraction)| fraction.chars().all(|digit| digit == '0'))
        .map_or(local, |parts| parts.0);
    [4, 7, 10, 16, 19].contains(&local.len()) && "0000-00-00T00:00:00".starts_with(local)
}

pub fn read(packet: &str) -> Properties {
    let mut properties = Properties::default();
    let end = packet.rfind('>').map_or(0, |last| last + 1);
    let Ok(parsed) = roxmltree::Document::parse(&packet[packet.find('<').unwrap_or(0).min(end)..end]) else {
        return properties;
    };
    let mut add =
        |namespace: &str, name: &str, values: Vec<String>| match KNOWN.iter().find(|(_, known, _)| *known == namespace)
        {
            Some((prefix, _, kept)) if kept.split(' ').any(|kept| kept == name) => {
                properties.set(&format!("{prefix}:{name}"), values)
            }
            // The rest of these schemas tell of the old file's history and claims.
            _ if ["ns.adobe.com", "aiim.org", "npes.org", "w3.org", "purl.org/dc/elements"]
                .iter()
                .any(|host| namespace.contains(host))
                && namespace != CUSTOM => {}
            _ if values.iter().all(|value| value.is_empty()) => {}
            _ => drop(
                properties.others.entry(namespace.to_string()).or_default().insert(name.to_string(), values.join("; ")),
            ),
        };
    for subject in parsed.descendants().filter(|node| node.has_tag_name((RDF, "RDF"))).flat_map(|root| root.children())
    {
        for attribute in subject.attributes() {
            attribute
                .namespace()
                .into_iter()
                .for_each(|namespace| add(namespace, attribute.name(), vec![attribute.value().to_string()]));
        }
        for property in subject.children() {
            let items =
                property.children().flat_map(|list| list.children()).filter(|item| item.has_tag_name((RDF, "li")));
            let texts = items.chain([property]).filter_map(|node| node.text()).map(|text| text.trim().to_string());
            let name = property.tag_name();
            if let Some(namespace) = name.namespace() {
                add(namespace, name.name(), texts.filter(|text| !text.is_empty()).collect());
            }
        }
    }
    properties
}

pub fn packet(properties: &Properties, claims: &Claims, profile: Profile) -> String {
    let mut body = String::new();
    for (prefix, namespace, _) in KNOWN {
        let own = properties.known.iter().filter(|(name, _)| name.split(':').next() == Some(prefix));
        body +=
            &description(&[(prefix, namespace)], &own.map(|(name, values)| property(name, values)).collect::<String>());
    }
    let mut schemas = String::new();
    for (number, (namespace, texts)) in properties.others.iter().enumerate() {
        let prefix = if namespace == CUSTOM { "pdfx".to_string() } else { format!("ns{number}") };
        let texts_written: String =
            texts.iter().map(|(name, text)| element(&format!("{prefix}:{name}"), text)).collect();
        body += &description(&[(&prefix, namespace)], &texts_written);
        schemas += &schema(&prefix, namespace, texts.keys().map(|name| (&**name, "Text")));
    }

    let (accessible, archival) = match profile {
        Profile::Ua1 => (element("pdfuaid:part", "1"), element("pdfaid:part", "3")),
        Profile::Ua2 => (
            element("pdfuaid:part", "2") + &element("pdfuaid:rev", "2024"),
            element("pdfaid:part", "4") + &element("pdfaid:rev", "2020"),
        ),
    };
    if claims.is_accessible {
        body += &description(&[("pdfuaid", PDF_UA)], &accessible);
        schemas += &schema("pdfuaid", PDF_UA, [("part", "Integer")].into_iter());
    }
    if let Some(level) = claims.archival_level {
        body += &description(
            &[("pdfaid", "http://www.aiim.org/pdfa/ns/id/")],
            &(archival + &element("pdfaid:conformance", level)),
        );
        if profile == Profile::Ua1 && !schemas.is_empty() {
            let namespaces = [
                ("pdfaExtension", "http://www.aiim.org/pdfa/ns/extension/"),
                ("pdfaSchema", "http://www.aiim.org/pdfa/ns/schema#"),
                ("pdfaProperty", "http://www.aiim.org/pdfa/ns/property#"),
            ];
            body += &description(
                &namespaces,
                &format!("<pdfaExtension:schemas><rdf:Bag>\n{schemas}</rdf:Bag></pdfaExtension:schemas>"),
            );
        }
    }
    format!(
        "<?xpacket begin=\"\u{feff}\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\n\
         <rdf:RDF xmlns:rdf=\"{RDF}\">\n{body}</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end=\"w\"?>"
    )
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape(legible(text)))
}

fn property(name: &str, values: &[String]) -> String {
    let items = || values.iter().map(|value| element("rdf:li", value)).collect::<String>();
    let (list, items) = match name {
        "dc:title" | "dc:description" | "dc:rights" | "xmpRights:UsageTerms" => {
            ("Alt", format!("<rdf:li xml:lang=\"x-default\">{}</rdf:li>", escape(legible(&values[0]))))
        }
        "dc:creator" | "dc:date" => ("Seq", items()),
        "dc:subject" | "dc:publisher" | "dc:contributor" | "dc:language" | "dc:relation" | "dc:type"
        | "xmpRights:Owner" => ("Bag", items()),
        _ => return element(name, &values[0]),
    };
    format!("<{name}><rdf:{list}>{items}</rdf:{list}></{name}>")
}

fn description(namespaces: &[(&str, &str)], content: &str) -> String {
    let declared: String =
        namespaces.iter().map(|(prefix, name)| format!(" xmlns:{prefix}=\"{}\"", escape(*name))).collect();
    if content.is_empty() {
        String::new()
    } else {
        format!("<rdf:Description rdf:about=\"\"{declared}>{content}</rdf:Description>\n")
    }
}

/// PDF/A-3 wants each property that it does not know described, with its type.
fn schema<'a>(prefix: &str, namespace: &str, properties: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let record = |prefix: &str, fields: &[(&str, &str)], rest: &str| {
        let fields: String = fields.iter().map(|(name, text)| element(&format!("{prefix}:{name}"), text)).collect();
        format!("<rdf:li rdf:parseType=\"Resource\">{fields}{rest}</rdf:li>\n")
    };
    let described = |(name, kind)| {
        record(
            "pdfaProperty",
            &[("name", name), ("valueType", kind), ("category", "external"), ("description", name)],
            "",
        )
    };
    let properties = format!(
        "<pdfaSchema:property><rdf:Seq>{}</rdf:Seq></pdfaSchema:property>",
        properties.map(described).collect::<String>()
    );
    record("pdfaSchema", &[("schema", namespace), ("namespaceURI", namespace), ("prefix", prefix)], &properties)
}
