use mathlift_ink::{InkError, InkSheet, inkml};

const TRACES: [[[f64; 2]; 3]; 2] = [[[10.0, 0.0], [12.0, 14.0], [9.0, 30.0]], [[40.0, 5.0], [50.0, 5.0], [70.0, 8.0]]];
const PLAIN: &str = "<trace>10 0, 12 14, 9 30</trace><trace>40 5, 50 5, 70 8</trace>";

fn read(inside: &str) -> Result<InkSheet, InkError> {
    inkml::read(format!("<ink xmlns='http://www.w3.org/2003/InkML'>{inside}</ink>").as_bytes())
}

fn format(channels: &str) -> String {
    let channels: String = channels.split(' ').map(|name| format!("<channel name='{name}'/>")).collect();
    format!("<traceFormat>{channels}</traceFormat>")
}

fn assert_usual(sheet: Result<InkSheet, InkError>, case: &str) {
    let (sheet, usual) =
        (sheet.unwrap_or_else(|error| panic!("{case}: {error}")), InkSheet::of(&TRACES.map(Vec::from)).unwrap());
    let numbers = |sheet: InkSheet| -> Vec<i32> {
        sheet
            .strokes
            .into_iter()
            .flat_map(|stroke| stroke.0)
            .flatten()
            .map(|value| (value * 10.0).round() as i32)
            .collect()
    };
    assert_eq!(numbers(sheet), numbers(usual), "{case}");
}

#[test]
fn every_way_to_write_numbers_gives_the_same_strokes() {
    for first in [
        "10 0,12 14,9 30",
        "\n 10.0\t0.00 ,\r\n 1.2e1 +14, 9 30,\n",
        "10 0,'2'14,-3 16",
        "10 0,'2'14,\"-5\"2",
        "10 0,'2'14,!9!30",
        "#A #0, #C #E, #9 #1E",
        "10 0 T ?, 12 14 F 3, 9 30 * *",
        "10 0, 12 <!-- pause -->14, 9 30",
    ] {
        assert_usual(read(&format!("<trace>{first}</trace><trace>40 5, 50 *, 70 8</trace>")), first);
    }
}

#[test]
fn channels_may_be_undeclared_misdeclared_or_in_any_order() {
    assert_usual(read(PLAIN), "undeclared");
    assert_usual(read(&(format("X Y F") + PLAIN)), "too many declared");
    let timed = "<trace>10 0 1, 12 14 2, 9 30 3</trace><trace>40 5 4, 50 5 5, 70 8 6</trace>";
    assert_usual(read(&(format("X Y") + timed)), "too few declared");
    let turned = "<trace>1 0 10, 2 14 12, 3 30 9</trace><trace>4 5 40, 5 5 50, 6 8 70</trace>";
    assert_usual(read(&(format("T Y X") + turned)), "time first");
    let upward = "<traceFormat><channel name='X'/><channel name='Y' orientation='-ve'/></traceFormat>";
    assert_usual(read(&format!("{upward}<trace>10 0,12-14,9-30</trace><trace>40-5,50-5,70-8</trace>")), "y upward");
}

#[test]
fn each_trace_takes_the_format_and_resolution_of_its_context() {
    let source = format!(
        "<inkSource>{}<channelProperties><channelProperty channel='X' name='resolution' value='50'/><channelProperty channel='Y' name='resolution' value='100'/></channelProperties></inkSource>",
        format("Y X")
    );
    let definitions = format!(
        "<definitions><context xml:id='a'>{source}</context><context xml:id='b'>{}</context><context xml:id='c' contextRef='#a'/></definitions>",
        format("X Y")
    );
    let traces = "<traceGroup contextRef='#c'><trace>0 10, 28 12, 60 9</trace></traceGroup><trace contextRef='#b'>40 5, 50 5, 70 8</trace>";
    assert_usual(read(&(definitions + traces)), "contexts");
}

#[test]
fn one_resolution_alone_stretches_nothing() {
    let property =
        "<channelProperties><channelProperty channel='X' name='resolution' value='1000'/></channelProperties>";
    assert_usual(
        read(&format!("<context><inkSource>{}{property}</inkSource></context>{PLAIN}", format("X Y"))),
        "X alone",
    );
}

#[test]
fn a_continued_trace_is_one_stroke() {
    let (start, end) = (
        "<trace xml:id='a' continuation='begin'>10 0</trace>",
        "<trace continuation='end' priorRef='#a'>12 14, 9 30</trace>",
    );
    assert_usual(read(&format!("{start}<trace>40 5, 50 5, 70 8</trace>{end}")), "continued");
}

#[test]
fn only_what_was_drawn_counts() {
    assert_usual(read(&format!("{PLAIN}<trace type='penUp'>0 0, 99 99</trace><trace/>")), "hovering");
    assert_usual(read(&format!("<definitions><trace>0 0, 99 99</trace></definitions>{PLAIN}")), "unused");
    let brush = "<definitions><brush xml:id='b'><brushProperty name='rasterOp' value='maskPen'/></brush></definitions>";
    assert_usual(read(&format!("{brush}{PLAIN}<trace brushRef='#b'>0 9, 99 9</trace>")), "highlighted");
    let viewed =
        format!("<definitions><traceGroup id='1'>{PLAIN}</traceGroup></definitions><traceView traceDataRef='#1'/>");
    assert_usual(read(&viewed), "viewed");
}

#[test]
fn encodings_and_namespaces_do_not_matter() {
    let prefixed =
        format!("<i:ink xmlns:i='http://www.w3.org/2003/InkML'>{}</i:ink>", PLAIN.replace("trace", "i:trace"));
    let latin = [b"<ink><annotation>Andr\xe9</annotation>", PLAIN.as_bytes(), b"</ink>"].concat();
    let declared = format!("\u{feff}<?xml version='1.0' encoding='UTF-16'?><ink>{PLAIN}</ink>");
    let wide = declared.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = format!("\n<?xml version='1.0'?>\n<!-- saved -->\n<ink>{PLAIN}</ink>");
    for bytes in [prefixed.into_bytes(), latin, wide, declared.into_bytes(), typed.into_bytes()] {
        assert!(inkml::starts(&bytes));
        assert_usual(inkml::read(&bytes), &String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn bad_ink_is_refused_with_its_cause() {
    let deep = "<traceGroup>".repeat(100_000);
    for (inside, cause) in [
        ("", "no handwriting"),
        ("<trace>5 5</trace>", "only single points"),
        ("<trace>5 5, 5 5</trace><trace>9 9</trace>", "only single points"),
        ("<trace>1 1, 2 2</trace><trace>1 1, 2</trace>", "in stroke 2, point 2 lacks a number"),
        ("<trace>1 1, NaN 2</trace>", "point 2 lacks a number"),
        ("<trace>1 1, 2 2x</trace>", "point 2 lacks a number"),
        ("<trace>1 1, 2 2", "not valid InkML"),
        ("<trace>1 1, 1e999 2</trace>", "more than 5000 letters"),
        ("<trace>1 1, 2 2</trace><trace>1e9 1, 1e9 2</trace>", "more than 5000 letters"),
        ("<trace>1 1, 2 2</trace><trace>1e300 1</trace>", "more than 5000 letters"),
        (&(format("A B") + PLAIN), "no X channel"),
        (&PLAIN.repeat(2501), "5002 strokes, and the limit is 5000"),
        (&" ".repeat(17 << 20), "larger than 16 MB"),
        (&format!("{PLAIN}<ink>{PLAIN}</ink>"), "just one ink element"),
        (&deep, "nest too deep"),
    ] {
        let message = read(inside).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}, not {cause}");
    }
}
