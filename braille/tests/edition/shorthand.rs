//! A few signs of TeX, as a short way to write the formulas of a saved document.

use std::iter::Peekable;
use std::str::Chars;

type Source<'a> = Peekable<Chars<'a>>;

pub fn formula(source: &str) -> String {
    format!("<formula>{}</formula>", row(&mut source.chars().peekable()))
}

fn row(source: &mut Source) -> String {
    let mut row = String::new();
    while source.peek().is_some_and(|next| !")]}&;".contains(*next)) {
        let base = atom(source);
        let [below, above] = [('_', "below"), ('^', "above")].map(|(sign, name)| {
            source.next_if_eq(&sign).map(|_| format!("<{name}>{}</{name}>", atom(source))).unwrap_or_default()
        });
        row += &if below.is_empty() && above.is_empty() {
            base
        } else {
            format!("<scripts>{base}{below}{above}</scripts>")
        };
    }
    row
}

fn run(source: &mut Source, belongs: impl Fn(&char) -> bool) -> String {
    std::iter::from_fn(|| source.next_if(&belongs)).collect()
}

fn atom(source: &mut Source) -> String {
    match source.next().unwrap() {
        ' ' => String::new(),
        '~' => "<space/>".to_string(),
        digit @ '0'..='9' => format!("<n>{digit}{}</n>", run(source, |next| next.is_ascii_digit() || *next == '.')),
        '{' => (format!("<group>{}</group>", row(source)), source.next()).0,
        '"' => (format!("<text>{}</text>", run(source, |next| *next != '"')), source.next()).0,
        open @ ('(' | '[') => {
            let body = row(source);
            format!("<fenced open=\"{open}\" close=\"{}\">{body}</fenced>", source.next().unwrap())
        }
        '\\' => match run(source, char::is_ascii_alphabetic).as_str() {
            "frac" => format!("<fraction>{}{}</fraction>", atom(source), atom(source)),
            "binom" => {
                format!("<fenced open=\"(\" close=\")\"><stack>{}{}</stack></fenced>", atom(source), atom(source))
            }
            "sqrt" => format!("<radical>{}</radical>", atom(source)),
            "array" => array(source),
            "det" => format!("<fenced open=\"|\" close=\"|\">{}</fenced>", array(source)),
            "cases" => format!("<fenced open=\"{{\">{}</fenced>", array(source)),
            name => format!("<function>{name}</function>"),
        },
        letter if letter.is_alphabetic() => format!("<i>{letter}</i>"),
        '-' => "<o>−</o>".to_string(),
        sign => format!("<o>&#{};</o>", u32::from(sign)),
    }
}

/// `{a&b;c&d}`
fn array(source: &mut Source) -> String {
    let mut array = "<array align=\"centre\"><row>".to_string();
    while let Some(sign) = source.next().filter(|sign| *sign != '}') {
        array += &format!("{}<group>{}</group>", if sign == ';' { "</row><row>" } else { "" }, row(source));
    }
    array + "</row></array>"
}
