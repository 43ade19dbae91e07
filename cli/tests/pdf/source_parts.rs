//! What a source PDF holds besides its pages.

use lopdf::{Dictionary, Object, Stream, dictionary, text_string};

use crate::fixture::{Lie, Scan, blank_document};
use crate::inspect::{Node, elements, load};
use crate::specimen::{HEIGHT, WIDTH};
use crate::tools::{assert_same_look, attempt, bytes, convert, folder, mathlift, text};

const XMP: &str = r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/" prism:doi="10.1000/182"
xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:subject>series</dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>"#;

fn numbers(values: &[i32]) -> Vec<Object> {
    values.iter().map(|&value| value.into()).collect()
}

/// A scan with a bookmark and a link that lead to its third page, and much else.
pub fn furnished() -> Scan {
    let mut scan = Scan::plain();
    let third = || text_string("third");
    let destination: Vec<Object> = vec![scan.pages[2].into(), "Fit".into()];
    let outline = scan.pdf.new_object_id();
    let bookmark =
        scan.pdf.add_object(dictionary! { "Title" => text_string("Plates"), "Parent" => outline, "Dest" => third() });
    scan.pdf.set_object(outline, dictionary! { "First" => bookmark, "Last" => bookmark, "Count" => 1 });

    let look = scan.pdf.add_object(Stream::new(
        dictionary! { "Subtype" => "Form", "BBox" => numbers(&[0, 0, 9, 9]) },
        b"0 0 9 9 re f".into(),
    ));
    let annotation = |kind: &str, left: i32, mut entries: Dictionary| {
        entries
            .extend(&dictionary! { "Type" => "Annot", "Subtype" => kind, "Rect" => numbers(&[left, 5, left + 9, 14]) });
        Object::from(entries)
    };
    let annotations = vec![
        annotation("Link", 10, dictionary! { "Dest" => third() }),
        annotation(
            "Link",
            30,
            dictionary! { "A" => dictionary! { "S" => "URI", "URI" => text_string("https://example.org/") } },
        ),
        annotation(
            "Text",
            50,
            dictionary! { "Contents" => text_string("Check this"), "AP" => dictionary! { "N" => look } },
        ),
    ];
    scan.page(0).set("Annots", annotations);

    let data = scan.pdf.add_object(Stream::new(Dictionary::new(), b"1,4,9".into()));
    let file = scan.pdf.add_object(
        dictionary! { "Type" => "Filespec", "F" => text_string("squares.csv"), "EF" => dictionary! { "F" => data } },
    );
    let names = dictionary! {
        "Dests" => dictionary! { "Names" => vec![third(), destination.into()] },
        "EmbeddedFiles" => dictionary! { "Names" => vec![text_string("squares.csv"), file.into()] },
    };
    let metadata =
        scan.pdf.add_object(Stream::new(dictionary! { "Type" => "Metadata", "Subtype" => "XML" }, XMP.into()));
    let labels = dictionary! { "Nums" => vec![0.into(), dictionary! { "S" => "r", "St" => 5 }.into()] };
    for (key, value) in
        dictionary! { "Outlines" => outline, "Names" => names, "Metadata" => metadata, "PageLabels" => labels }
    {
        scan.catalog().set(key, value);
    }
    let info = dictionary! { "Keywords" => text_string("sums & squares"), "Shelf" => text_string("QA 295"), "CreationDate" => text_string("D:19760102") };
    let info = scan.pdf.add_object(info);
    scan.pdf.trailer.set("Info", info);
    scan
}

pub fn signed() -> Scan {
    let mut scan = Scan::plain();
    let signature = scan.pdf.add_object(
        dictionary! { "Type" => "Sig", "ByteRange" => numbers(&[0, 9, 19, 9]), "Contents" => text_string("seal") },
    );
    let field = scan.pdf.add_object(dictionary! {
        "Type" => "Annot", "Subtype" => "Widget", "FT" => "Sig", "T" => text_string("Signature"), "V" => signature, "Rect" => numbers(&[0; 4]),
    });
    scan.page(0).set("Annots", vec![field.into()]);
    scan.catalog().set("AcroForm", dictionary! { "Fields" => vec![field.into()], "SigFlags" => 3 });
    scan.catalog().set("Perms", dictionary! { "DocMDP" => signature });
    scan
}

#[test]
fn bookmarks_annotations_links_attachments_and_metadata_survive() {
    let mut scan = furnished();
    let source = scan.save(folder("furnished").join("scan.pdf"));
    for options in ["", "--pdf-profile ua2"] {
        let converted = convert("scan", &scan.document, &[&source], options).pdf;
        assert_same_look(&source, &converted);
        let pdf = load(&converted);
        let (catalog, annotations) = (Node::catalog(&pdf), Node::page(&pdf, 0).at("Annots"));
        assert!(catalog.at("Outlines").bookmarks().starts_with("Plates, Headings(Sums of Squares("));
        for lead in [catalog.at("Outlines/First/A"), annotations.at("0/A"), catalog.at("Names/Dests/Names/1")] {
            assert!(lead.at("D/0").is(Node::page(&pdf, 2)));
        }
        assert_eq!(
            ["1/A/URI", "2/Contents"].map(|key| annotations.at(key).text()),
            ["https://example.org/", "Check this"]
        );
        assert_eq!(elements(&pdf, "Annot").len(), 1);
        assert_eq!(catalog.at("Names/EmbeddedFiles/Names/1/EF/F").text(), "1,4,9");
        assert_eq!(["S", "St"].map(|key| catalog.at("PageLabels/Nums/1").at(key).text()), ["r", "5"]);
        let metadata = catalog.at("Metadata").text();
        for fact in [">10.1000/182<", ">series<", ">sums &amp; squares<", ">QA 295<", ">1976-01-02<"] {
            assert!(metadata.contains(fact), "{fact} in {metadata}");
        }
    }
}

#[test]
fn only_the_documents_pages_are_kept_and_joined_files_keep_their_own_links() {
    let folder = folder("joined");
    let (first, second) = (furnished().save(folder.join("first.pdf")), furnished().save(folder.join("second.pdf")));
    let document = blank_document([(0, 0), (1, 0), (1, 2)].map(|(source, index)| (source, index, WIDTH, HEIGHT)));
    let converted = convert("book", &document, &[&first, &second], "").pdf;
    bytes("qpdf --check", &[&converted]);
    let pdf = load(&converted);
    assert_eq!((pdf.page_iter().count(), crate::inspect::images(&pdf).len()), (3, 3));
    assert_eq!(Node::catalog(&pdf).at("Outlines").bookmarks(), "Plates");
    assert_eq!([0, 1].map(|page| Node::page(&pdf, page).at("Annots").items().len()), [2, 3]);
    assert!(Node::page(&pdf, 1).at("Annots/0/A/D/0").is(Node::page(&pdf, 2)));
}

#[test]
fn a_signature_is_taken_off_and_the_user_is_told() {
    let mut scan = signed();
    let source = scan.save(folder("signed").join("scan.pdf"));
    let converted = convert("scan", &scan.document, &[&source], "");
    assert!(converted.notes.contains("scan.pdf is digitally signed"), "{}", converted.notes);
    assert!(!format!("{:?}", load(&converted.pdf).objects).contains("ByteRange"));
}

#[test]
fn a_file_that_is_encrypted_with_no_password_is_converted_and_the_user_is_told() {
    let (mut scan, folder) = (Scan::plain(), folder("encrypted"));
    let (plain, locked) = (scan.save(folder.join("plain.pdf")), folder.join("locked.pdf"));
    bytes("qpdf --compress-streams=n --encrypt  owner 256 -- {} {}", &[&plain, &locked]);
    let converted = convert("locked", &scan.document, &[&locked], "");
    assert!(converted.notes.contains("locked.pdf is encrypted"), "{}", converted.notes);
    assert_same_look(&plain, &converted.pdf);
}

#[test]
fn a_file_that_needs_a_password_gives_one_that_needs_it_too() {
    let (mut scan, folder) = (furnished(), folder("password"));
    let (plain, opened) = (scan.save(folder.join("plain.pdf")), folder.join("opened.pdf"));
    for (name, strength, profile) in [("aes", "256", "ua1"), ("rc4", "128 --use-aes=n --accessibility=n", "ua2")] {
        let locked = folder.join(format!("{name}.pdf"));
        bytes(
            &format!("qpdf --allow-weak-crypto --encrypt sesame owner {strength} --print=none --"),
            &[&plain, &locked],
        );
        let converted =
            convert(name, &scan.document, &[&locked], &format!("--password sesame --pdf-profile {profile}"));
        assert!(converted.notes.contains("a password, which the new file keeps"), "{}", converted.notes);
        assert!(!attempt("pdftotext {} -", &[&converted.pdf]).status.success());
        assert!(text("pdftotext -upw sesame {} -", &[&converted.pdf]).contains("We add up squares"));
        let rights = text("qpdf --password=sesame --check", &[&converted.pdf]);
        for right in ["print low resolution: not allowed", "extract for accessibility: allowed", "AESv3"] {
            assert!(rights.contains(right), "{right} in {rights}");
        }
        bytes("qpdf --password=sesame --decrypt", &[&converted.pdf, &opened]);
        assert_same_look(&plain, &opened);
        assert_eq!(Node::page(&load(&opened), 0).at("Annots/2/Contents").text(), "Check this");
        for options in ["", " --password barley"] {
            let refusal = mathlift(&format!("convert {{}} --to pdf --out {{}}{options}"), &[&converted.saved, &folder]);
            assert!(String::from_utf8_lossy(&refusal.stderr).contains("give it with --password"));
        }
    }
}

#[test]
fn damaged_content_is_left_as_it_was_under_the_new_text() {
    let mut scan = Scan::new(Lie::default(), "", "[ (never closed");
    let source = scan.save(folder("damaged").join("scan.pdf"));
    let converted = convert("scan", &scan.document, &[&source], "");
    assert!(converted.notes.contains("Page 11 is damaged") && converted.notes.contains("does not claim PDF/UA-1"));
    assert!(text("pdftotext {} -", &[&converted.pdf]).contains("We add up squares"));
    assert!(bytes("pdftoppm -r 40", &[&source]) == bytes("pdftoppm -r 40", &[&converted.pdf]));
}

#[test]
fn the_author_s_folders_stay_out_and_a_bare_form_is_not_copied_for_each_use() {
    let mut scan = Scan::new(Lie::default(), "", &"/Dot Do\n".repeat(50));
    let entries = dictionary! {
        "Subtype" => "Form",
        "BBox" => [0, 0, 9, 9].map(Object::from).to_vec(),
        "PTEX.FileName" => text_string("/home/kim/dot.pdf"),
    };
    let dot = scan.pdf.add_object(Stream::new(entries, b"0 0 1 1 re f".to_vec()));
    scan.pages.clone().into_iter().for_each(|page| scan.pdf.add_xobject(page, "Dot", dot).unwrap());
    let info =
        dictionary! { "Title" => text_string(r"Word - C:\kim\a.doc"), "Source" => text_string("/Users/kim/a.tex") };
    let info = scan.pdf.add_object(info);
    scan.pdf.trailer.set("Info", info);
    let source = scan.save(folder("folders").join("scan.pdf"));
    let pdf = load(&convert("scan", &scan.document, &[&source], "").pdf);
    assert!(!format!("{:?}", pdf.objects).contains("kim"));
    assert!(!Node::catalog(&pdf).at("Metadata").text().contains("kim"));
    let is_form = |object: &&Object| object.as_stream().is_ok_and(|stream| stream.dict.has(b"BBox"));
    assert_eq!(pdf.objects.values().filter(is_form).count(), 1);
}
