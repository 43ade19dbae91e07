//! The format of pages and volumes.

use mathlift_braille::{Edition, Settings, edition};
use mathlift_document::{Document, Page, sample};

use crate::{document, document_with, explanations, lines, main_pages, section};

/// A document on print pages with these numbers, of which an empty one is not printed.
fn printed(numbers: &[&str], body: &str) -> Document {
    let page = "<page source='1' index='1' width='1' height='1'/>";
    let head = format!("<source path='a' sha256='{}'/>{}", "0".repeat(64), page.repeat(numbers.len()));
    let page = |(index, number): (usize, &&str)| Page {
        index,
        number: Some(number.to_string()).filter(|number| !number.is_empty()),
        ..Page::default()
    };
    Document { pages: numbers.iter().enumerate().map(page).collect(), ..document_with(&head, body) }
}

fn book(document: &Document) -> Edition {
    edition(document, "Groups", &Settings::default()).unwrap()
}

fn filler(lines: usize) -> String {
    "<p>Go.</p>".repeat(lines)
}

#[test]
fn f7_f8_f10_f12_the_worked_example() {
    let figure = mathlift_document::xml::save(&sample::document());
    let image = &figure[figure.find("<image").unwrap()..figure.find("</figure>").unwrap()];
    let body = format!(
        "<page-break page='1'/><heading level='1'>Groups</heading>{}<p continues='true'>to finish.</p>\
         <page-break page='2'/><heading level='2'>Cyclic groups</heading><p>Let $x$ be $5$.</p><figure>{image}</figure>",
        filler(21)
    );
    let page = &main_pages(&book(&printed(&["12", "13"], &body)), 0)[1];
    let expected = [
        "TO F9I%4                            A#AB",
        "-------------------------------------#AC",
        "",
        "    ,CYCLIC GR\\PS",
        "  ,LET ;X 2 #E4",
        "      @.<,FIGURE OMITT$@.>",
    ];
    assert_eq!(page[..6], expected);
    assert_eq!(page[24], format!("{:>40}", "#B"));
}

#[test]
fn f2_a_word_is_cut_only_when_it_is_longer_than_a_line() {
    assert_eq!(lines(&format!("<p>a {}</p>", "x".repeat(38))), ["  A".to_string(), "X".repeat(38)]);
    assert_eq!(lines(&format!("<p>{}</p>", "x".repeat(45))), [format!("  {}\"", "X".repeat(37)), "X".repeat(8)]);
}

#[test]
fn f3_f4_headings_are_centred_then_in_cell_5_then_in_cell_7() {
    let body: String =
        (1..=4).map(|level| format!("<heading level='{level}'><w style='bold'>Sum</w></heading>")).collect();
    let centred = format!("{:18},SUM", "");
    assert_eq!(lines(&(body + "<p>Go</p>")), [&centred, "", &centred, "", "    ,SUM", "      ,SUM", "  ,G"]);
}

#[test]
fn f5_f8_a_heading_or_page_change_has_text_under_it() {
    for count in 17..25 {
        let body = format!(
            "<page-break page='1'/>{}<page-break page='2'/><heading level='1'>Sum</heading><p>Yes</p>",
            filler(count)
        );
        for page in main_pages(&book(&printed(&["1", "2"], &body)), 0) {
            let page = page.concat();
            assert_eq!(page.contains(",SUM"), page.contains(",YES"), "{count}");
            assert!(page.contains(",SUM") || !page.contains("---"), "{count}");
        }
    }
}

/// https://github.com/PreTeXtBook/pretext/pull/3042
#[test]
fn f6_list_items_and_bibliography_entries_all_come_out() {
    let long = "<p>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx yyyyyyyyyy</p>";
    let body = format!(
        "<list><item><label>1.</label>{long}<list><item>{long}</item></list></item></list>\
         <bibliography><item><label>[1]</label>{long}</item></bibliography>"
    );
    let (x, y) = ("X".repeat(30), "Y".repeat(10));
    let expected = format!("#A4 {x}|    {y}|  {x}|    {y}||.<#A.> {x}|  {y}");
    assert_eq!(lines(&body).join("|"), expected);
}

#[test]
fn f6_an_exercise_is_an_item_and_its_parts_are_subitems() {
    let body = "<statement kind='exercise'><label>3.</label><p>Add.</p><list><item><label>a.</label><p>Go</p></item></list></statement>";
    assert_eq!(lines(body), ["#C4 ,ADD4", "  A4 ,G"]);
}

#[test]
fn f7_continuation_letters_double_after_z() {
    let pages = main_pages(&book(&printed(&["7"], &format!("<page-break page='1'/>{}", filler(720)))), 0);
    let number = |page: usize| pages[page][0].rsplit(' ').next().unwrap();
    assert_eq!([0, 1, 26, 27, 28].map(number), ["#G", "A#G", "Z#G", "AA#G", "BB#G"]);
}

#[test]
fn f9_implied_numbers_are_supplied_and_blank_pages_folded() {
    let body = "<page-break page='1'/><p>Go</p><page-break page='2'/><page-break page='3'/><p>So</p>";
    let page = &main_pages(&book(&printed(&["", "41", ""], body)), 0)[0];
    assert!(page[0].ends_with("   #DJ") && page[3].ends_with("--#DA-#DB"), "{page:?}");
}

#[test]
fn f10_front_matter_has_p_numbers_and_each_line_knows_its_print_page() {
    let book = book(&printed(&["iv", "1"], "<page-break page='1'/><p>Preface</p><page-break page='2'/><p>Go</p>"));
    let (front, main) = (&section(&book, 0, 1)[0], &main_pages(&book, 0)[0]);
    assert!(
        front[0].starts_with("  ,PREFACE") && front[0].ends_with("   IV") && front[24].ends_with("   P#A"),
        "{front:?}"
    );
    assert!(main[2] == "  ,G" && main[24].ends_with("   #A"), "{main:?}");
    let pages = book.volumes[0].sections.iter().map(|section| section[0].lines[0].print_page);
    assert!(pages.eq([None, Some(0), Some(1)]));
}

#[test]
fn f11_the_title_opens_the_text_and_may_run_as_a_head() {
    let settings = Settings { has_running_head: true, ..Settings::default() };
    let pages = main_pages(&edition(&document(&filler(40)), "Groups", &settings).unwrap(), 0);
    assert_eq!([&pages[0][0], &pages[1][0]], [&format!("{:17},GR\\PS", ""); 2]);
    assert_eq!(main_pages(&book(&document(&filler(40))), 0)[1][0], "  ,G4");
}

#[test]
fn f13_a_footnote_ends_the_print_page_of_its_mark() {
    let body = "<page-break page='1'/><p>Go<note-mark to='n'><w>1</w></note-mark> <page-break page='2'/>on.</p>\
                <footnote id='n'><item><label>1</label><p>Slowly.</p></item></footnote>";
    let page = &main_pages(&book(&printed(&["1", "2"], body)), 0)[0];
    assert_eq!(page[2..7], ["  ,GO;9#A", "\"333333", "#A ,SL[LY4", &format!("{:->40}", "#B"), "ON4"]);
}

#[test]
fn a_raised_mark_keeps_its_level_whatever_it_starts_with() {
    let page = &main_pages(&book(&document("<p>Go<note-mark><w>(1)</w></note-mark></p>")), 0)[0];
    assert!(page.iter().any(|line| line == "  ,GO;;9<\"<#A\">>"), "{page:?}");
}

#[test]
fn f14_f15_the_title_page_is_full_and_the_symbols_and_code_are_given() {
    let pages = section(&book(&sample::document()), 0, 0);
    assert_eq!(pages[0][0], ",SUMS ( ,SQU>ES");
    assert_eq!(
        pages[0][22..],
        [",VOLUME #A ( #A", ",BRL PAGES T#A-T#C1 P#A1 #A-#D", ",PR9T PAGES #AA-#AC                  T#A"]
    );
    let text = explanations(&sample::document(), &Settings::default());
    for expected in
        [",PUBLI%$ BY ,! MA?LIFT", ",TRANSCRIB$ BY ,! MA?LIFT", ".=_% ", ".=_: ", ".=,' ", "IS 9 ! ,NEME? ,CODE"]
    {
        assert!(text.contains(expected), "{expected}");
    }
}

#[test]
fn f16_the_contents_have_guide_dots_and_print_numbers() {
    let page = &section(&book(&sample::document()), 0, 1)[0];
    assert_eq!(page[2], format!("#A4 ,! SUM {} #AA", "\"".repeat(25)));
    assert!(page[3].starts_with("  #A4A4 ") && page[24].ends_with("   P#A"));
}

#[test]
fn f16_f17_volumes_end_before_a_chapter_and_say_so() {
    let chapter = |name| {
        format!("<heading level='1'>{name}</heading>{}<heading level='2'>Part</heading>{}", filler(60), filler(70))
    };
    let body = ["Sum", "Cube", "Rule"].map(chapter).concat();
    let settings = Settings { volume_pages: 12, ..Settings::default() };
    let book = edition(&document(&body), "Groups", &settings).unwrap();
    assert_eq!(book.volumes.len(), 3);
    for (at, (name, end)) in
        [(",SUM", ",5D ( ,VOLUME #A"), (",CUBE", ",5D ( ,VOLUME #B"), (",RULE", ",! ,5D")].into_iter().enumerate()
    {
        let (pages, contents) = (main_pages(&book, at), section(&book, at, 1).concat().concat());
        assert!(book.volumes[at].length(&settings) <= 12);
        assert_eq!([pages[0][0].trim(), pages[0][2].trim()], [",GR\\PS", name]);
        assert!(pages[0][24].ends_with("   #A") && pages[pages.len() - 1].concat().contains(&format!("@.<{end}@.>")));
        assert_eq!([contents.contains(",VOLUME #C"), contents.contains(",CUBE")], [at == 0, at < 2]);
    }
}

#[test]
fn a_person_s_breaks_and_notes_are_honoured() {
    let body = "<p>Go</p><braille-break kind='line'/><p continues='true'>on</p><braille-break kind='page'/>\
                <transcriber-note>Torn</transcriber-note><braille-break kind='volume'/><p>So</p>";
    let book = book(&document(body));
    let pages = main_pages(&book, 0);
    assert_eq!(pages[0][2..5], ["  ,G", "ON", ""]);
    assert_eq!(pages[1][0], "      @.<,TORN@.>");
    assert_eq!(main_pages(&book, 1)[0][2], "  ,S");
}

#[test]
fn an_empty_document_is_still_a_volume() {
    assert!(main_pages(&book(&Document::default()), 0)[0][2].contains("@.<,! ,5D@.>"));
}
