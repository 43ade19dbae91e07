use super::element::{Element, Loaded, position};
use super::names::Named;
use crate::{Face, FractionLine, Math, Spatial, SpatialRow};

const ACCENTS: &str = "ˆ˜¯˙¨ˇ˘´`˚→←↔⌢⏞_⏟";

/// Several nodes where one is expected are taken as a row, so that a person need not group them.
pub fn row(elements: Vec<Element>) -> Loaded<Math> {
    Ok(Math::row(all(elements)?))
}

fn all(elements: Vec<Element>) -> Loaded<Vec<Math>> {
    elements.into_iter().map(math).collect()
}

fn part(element: Option<Element>) -> Loaded<Option<Box<Math>>> {
    element.map(|element| Ok(row(element.children()?)?.into())).transpose()
}

fn math(element: Element) -> Loaded<Math> {
    let inside = || row(element.children()?).map(Box::new);
    Ok(match element.name() {
        "i" => Math::Identifier(element.text()?, element.optional_with("face", Face::named)?.unwrap_or(Face::Italic)),
        "n" => Math::Number(element.text()?),
        "o" => Math::Operator(element.text()?.parse().map_err(|_| element.fault("<o> holds exactly one character"))?),
        "function" => Math::Function(element.text()?),
        "text" => Math::Text(element.text()?),
        "space" => Math::Space,
        "unread" => Math::Gap,
        "group" => Math::Row(all(element.children()?)?),
        name @ ("scripts" | "prescripts" | "limits") => {
            let ([below, above], base) = element.parts(["below", "above"])?;
            let (base, below, above) = (row(base)?.into(), part(below)?, part(above)?);
            match name {
                "scripts" => Math::Scripts { base, below, above },
                "prescripts" => Math::Prescripts { base, below, above },
                _ => Math::Limits { base, below, above },
            }
        }
        "radical" => {
            let ([index], radicand) = element.parts(["index"])?;
            Math::Radical { radicand: row(radicand)?.into(), index: part(index)? }
        }
        name @ ("fraction" | "stack") => match <[Math; 2]>::try_from(all(element.children()?)?) {
            Ok([above, below]) => {
                let line = if element.flag("slanted")? { FractionLine::Slanted } else { FractionLine::Level };
                Math::Fraction { above: above.into(), below: below.into(), line: (name == "fraction").then_some(line) }
            }
            Err(_) => {
                return Err(element.fault(format!("<{name}> holds exactly two parts; put a longer one in <group>")));
            }
        },
        "accent" => {
            let mark = element
                .required_with("mark", |mark| mark.parse().ok().filter(|&mark: &char| ACCENTS.contains(mark)))?;
            Math::Accent { base: inside()?, mark }
        }
        "fenced" => {
            Math::Fenced { open: element.optional("open")?, body: inside()?, close: element.optional("close")? }
        }
        "array" => {
            Math::Table { rows: element.each("row", |row| all(row.children()?))?, alignment: element.choice("align")? }
        }
        "blank" => {
            element.only([])?;
            Math::Blank(element.choice("shape")?)
        }
        "enclosed" => Math::Enclosed { body: inside()?, by: element.choice("by")? },
        "spatial" => Math::Spatial(spatial(element)?),
        _ => return Err(element.out_of_place()),
    })
}

fn spatial(element: Element) -> Loaded<Spatial> {
    let rows = element.each("row", |row| {
        let cells = all(row.children()?)?;
        Ok(SpatialRow { cells, is_carries: row.flag("carries")?, has_rule_below: row.flag("ruled")? })
    })?;
    let work = Spatial { kind: element.choice("kind")?, rows, bars: Vec::new() };
    let columns = |text: &str| text.split_whitespace().map(|column| position(column, work.width())).collect();
    Ok(Spatial { bars: element.optional_with("bars", columns)?.unwrap_or_default(), ..work })
}
