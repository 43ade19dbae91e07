use mathlift_ink::draw::draw;
use mathlift_ink::stroke::{Stroke, extent};
use mathlift_ink::{InkError, strokes_in};
use mathlift_scan::Plane;
use mathlift_symbols::Rect;

fn line(from: [f32; 2], to: [f32; 2]) -> Stroke {
    Stroke(vec![from, to])
}

/// "1/7 + 1" in a box of 180 by 110.
fn writing() -> Vec<Stroke> {
    vec![
        line([30.0, 5.0], [28.0, 42.0]),
        line([4.0, 55.0], [58.0, 54.0]),
        Stroke(vec![[15.0, 68.0], [42.0, 67.0], [24.0, 104.0]]),
        line([78.0, 54.0], [112.0, 56.0]),
        line([95.0, 38.0], [96.0, 72.0]),
        line([140.0, 34.0], [137.0, 76.0]),
    ]
}

fn picture(width: usize, height: usize, strokes: &[Stroke], pen: f32) -> Plane {
    let mut image = Plane::blank(width, height);
    strokes.iter().for_each(|stroke| draw(&mut image, stroke, pen, |_| {}));
    image
}

fn overlay(image: &mut Plane, other: &Plane, darkness: u8) {
    for (ink, &other) in image.pixels.iter_mut().zip(&other.pixels) {
        *ink = (*ink).max((u16::from(other) * u16::from(darkness) / 255) as u8);
    }
}

fn lowered(stroke: &Stroke) -> Stroke {
    stroke.mapped(|[x, y]| [x + 200.0, y + 200.0])
}

fn on_page() -> Vec<Stroke> {
    writing().iter().map(|stroke| stroke.mapped(|[x, y]| [x + 200.0, y + 100.0])).collect()
}

fn assert_found(image: Plane, written: &[Stroke], case: &str) {
    let found = strokes_in(image).unwrap().strokes;
    let near = |a: &[Stroke], b: &[Stroke]| {
        let points = |strokes: &[Stroke]| strokes.iter().flat_map(|stroke| stroke.resampled(40).0).collect::<Vec<_>>();
        let others = points(b);
        points(a).iter().all(|&[x, y]| others.iter().any(|other| (other[0] - x).hypot(other[1] - y) < 4.5))
    };
    assert!(near(&found, written), "{case}: something was invented in {:?}", extent(&found));
    assert!(near(written, &found), "{case}: something was lost");
}

fn ruled(darkness: u8, slope: f32, is_squared: bool) -> Plane {
    let level = (0..9).map(|at| 9.0 + 38.0 * at as f32).map(|y| line([0.0, y], [600.0, y + 600.0 * slope]));
    let upright = (0..16).filter(|_| is_squared).map(|at| 21.0 + 38.0 * at as f32).map(|x| line([x, 0.0], [x, 330.0]));
    let (rules, mut image) =
        (picture(600, 330, &level.chain(upright).collect::<Vec<_>>(), 1.5), picture(600, 330, &on_page(), 3.5));
    overlay(&mut image, &rules, darkness);
    image
}

#[test]
fn strokes_are_found_with_any_pen() {
    for pen in [1.2, 3.0, 6.0] {
        assert_found(picture(600, 330, &on_page(), pen), &on_page(), &format!("pen {pen}"));
    }
}

#[test]
fn ruled_and_squared_paper_adds_nothing_and_takes_nothing() {
    for (darkness, slope, is_squared) in [(90, 0.0, false), (170, 0.02, false), (255, -0.01, false), (150, 0.0, true)] {
        assert_found(ruled(darkness, slope, is_squared), &on_page(), &format!("{darkness} {slope} {is_squared}"));
    }
}

#[test]
fn a_fraction_bar_as_wide_as_the_cutting_is_kept() {
    let mut strokes = vec![line([0.0, 55.0], [200.0, 55.0])];
    strokes.extend(
        [20.0, 90.0, 170.0]
            .into_iter()
            .flat_map(|x| [line([x, 4.0], [x - 9.0, 42.0]), line([x, 68.0], [x + 5.0, 104.0])]),
    );
    assert_found(picture(200, 110, &strokes, 3.0), &strokes, "bar");
}

#[test]
fn chalk_shadow_and_dust_change_nothing() {
    let clean = picture(600, 330, &on_page(), 3.5);
    let toned = |tone: &dyn Fn(usize, u8) -> u8| Plane {
        pixels: clean.pixels.iter().enumerate().map(|(at, &ink)| tone(at % 600, ink)).collect(),
        ..clean.clone()
    };
    assert_found(toned(&|_, ink| 220 - ink / 4 * 3), &on_page(), "chalk");
    assert_found(toned(&|x, ink| ink.max((x / 5) as u8)), &on_page(), "shadow");
    assert_found(toned(&|x, ink| if x > 290 { 125 + ink / 2 } else { ink }), &on_page(), "sharp shadow");
    assert_found(toned(&|_, ink| 15 + ink / 4), &on_page(), "light pencil");
    let mut on_desk = Plane { width: 1200, height: 900, pixels: vec![195; 1200 * 900] };
    (100..800).for_each(|y| on_desk.pixels[y * 1200..][150..1000].fill(15));
    overlay(&mut on_desk, &picture(1200, 900, &on_page().iter().map(lowered).collect::<Vec<_>>(), 3.5), 230);
    assert_found(on_desk, &on_page().iter().map(lowered).collect::<Vec<_>>(), "dark desk");
    let mut dusty = clean.clone();
    draw(&mut dusty, &Stroke(vec![[520.0, 40.0]]), 3.5, |_| {});
    assert_found(dusty, &on_page(), "dust");
}

#[test]
fn a_blot_or_a_faint_dot_makes_only_the_writing_near_it_unsure() {
    let (clean, near, far) = (picture(600, 330, &on_page(), 2.5), extent(&on_page()), Rect::new(0.0, 0.0, 60.0, 60.0));
    assert_eq!(strokes_in(clean.clone()).unwrap().certainty(near), 1.0);
    for (width, darkness) in [(20.0, 255), (3.0, 60)] {
        let mut image = clean.clone();
        overlay(&mut image, &picture(600, 330, &[line([370.0, 170.0], [371.0, 171.0])], width), darkness);
        let traced = strokes_in(image).unwrap();
        assert!(traced.certainty(near) < 0.8 && traced.certainty(far) == 1.0 && extent(&traced.strokes).right < 350.0);
    }
}

#[test]
fn pencil_and_marker_are_read_beside_a_fine_black_pen() {
    let second: Vec<Stroke> = writing().iter().map(|stroke| stroke.mapped(|[x, y]| [x + 420.0, y + 200.0])).collect();
    for (width, darkness) in [(2.5, 100), (2.5, 65), (8.0, 255)] {
        let mut image = picture(600, 330, &on_page(), 1.8);
        overlay(&mut image, &picture(600, 330, &second, width), darkness);
        assert_found(image, &[on_page(), second.clone()].concat(), &format!("{width} {darkness}"));
    }
}

#[test]
fn writing_too_faint_to_read_is_reported() {
    let mut image = picture(600, 330, &on_page(), 2.5);
    assert_eq!(strokes_in(image.clone()).unwrap().illegible, None);
    let sevens = [0.0, 50.0].map(|left| writing()[2].mapped(|[x, y]| [x + left, y + 200.0]));
    overlay(&mut image, &picture(600, 330, &sevens, 2.5), 48);
    assert!(strokes_in(image).unwrap().illegible.unwrap().likeness(extent(&sevens)) > 0.8);
}

#[test]
fn dotted_paper_adds_nothing() {
    let dots: Vec<Stroke> =
        (0..300).map(|at| Stroke(vec![[(at % 25 * 24 + 6) as f32, (at / 25 * 27 + 9) as f32]])).collect();
    let is_clear =
        |dot: &Stroke| on_page().iter().all(|stroke| !stroke.rect().grown(6.0, 6.0).holds_centre_of(dot.rect()));
    let mut image = picture(600, 330, &on_page(), 3.0);
    overlay(&mut image, &picture(600, 330, &dots.into_iter().filter(is_clear).collect::<Vec<_>>(), 3.0), 160);
    assert_found(image, &on_page(), "dotted");
}

#[test]
fn an_image_without_writing_is_refused() {
    for (width, height, tone) in [(1, 1, 0), (300, 200, 0), (300, 200, 255), (5, 900, 90)] {
        let image = Plane { width, height, pixels: vec![tone; width * height] };
        assert_eq!(strokes_in(image).err(), Some(InkError::Empty), "{width} {tone}");
    }
}
