//! The numbers, units and quantities of siunitx.

use super::arguments::Arguments;

/// Each command, an equals sign, and its symbol.
const PREFIXES: &str = "quecto=q ronto=r yocto=y zepto=z atto=a femto=f pico=p nano=n micro=μ milli=m centi=c deci=d \
    deca=da deka=da hecto=h kilo=k mega=M giga=G tera=T peta=P exa=E zetta=Z yotta=Y ronna=R quetta=Q";
const UNITS: &str = "metre=m meter=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd becquerel=Bq \
    coulomb=C farad=F gray=Gy hertz=Hz henry=H joule=J katal=kat lumen=lm lux=lx newton=N ohm=Ω pascal=Pa radian=rad \
    siemens=S sievert=Sv steradian=sr tesla=T volt=V watt=W weber=Wb degreeCelsius=°C celsius=°C day=d hour=h minute=min \
    hectare=ha litre=L liter=L tonne=t dalton=Da electronvolt=eV astronomicalunit=au atomicmassunit=u amu=u bel=B \
    decibel=dB neper=Np bar=bar angstrom=Å mmHg=mmHg bit=bit byte=B percent=% degree=° arcminute=′ arcsecond=″ kWh=kWh";
/// The units that have short commands, such as `\km` and `\uA`.
const SHORT_UNITS: &str = "m g s mol A l L Hz N Pa ohm V W J eV F H C T K dB";

fn symbol(table: &'static str, name: &str) -> Option<&'static str> {
    table.split(' ').find_map(|entry| entry.strip_prefix(name)?.strip_prefix('='))
}

fn short_unit(name: &str) -> Option<String> {
    let prefix = SHORT_UNITS.split(' ').filter_map(|unit| name.strip_suffix(unit)).min_by_key(|prefix| prefix.len())?;
    (prefix.len() <= 1 && "fpnumcdhkMGT".contains(prefix))
        .then(|| prefix.replace('u', "μ") + &name[prefix.len()..].replace("ohm", "Ω"))
}

/// How many arguments in braces a command takes, if it is of this package.
pub fn arguments_of(name: &str) -> Option<usize> {
    Some(match name {
        "num" | "si" | "unit" | "ang" | "numlist" | "numproduct" => 1,
        "SI" | "qty" | "numrange" | "SIlist" | "qtylist" | "qtyproduct" => 2,
        "SIrange" | "qtyrange" => 3,
        _ => return None,
    })
}

pub fn command(name: &str, arguments: &mut Arguments) -> Option<String> {
    arguments_of(name)?;
    let (options, first) = (arguments.option().unwrap_or_default().replace(' ', ""), arguments.group()?);
    let (amounts, joint): (Vec<&str>, _) = match name {
        "si" | "unit" => return units(first),
        "ang" => {
            let parts = first.split(';').zip(["°", "'", "''"]).filter(|(part, _)| !part.trim().is_empty());
            return parts.map(|(part, sign)| Some(number(&rounded(part, &options)?) + sign)).collect();
        }
        _ if name.ends_with("range") => (vec![first, arguments.group()?], r"\text{ to }"),
        _ if name.ends_with("list") => (first.split(';').collect(), r"\text{ and }"),
        _ if !first.contains('\\') => (first.split('x').collect(), r"\times "),
        _ => (first.split(" x ").collect(), r"\times "),
    };
    let before = if name == "SI" { arguments.option().unwrap_or_default() } else { "" };
    let unit = if name.starts_with("num") { String::new() } else { spaced(units(arguments.required()?)?) };
    let quantity = |amount: &&str| Some(format!("{before}{}{unit}", number(&rounded(amount, &options)?)));
    let mut quantities: Vec<String> = amounts.iter().map(quantity).collect::<Option<_>>()?;
    let last = quantities.pop()?;
    let others = quantities.join(if name.ends_with("list") { r",\quad " } else { joint });
    Some(if others.is_empty() { last } else { format!("{others}{joint}{last}") })
}

fn option<'a>(options: &'a str, name: &str) -> Option<&'a str> {
    options.split(',').find_map(|own| own.strip_prefix(name)?.strip_prefix('='))
}

/// To so many places or figures, if the options ask for that.
fn rounded(amount: &str, options: &str) -> Option<String> {
    let Some(mode) = option(options, "round-mode").filter(|mode| !["none", "off"].contains(mode)) else {
        return Some(amount.to_string());
    };
    let precision = i32::from(option(options, "round-precision").map_or(Some(2), |own| own.parse::<u8>().ok())?);
    let amount = amount.trim();
    let (amount, exponent) = amount.split_at(amount.find(['e', 'E']).unwrap_or(amount.len()));
    let (sign, amount) = amount.strip_prefix('-').map_or(("", amount), |rest| ("-", rest));
    let point = if amount.contains(',') { ',' } else { '.' };
    let (whole, decimals) = amount.split_once(point).unwrap_or((amount, ""));
    let (digits, scale) = (format!("{whole}{decimals}").parse::<u64>().ok().map(u128::from)?, decimals.len() as i32);
    let power = |exponent: i32| 10_u128.checked_pow(exponent.max(0) as u32);
    let nearest = |places: i32| power(scale - places).map(|step| (digits + step / 2) / step * step);
    let for_figures = |digits: u128| Some(precision + scale - digits.checked_ilog10()? as i32 - 1);
    let places = match mode {
        "places" => precision,
        // 9.96 gains a figure.
        "figures" => for_figures(nearest(for_figures(digits)?)?)?,
        _ => return None,
    };
    let (unit, width) = (power(places)?, places.max(0) as usize);
    let kept = nearest(places)?.checked_mul(unit)? / power(scale)?;
    let decimals = if places > 0 { format!("{point}{:0width$}", kept % unit) } else { String::new() };
    Some(format!("{sign}{}{decimals}{exponent}", kept / unit))
}

/// mhchem's `\pu`, where the number and the unit are one argument.
pub fn typed_quantity(text: &str) -> Option<String> {
    let text = text.trim().replace("//", "/");
    if !text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
        return units(&text);
    }
    let is_exponent = |at: usize| {
        text[at..].starts_with(['e', 'E'])
            && text[at + 1..].starts_with(|next: char| next.is_ascii_digit() || next == '-')
    };
    let end =
        text.char_indices().find(|&(at, next)| !next.is_ascii_digit() && !"+-.,".contains(next) && !is_exponent(at));
    let (amount, unit) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    Some(number(amount) + &spaced(units(unit)?))
}

fn spaced(unit: String) -> String {
    if unit.is_empty() || unit == "°" { unit } else { format!(r"\,{unit}") }
}

/// Whatever is more than a number is mathematics as it stands.
fn number(text: &str) -> String {
    let text = text.trim().replace("+-", r"\pm ");
    let is_power = |power: &str| power.trim().trim_start_matches(['+', '-']).parse::<u32>().is_ok();
    let digits = |text: &str| {
        let (sign, digits) = text.split_at(text.len() - text.trim_start_matches(['+', '-']).len());
        let zero = if digits.starts_with(['.', ',']) { "0" } else { "" };
        let digits =
            if digits.contains('\\') { digits.to_string() } else { digits.replace(' ', "").replace(',', "{,}") };
        format!("{sign}{zero}{digits}")
    };
    match text.rsplit_once(['e', 'E', 'd', 'D']).filter(|(_, power)| is_power(power)) {
        Some((amount, power)) => {
            let power = format!("10^{{{}}}", power.trim().trim_start_matches('+'));
            match amount.trim() {
                sign @ ("" | "-" | "+") => format!("{sign}{power}"),
                amount if amount.contains(r"\pm") => format!(r"({})\times {power}", digits(amount)),
                amount => format!(r"{}\times {power}", digits(amount)),
            }
        }
        None => digits(&text),
    }
}

#[derive(Default)]
struct Factor {
    /// What parts it from the one before.
    joint: &'static str,
    symbol: String,
    qualifier: String,
    power: String,
    is_divisor: bool,
}

fn units(text: &str) -> Option<String> {
    let (mut input, mut factors, mut next) = (Arguments { rest: text }, Vec::<Factor>::new(), Factor::default());
    loop {
        let letters = input.take_while(|letter| letter.is_alphabetic() || letter == '°');
        let whole = if !letters.is_empty() {
            letters.to_string()
        } else {
            let Some(token) = input.token() else { break };
            let name = token.strip_prefix('\\').unwrap_or_default();
            match token {
                " " | "." | "~" | "*" | r"\," | r"\ " | r"\cdot" | "{" | "}" | r"\mathrm" | r"\text" => {}
                "/" => next.joint = "/",
                r"\per" => next.is_divisor = true,
                r"\square" => next.power = "2".into(),
                r"\cubic" => next.power = "3".into(),
                r"\raiseto" => next.power = input.required()?.into(),
                r"\squared" => factors.last_mut()?.power = "2".into(),
                r"\cubed" => factors.last_mut()?.power = "3".into(),
                "^" | r"\tothe" => {
                    let sign = if input.accept("-") { "-" } else { "" };
                    factors.last_mut()?.power = format!("{sign}{}", input.required()?);
                }
                "_" | r"\of" => factors.last_mut()?.qualifier = input.required()?.into(),
                // As in "mol-1".
                _ if token.starts_with(|first: char| first.is_ascii_digit() || first == '-') && !factors.is_empty() => {
                    factors.last_mut()?.power = format!("{token}{}", input.take_while(|digit| digit.is_ascii_digit()))
                }
                r"\mu" => next.symbol.push('μ'),
                _ if let Some(prefix) = symbol(PREFIXES, name) => next.symbol += prefix,
                _ => {
                    next.symbol += &match token {
                        r"\%" | "%" => "%".to_string(),
                        r"\Omega" => "Ω".to_string(),
                        "(" | ")" | "1" | r"\$" | r"\pounds" | r"\euro" => token.to_string(),
                        _ => symbol(UNITS, name).map(String::from).or_else(|| short_unit(name))?,
                    };
                    factors.push(std::mem::take(&mut next));
                }
            }
            continue;
        };
        next.symbol += &whole;
        factors.push(std::mem::take(&mut next));
    }
    factors.extend(Some(next).filter(|last| !last.symbol.is_empty()));
    Some(factors.iter().enumerate().map(|(at, factor)| factor.latex(at == 0)).collect())
}

impl Factor {
    fn latex(&self, is_first: bool) -> String {
        let joint = if self.joint.is_empty() && !is_first { r"\," } else { self.joint };
        let symbol = match self.symbol.as_str() {
            "%" => r"\%".to_string(),
            "′" => "'".to_string(),
            "″" => "''".to_string(),
            "Å" => r"\text{Å}".to_string(),
            sign if !sign.contains(char::is_alphabetic) || sign.starts_with('\\') => sign.to_string(),
            letters => format!(r"\mathrm{{{}}}", letters.replace(['μ', 'µ'], r"\mu ").replace('Ω', r"\Omega ")),
        };
        let qualifier =
            if self.qualifier.is_empty() { String::new() } else { format!(r"_{{\mathrm{{{}}}}}", self.qualifier) };
        let power = match (self.is_divisor, self.power.as_str()) {
            (false, "") => String::new(),
            (false, power) => format!("^{{{power}}}"),
            (true, "") => "^{-1}".to_string(),
            (true, power) => format!("^{{{}}}", power.strip_prefix('-').map_or(format!("-{power}"), String::from)),
        };
        format!("{joint}{symbol}{qualifier}{power}")
    }
}
