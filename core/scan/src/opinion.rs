//! What a network says of a mark, and the glyph that this comes to.

use std::sync::LazyLock;

use mathlift_symbols::{Face, Glyph, Rect};

use crate::classes::{CLASSES, KNOWN};
use crate::finder::{Mark, MarkKind};

/// Training shows rare symbols far more often than print does. This is by how much, as a natural logarithm.
static RARITY: LazyLock<Vec<f32>> = LazyLock::new(|| {
    const COMMON: &str = "\u{fffd}\u{fffc}─£€₹½¼¾∙∠△÷αβγδεϵζηθκλμνξπρστφϕχψωΓΔΘΛΣΠΦΨΩℓ∞∂∇∀∃∅¬−–—‘’“”′±×⋅∗∘∩∪∧∨⊕⊗≤≥⩽⩾≦≧≠≡∼≈≅≃⊂⊆∈∉→⇒⇔↦∑∏∫⋃⋂√‖⟨⟩ˆ˜¯˙⃗⋮⋱□ﬀﬁﬂﬃéèàáíóñäöüß§";
    CLASSES.iter().map(|&class| if class.is_ascii() || COMMON.contains(class) { 0.0 } else { 1.2 }).collect()
});

/// Each group is read as one when certainty is reckoned: its members print alike, and mean the same where they stand.
const ALIKE: &[&str] = &["-−–—─¯", "≤⩽≦", "≥⩾≧", "→⟶", "←⟵", "⇒⟹", "⇔⟺", "↦⟼", "↔⟷", "’′", "ϵε", "ϕφ", "ρϱ", "κϰ"];
/// A candidate less likely than this is not kept.
const FAINTEST_CANDIDATE: f32 = 0.004;
/// Face, mathematics or not, script level, start of a word, and then baseline and size.
pub const TRAITS: usize = Face::ALL.len() + 2 + 3 + 2 + 2;

/// Logits.
pub struct Opinion {
    /// Of the classes by shape alone, and among the neighbours.
    pub alone: Vec<f32>,
    pub classes: Vec<f32>,
    pub traits: Vec<f32>,
}

impl Opinion {
    /// From a network's outputs, which have a row for each mark.
    pub fn all_of(alone: &[f32], classes: &[f32], traits: &[f32]) -> Vec<Opinion> {
        let rows = alone.chunks(CLASSES.len()).zip(classes.chunks(CLASSES.len())).zip(traits.chunks(TRAITS));
        rows.map(|((alone, classes), traits)| Opinion {
            alone: alone.into(),
            classes: classes.into(),
            traits: traits.into(),
        })
        .collect()
    }

    pub fn reading(&self, mark: &Mark, em: f32) -> MarkReading {
        reading(mark, em, &self.alone, &self.classes, &self.traits)
    }
}

/// The likeliest glyph for a mark.
#[derive(Clone)]
pub struct MarkReading {
    pub glyph: Glyph,
    pub kind: MarkKind,
    /// The chance that the mark is no glyph at all.
    pub nothing: f32,
    /// The chance that it is a sign that we do not know.
    pub unknown: f32,
    /// All that the reader knows of the mark, for the parser. Empty if that no longer holds.
    pub(crate) state: Vec<f32>,
}

impl MarkReading {
    pub(crate) fn mark(&self) -> Mark {
        Mark { rect: self.glyph.rect, kind: self.kind, strength: 1.0 }
    }

    pub fn is_glyph(&self) -> bool {
        self.nothing < 0.5
    }

    /// Makes it a sign that has been told by the measures of its strokes.
    pub fn redefine(&mut self, character: char, rect: Rect) {
        let glyph = &mut self.glyph;
        (glyph.character, glyph.rect, glyph.certainty, glyph.candidates) = (character, rect, 1.0, Vec::new());
        self.state.clear();
        (self.kind, self.nothing, self.unknown) = (MarkKind::Wide, 0.0, 0.0);
    }
}

pub fn is_alike(a: char, b: char) -> bool {
    a == b || ALIKE.iter().any(|group| group.contains(a) && group.contains(b))
}

/// Faces that mean the same in a formula give the same.
pub fn meaning(face: Face) -> (Option<Face>, bool) {
    (face.is_mathematical().then_some(face), face.is_bold())
}

pub fn chances(logits: &[f32]) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut chances: Vec<f32> =
        logits.iter().map(|logit| if most - logit > 14.0 { 0.0 } else { libm::expf(logit - most) }).collect();
    let total: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
    chances
}

pub fn likeliest(chances: &[f32]) -> usize {
    (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
}

fn reading(mark: &Mark, em: f32, alone: &[f32], classes: &[f32], traits: &[f32]) -> MarkReading {
    let weighed = |logits: &[f32]| {
        chances(&logits.iter().zip(&*RARITY).map(|(logit, rarity)| logit - rarity).collect::<Vec<_>>())
    };
    let known = *KNOWN;
    let best = 1 + likeliest(
        &classes[1..known].iter().zip(&RARITY[1..]).map(|(logit, rarity)| logit - rarity).collect::<Vec<_>>(),
    );
    let (character, classes, alone) = (CLASSES[best], weighed(classes), weighed(alone));
    let group = ALIKE.iter().find(|group| group.contains(character));
    let is_alike = |class: usize| class == best || group.is_some_and(|group| group.contains(CLASSES[class]));
    let certainty: f32 =
        (1..classes.len()).filter(|&class| classes[class] > 0.0 && is_alike(class)).map(|class| classes[class]).sum();

    // The shape alone is a second opinion, which counts against a reading that rests only on context.
    let chance = |class: usize| classes[class].max(0.1 * alone[class]);
    let others = (0..known).filter(|&class| chance(class) >= FAINTEST_CANDIDATE && !is_alike(class));
    let mut candidates: Vec<_> = others.map(|class| ((class > 0).then(|| CLASSES[class]), chance(class))).collect();
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    candidates.truncate(3);

    let (faces, rest) = traits.split_at(Face::ALL.len());
    let faces = chances(faces);
    let face = if character.is_alphanumeric() { Face::ALL[likeliest(&faces)] } else { Face::Roman };
    let same_meaning = Face::ALL.iter().zip(&faces).filter(|(other, _)| meaning(**other) == meaning(face));
    let from = if mark.kind == MarkKind::Tall { mark.rect.centre_y() } else { mark.rect.bottom };
    let glyph = Glyph {
        character,
        face,
        rect: mark.rect,
        baseline: from + rest[7] * em,
        size: libm::expf(rest[8]) * em,
        // On real pages it errs more often than it thinks.
        small: (1.0 - chances(&rest[2..5])[0]).clamp(0.01, 0.99),
        math: chances(&rest[..2])[1].max(1e-4),
        is_program_text: false,
        is_struck: false,
        standing: None,
        word_start: chances(&rest[5..7])[1],
        certainty: certainty.min(1.0 - candidates.first().map_or(0.0, |(_, chance)| *chance)),
        face_certainty: if character.is_alphabetic() { same_meaning.map(|(_, chance)| chance).sum() } else { 1.0 },
        candidates,
    };
    MarkReading {
        glyph,
        kind: mark.kind,
        nothing: classes[0],
        unknown: classes[known..].iter().sum(),
        state: Vec::new(),
    }
}
