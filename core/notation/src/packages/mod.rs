//! Rewrites the commands of common packages as the plain LaTeX that prints the same.

mod arguments;
mod arrays;
mod mhchem;
mod siunitx;

use arguments::Arguments;

const BLANK: &str = r"\underline{\qquad}";
/// The arguments of these commands may hold one another so deep.
const DEEPEST: usize = 6;

/// Each command, its arguments, and what it stands for. `o` is one in brackets, which is dropped, and `s` a star.
const TEMPLATES: &[(&str, &str, &str)] = &[
    (r"\cancelto", "mm", r"\overset{#1}{\cancel{#2}}"),
    (r"\abs", "sm", r"\left|#1\right|"),
    (r"\norm", "sm", r"\left\|#1\right\|"),
    (r"\vb", "sm", r"\mathbf{#1}"),
    (r"\va", "sm", r"\vec{#1}"),
    (r"\vv", "m", r"\overrightarrow{#1}"),
    (r"\dd", "", r"\mathrm{d}"),
    (r"\sfrac", "omm", r"\frac{#1}{#2}"),
    (r"\mathbbm", "m", r"\mathbb{#1}"),
    (r"\mathcolor", "omm", "{#2}"),
    (r"\textsuperscript", "m", r"\ensuremath{{}^{\text{#1}}}"),
    (r"\textsubscript", "m", r"\ensuremath{{}_{\text{#1}}}"),
    (r"\hdots", "", r"\dots "),
    (r"\iddots", "", "⋰"),
    (r"\celsius", "", r"°\mathrm{C}"),
    (r"\ohm", "", r"\Omega "),
    (r"\micro", "", r"\mu "),
    (r"\upmu", "", r"\mu "),
    (r"\uppi", "", r"\pi "),
    (r"\textdegree", "", "°"),
    (r"\euro", "", r"\text{€}"),
    (r"\xspace", "", ""),
    (r"\hfill", "", ""),
    (r"\label", "m", ""),
    (r"\vspace", "sm", ""),
    (r"\noalign", "m", ""),
    (r"\cline", "m", r"\hline "),
    (r"\midrule", "", r"\hline "),
    (r"\vline", "", "|"),
    (r"\vrule", "", "|"),
    (r"\hrulefill", "", BLANK),
    (r"\dotfill", "", BLANK),
    (r"\uline", "m", r"\underline{#1}"),
    (r"\makebox", "oom", r"\text{#1}"),
    (r"\framebox", "oom", r"\fbox{#1}"),
    (r"\require", "m", ""),
    (r"\bbox", "om", "{#1}"),
    (r"\class", "mm", "{#2}"),
    (r"\cssId", "mm", "{#2}"),
];

/// How many arguments in braces a command takes, if it makes a formula even in running text.
pub fn formula_command(name: &str) -> Option<usize> {
    match name {
        "ce" | "pu" | "cancel" | "bcancel" | "xcancel" => Some(1),
        "sfrac" | "nicefrac" => Some(2),
        _ => siunitx::arguments_of(name),
    }
}

/// A command that is wrongly used is left as it is, and so becomes a gap.
pub fn rewritten(source: &str) -> String {
    rewritten_at(source, 0)
}

fn rewritten_at(source: &str, depth: usize) -> String {
    let (mut done, mut input, mut endings) =
        (String::with_capacity(source.len()), Arguments { rest: source }, Vec::new());
    while let Some(token) = input.token() {
        // The parser drops a last row whose last cell is empty, unless the row is ended.
        if token == r"\end" && done.trim_end().strip_suffix('&').is_some_and(|row| !row.ends_with('\\')) {
            done += r"\\ ";
        }
        let mut ahead = Arguments { rest: input.rest };
        let instead = match token {
            "_" if ahead.take_while(|next| next == '_').len() > 1 => Some(BLANK.to_string()),
            r"\begin" => arrays::opening(&mut ahead, &mut endings),
            r"\end" => ahead.group().and_then(|_| endings.pop().flatten()),
            _ if !token.starts_with('\\') || depth == DEEPEST => None,
            r"\ensuremath" => ahead.required().map(|inside| in_either_mode(&rewritten_at(inside, depth + 1))),
            _ => match formula(&token[1..], &mut ahead) {
                Some(formula) => Some(in_either_mode(&rewritten_at(&formula, depth + 1))),
                None => {
                    ahead.rest = input.rest;
                    replacement(token, &mut ahead).map(|instead| rewritten_at(&instead, depth + 1))
                }
            },
        };
        match instead {
            // The blank keeps it from running on into a command before it.
            Some(instead) => {
                let is_open = done.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).ends_with('\\');
                done.extend([if is_open && !instead.starts_with(['\\', '{']) { " " } else { "" }, &instead]);
                input = ahead;
            }
            None => done += token,
        }
    }
    done
}

fn in_either_mode(formula: &str) -> String {
    format!(r"{{\TextOrMath{{${formula}$}}{{{formula}}}}}")
}

fn formula(name: &str, arguments: &mut Arguments) -> Option<String> {
    match name {
        "ce" => mhchem::equation(arguments.required()?),
        "pu" => siunitx::typed_quantity(arguments.required()?),
        _ => siunitx::command(name, arguments),
    }
}

fn replacement(command: &str, arguments: &mut Arguments) -> Option<String> {
    match command {
        // In the physics package it only makes the brackets after it grow.
        r"\qty" if arguments.rest.trim_start().starts_with(['(', '[', '|']) => return Some(String::new()),
        r"\dv" => return derivative(r"\mathrm{d}", arguments),
        r"\pdv" => return derivative(r"\partial ", arguments),
        r"\enclose" => return enclosure(arguments),
        r"\multicolumn" => return arrays::spanning_cell(arguments),
        _ => {}
    }
    let (_, shape, template) = TEMPLATES.iter().find(|(name, ..)| *name == command)?;
    let mut given = Vec::new();
    for part in shape.chars() {
        match part {
            's' => _ = arguments.accept("*"),
            'o' => _ = arguments.option(),
            _ => given.push(arguments.required()?),
        }
    }
    let mut pieces = template.split('#');
    let first = pieces.next()?.to_string();
    Some(pieces.fold(first, |done, piece| done + given[usize::from(piece.as_bytes()[0] - b'1')] + &piece[1..]))
}

/// As the physics package takes them: an order, then the variable alone, or the function and its variables.
fn derivative(sign: &str, arguments: &mut Arguments) -> Option<String> {
    arguments.accept("*");
    let order = arguments.option().map(|order| format!("^{{{order}}}")).unwrap_or_default();
    Some(match (arguments.required()?, arguments.group(), arguments.group()) {
        (function, Some(first), Some(second)) => {
            format!(r"\frac{{{sign}^2 {function}}}{{{sign}{first}{sign}{second}}}")
        }
        (function, Some(variable), _) => format!(r"\frac{{{sign}{order} {function}}}{{{sign}{variable}{order}}}"),
        (variable, ..) => format!(r"\frac{{{sign}{order}}}{{{sign}{variable}{order}}}"),
    })
}

/// MathJax's command, which takes the names of MathML's notations.
fn enclosure(arguments: &mut Arguments) -> Option<String> {
    let (notation, _, body) = (arguments.group()?.trim(), arguments.option(), arguments.required()?);
    Some(match notation {
        "circle" => format!(r"\text{{\textcircled{{${body}$}}}}"),
        "box" | "roundedbox" => format!(r"\boxed{{{body}}}"),
        "longdiv" => format!(r"\overline{{){body}}}"),
        _ if notation.ends_with("strike") => format!(r"\cancel{{{body}}}"),
        _ => return None,
    })
}
