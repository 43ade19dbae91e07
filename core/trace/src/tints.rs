//! Areas of one tint, such as bars and shading.

use image::RgbImage;
use mathlift_scan::Plane;
use mathlift_scene::{Paint, Path};

use crate::filters::{colour_at, over_squares};
use crate::outline::outline;

/// In ems: ink that holds a square of this side is an area, and a white line across it is no wider than the next.
const NARROWEST: f32 = 0.68;
const WIDEST_SEAM: f32 = 0.16;
/// In darkness: the palest tint, and how far one tint may vary.
pub const PALEST: u8 = 14;
const EVEN: u8 = 12;

/// Much of it is inked, in many shades.
pub fn is_photograph(darkness: &Plane) -> bool {
    const INKED_SHARE: f32 = 0.2;
    const CHIEF_SHADES: usize = 5;
    const CHIEF_SHARE: f32 = 0.55;
    let mut shades = [0_usize; 32];
    // The edges of strokes have every shade, so only pixels that are like those a little way off are counted.
    let below = darkness.pixels.iter().skip(2 * darkness.width + 2);
    let level =
        darkness.pixels.iter().zip(below).filter(|(own, other)| own.abs_diff(**other) < 48 && **own.min(other) > 24);
    level.for_each(|(own, _)| shades[usize::from(own / 8)] += 1);
    shades.sort_unstable();
    let (inked, chief) =
        (shades.iter().sum::<usize>() as f32, shades.iter().rev().take(CHIEF_SHADES).sum::<usize>() as f32);
    inked > INKED_SHARE * darkness.pixels.len() as f32 && chief < CHIEF_SHARE * inked
}

/// `ink` is what is darker than its ground.
pub fn are_mottled(ink: &Plane, ground: &Plane) -> bool {
    const TINTED_SHARE: f32 = 0.06;
    const UNEVEN_SHARE: f32 = 0.3;
    let on_tint = || ink.pixels.iter().zip(&ground.pixels).filter(|(_, ground)| **ground >= 3 * PALEST);
    let (tinted, uneven) = (on_tint().count() as f32, on_tint().filter(|(ink, _)| **ink > EVEN).count() as f32);
    tinted > TINTED_SHARE * ink.pixels.len() as f32 && uneven > UNEVEN_SHARE * tinted
}

/// The darkness of the ground under each pixel, and the areas.
pub fn take(picture: &RgbImage, darkness: &Plane, em: f32) -> (Plane, Vec<Path>) {
    let [reach, seam] = [NARROWEST, WIDEST_SEAM].map(|side| (side * em / 2.0).round().max(1.0) as usize);
    let mut ground =
        over_squares(&over_squares(&over_squares(darkness, reach, u8::min), reach + seam, u8::max), seam, u8::min);
    let (width, mut area_of, mut paths) = (ground.width, vec![0_u32; ground.pixels.len()], Vec::new());
    for seed in 0..area_of.len() {
        // The first pixels of an area are its blurred edge, so its tint is that of a pixel further in.
        let level = ground.pixels[seed];
        if level < PALEST
            || area_of[seed] != 0
            || ground.pixels.get(seed + 2 * width + 2).is_none_or(|inner| inner.abs_diff(level) > EVEN / 2)
        {
            continue;
        }
        let number = seed as u32 + 1;
        // Two colours may be equally dark.
        let own = chroma(picture, (seed + (reach + seam) * (width + 1)).min(area_of.len() - 1));
        let is_like = |at: usize| {
            let is_other = || darkness.pixels[at].abs_diff(level) <= 2 * EVEN && is_other_hue(chroma(picture, at), own);
            ground.pixels[at].abs_diff(level) <= EVEN && !is_other()
        };
        let mut members = flood(vec![seed], number, &mut area_of, width, usize::MAX, is_like);
        if members.len() < 3 * reach * reach {
            continue;
        }
        // Squares do not reach into a sharp corner or a curved edge. Black would run on into the lines that it touches.
        if level < 200 {
            let is_same = |at: usize| darkness.pixels[at].abs_diff(level) <= EVEN;
            members = flood(members, number, &mut area_of, width, reach, is_same);
            members.iter().for_each(|&at| ground.pixels[at] = ground.pixels[at].max(level));
        }
        let (first, place) =
            (members.iter().copied().min().unwrap_or(seed), |at: usize| [(at % width) as f32, (at / width) as f32]);
        let is_in = |x: i32, y: i32| {
            x >= 0 && y >= 0 && (x as usize) < width && area_of.get(y as usize * width + x as usize) == Some(&number)
        };
        let colour = colour_at(picture, members.iter().step_by(1 + members.len() / 200).map(|&at| place(at)));
        paths.push(Path::new(outline(place(first).map(|part| part as i32), is_in), Paint::Fill, colour));
    }
    (ground, paths)
}

/// How far red and blue lie over green, at a pixel that is known by its number.
fn chroma(picture: &RgbImage, at: usize) -> [i16; 2] {
    let [red, green, blue] = [0, 1, 2].map(|part| i16::from(picture.as_raw()[3 * at + part]));
    [red - green, blue - green]
}

fn is_other_hue(a: [i16; 2], b: [i16; 2]) -> bool {
    const FAR: u16 = 60;
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) > FAR
}

/// Gives `number` to `members`, and to the free pixels that they reach in so many steps.
fn flood(
    mut members: Vec<usize>,
    number: u32,
    area_of: &mut [u32],
    width: usize,
    steps: usize,
    is_like: impl Fn(usize) -> bool,
) -> Vec<usize> {
    members.iter().for_each(|&at| area_of[at] = number);
    let mut edge = 0..members.len();
    for _ in 0..steps {
        for at in edge.clone() {
            let at = members[at];
            let beside = [
                (!at.is_multiple_of(width)).then(|| at - 1),
                (at % width + 1 < width).then_some(at + 1),
                at.checked_sub(width),
                Some(at + width),
            ];
            for other in beside.into_iter().flatten() {
                if area_of.get(other) == Some(&0) && is_like(other) {
                    area_of[other] = number;
                    members.push(other);
                }
            }
        }
        edge = edge.end..members.len();
        if edge.is_empty() {
            break;
        }
    }
    members
}
