use mathlift_document::xml::{self, LoadError};
use mathlift_document::{BlockKind, Inline, Word, plain_text, sample};

fn with_body(body: &str) -> String {
    format!("<document xmlns=\"urn:mathlift:document\" version=\"1\">\n<body>\n{body}\n</body></document>")
}

fn fault(body: &str) -> String {
    xml::load(&with_body(body)).unwrap_err().to_string()
}

#[test]
fn saving_and_loading_loses_nothing() {
    let document = sample::document();
    assert_eq!(xml::load(&xml::save(&document)).unwrap(), document);
    assert_eq!(document.all_formulas().len(), 16);
    assert!(document.holds_corrections());
}

#[test]
fn awkward_characters_survive() {
    let mut document = sample::document();
    let awkward = "a < b & \"c\" ]]> 'd'\n\tnext\r";
    document.facts.title = Some(awkward.to_string());
    document.pages[0].number = Some(awkward.to_string());
    document.blocks.push(BlockKind::Title(vec![Inline::Word(Word::new("</w><w>"))]).into());
    assert_eq!(xml::load(&xml::save(&document)).unwrap(), document);
}

#[test]
fn an_editors_byte_order_mark_and_line_ends_change_nothing() {
    let resaved = format!("\u{feff}{}", sample::XML.replace('\n', "\r\n"));
    assert_eq!(xml::load(&resaved).unwrap(), sample::document());
}

#[test]
fn typed_text_becomes_words() {
    let document = xml::load(&with_body("<p>two\n   <w>words</w></p>")).unwrap();
    let BlockKind::Paragraph { content, .. } = &document.blocks[0].kind else { panic!("not a paragraph") };
    assert_eq!((plain_text(content).as_str(), content.len()), ("two words", 3));
    assert!(!document.holds_corrections());
}

#[test]
fn checking_removes_the_doubt() {
    let document =
        xml::load(&with_body("<p><formula certainty=\"40\" checked=\"true\"><i>x</i></formula></p>")).unwrap();
    assert_eq!(document.all_formulas()[0].reading.doubt, None);
    assert!(document.holds_corrections());
}

#[test]
fn slips_are_named_with_their_line() {
    assert_eq!(fault("<para>x</para>"), "line 3: <para> does not belong here");
    assert_eq!(fault("<p><w speach=\"x\">x</w></p>"), "line 3: <w> has no attribute \"speach\"");
    assert_eq!(fault("<p><link to=\"gone\">x</link></p>"), "line 3: nothing has the id \"gone\"");
    assert_eq!(fault("<p id=\"a\"/>\n<p id=\"a\"/>"), "line 4: the id \"a\" is used twice");
    assert_eq!(fault("<page-break page=\"1\"/>"), "line 3: page=\"1\" is not valid");
    assert!(fault("<p><formula>x<i>y</i></formula></p>").contains("the text \"x\" cannot stand directly in <formula>"));
    assert!(fault("<p><formula><fraction><n>1</n></fraction></formula></p>").contains("exactly two parts"));
}

#[test]
fn other_files_are_told_apart() {
    assert!(matches!(xml::load("<html/>"), Err(LoadError::Foreign)));
    assert!(matches!(xml::load(&with_body("").replace("\"1\"", "\"3\"")), Err(LoadError::Newer(3))));
    assert!(matches!(xml::load(&with_body(&"<group>".repeat(100_000))), Err(LoadError::TooDeep)));
    assert!(matches!(xml::load(&sample::XML[..500]), Err(LoadError::Malformed(_))));
}

#[test]
fn spanned_cells_keep_their_columns() {
    let document = sample::document();
    let table = document
        .blocks
        .iter()
        .find_map(|block| if let BlockKind::Table(table) = &block.kind { Some(table) } else { None });
    let filled: Vec<Vec<bool>> =
        table.unwrap().grid().iter().map(|row| row.iter().map(Option::is_some).collect()).collect();
    assert_eq!(filled, [[true, false], [true, true], [true, true], [false, true]]);
}
