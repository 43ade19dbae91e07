//! XMP metadata. A source's packet is read and written anew, as few of them pass PDF/A's checks.

use std::collections::BTreeMap;

use mathlift_markup::{Markup, Tag, Xml};

use super::faults::Claims;
use crate::objects::legible;
use crate::settings::Profile;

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
            _ if values.iter().any(|value| mathlift_document::import::has_path(value)) => {}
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
    let mut out = Xml::default();
    out.instruction("xpacket begin=\"\u{feff}\" id=\"W5M0MpCehiHzreSzNTczkc9d\"");
    out.end_line();
    let roots =
        [Tag::block("x:xmpmeta").with("xmlns:x", "adobe:ns:meta/"), Tag::block("rdf:RDF").with("xmlns:rdf", RDF)];
    out.nested(roots, |out| descriptions(out, properties, claims, profile));
    out.instruction("xpacket end=\"w\"");
    out.finish()
}

fn descriptions(out: &mut Xml, properties: &Properties, claims: &Claims, profile: Profile) {
    for (prefix, namespace, _) in KNOWN {
        let own: Vec<_> = properties.known.iter().filter(|(name, _)| name.split(':').next() == Some(prefix)).collect();
        if !own.is_empty() {
            let tag = description(&[(prefix, namespace)]);
            out.element(tag, |out| own.iter().for_each(|(name, values)| property(out, name, values)));
        }
    }
    let mut schemas = Xml::default();
    for (number, (namespace, texts)) in properties.others.iter().enumerate() {
        let prefix = if namespace == CUSTOM { "pdfx".to_string() } else { format!("ns{number}") };
        let named = texts.iter().map(|(name, text)| (&**name, &**text));
        out.element(description(&[(&prefix, namespace)]), |out| fields(out, &prefix, named));
        schema(&mut schemas, &prefix, namespace, texts.keys().map(|name| (&**name, "Text")));
    }

    let (accessible, archival) = match profile {
        Profile::Ua1 => (vec![("part", "1")], vec![("part", "3")]),
        Profile::Ua2 => (vec![("part", "2"), ("rev", "2024")], vec![("part", "4"), ("rev", "2020")]),
    };
    if claims.is_accessible {
        out.element(description(&[("pdfuaid", PDF_UA)]), |out| fields(out, "pdfuaid", accessible));
        schema(&mut schemas, "pdfuaid", PDF_UA, [("part", "Integer")]);
    }
    let Some(level) = claims.archival_level else { return };
    out.element(description(&[("pdfaid", "http://www.aiim.org/pdfa/ns/id/")]), |out| {
        fields(out, "pdfaid", archival.into_iter().chain([("conformance", level)]))
    });
    if profile == Profile::Ua1 && !schemas.is_empty() {
        let namespaces = [
            ("pdfaExtension", "http://www.aiim.org/pdfa/ns/extension/"),
            ("pdfaSchema", "http://www.aiim.org/pdfa/ns/schema#"),
            ("pdfaProperty", "http://www.aiim.org/pdfa/ns/property#"),
        ];
        out.nested([description(&namespaces), Tag::new("pdfaExtension:schemas"), Tag::new("rdf:Bag")], |out| {
            out.end_line();
            out.append(schemas);
        });
    }
}

fn description(namespaces: &[(&str, &str)]) -> Tag {
    let tag = Tag::line("rdf:Description").with("rdf:about", "");
    namespaces.iter().fold(tag, |tag, (prefix, name)| tag.with(format!("xmlns:{prefix}"), name))
}

/// An element for each name and text.
fn fields<'a>(out: &mut Xml, prefix: &str, fields: impl IntoIterator<Item = (&'a str, &'a str)>) {
    fields.into_iter().for_each(|(name, text)| out.leaf(Tag::new(format!("{prefix}:{name}")), &legible(text)));
}

fn property(out: &mut Xml, name: &str, values: &[String]) {
    let tag = Tag::new(name.to_string());
    let (list, values, language) = match name {
        "dc:title" | "dc:description" | "dc:rights" | "xmpRights:UsageTerms" => {
            ("rdf:Alt", &values[..1], Some("x-default"))
        }
        "dc:creator" | "dc:date" => ("rdf:Seq", values, None),
        "dc:subject" | "dc:publisher" | "dc:contributor" | "dc:language" | "dc:relation" | "dc:type"
        | "xmpRights:Owner" => ("rdf:Bag", values, None),
        _ => return out.leaf(tag, &legible(&values[0])),
    };
    out.nested([tag, Tag::new(list)], |out| {
        values.iter().for_each(|value| out.leaf(Tag::new("rdf:li").with_some("xml:lang", language), &legible(value)))
    });
}

/// PDF/A-3 wants each property that it does not know described, with its type.
fn schema<'a>(out: &mut Xml, prefix: &str, namespace: &str, properties: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let record = || Tag::line("rdf:li").with("rdf:parseType", "Resource");
    out.element(record(), |out| {
        fields(out, "pdfaSchema", [("schema", namespace), ("namespaceURI", namespace), ("prefix", prefix)]);
        out.nested(["pdfaSchema:property", "rdf:Seq"], |out| {
            for (name, kind) in properties {
                let about = [("name", name), ("valueType", kind), ("category", "external"), ("description", name)];
                out.element(record(), |out| fields(out, "pdfaProperty", about));
            }
        });
    });
}
