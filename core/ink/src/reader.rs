//! From strokes to formulas: turn them upright, part them into lines, group them, and weigh what they may be.

use crate::features::{Features, Origin, Stage};
use crate::grouping::{Partition, partitions};
use crate::lines::{Line, lines};
use crate::network::{Networks, Opinion};
use crate::ranked::Scored;
use crate::slope::levelled;
use crate::stroke::{Stroke, evened, extent, in_order};
use crate::structure::strong_edges;
use crate::weighing::{Grouping, candidates};
use crate::{Class, InkError, InkReading};

pub const MOST_STROKES: usize = 5000;
const MOST_IN_A_FORMULA: usize = 1000;
const PARTITIONS: usize = 6;

/// One serves any number of threads.
pub struct Reader(Networks);

/// A first reading of all the strokes, one way up.
struct Survey {
    quarter_turns: usize,
    partition: Partition,
    grouping: Grouping,
}

impl Survey {
    /// The logarithm of the chance that a stroke's symbol is rightly grouped, named and placed, on average.
    fn sureness(&self) -> f32 {
        let of_symbol = |symbol: &Opinion| {
            symbol.whole + strong_edges(symbol)[0].0 + symbol.classes.iter().copied().fold(f32::MIN, f32::max)
        };
        let weighted = self
            .grouping
            .symbols
            .iter()
            .zip(&self.partition)
            .map(|(symbol, strokes)| of_symbol(symbol) * strokes.len() as f32);
        weighted.sum::<f32>() / self.partition.iter().map(Vec::len).sum::<usize>() as f32
    }
}

impl Reader {
    /// Takes the ONNX files of the two networks.
    pub fn load(reader: &[u8], prior: &[u8]) -> Result<Reader, InkError> {
        Networks::load(reader, prior).map(Reader)
    }

    /// A formula for each line, from the top down.
    pub fn read_lines(&self, strokes: &[Stroke], origin: Origin) -> Result<Vec<InkReading>, InkError> {
        check(strokes, MOST_STROKES)?;
        let strokes = in_order(strokes);
        let Survey { quarter_turns, partition, grouping } = self.best_way_up(&strokes, origin)?;
        let read = |line: Line| {
            let own = line.symbols.iter().flat_map(|&symbol| &partition[symbol]).map(|&at| strokes[at].clone());
            let mut reading = self.read_line(&in_order(&own.collect::<Vec<_>>()), origin, quarter_turns)?;
            reading.depend_on(line.certainty);
            Ok(reading)
        };
        lines(&grouping.symbols, &grouping.boxes).into_iter().map(read).collect()
    }

    /// Takes all the strokes as one formula.
    pub fn read_formula(&self, strokes: &[Stroke], origin: Origin) -> Result<InkReading, InkError> {
        check(strokes, MOST_IN_A_FORMULA)?;
        let strokes = in_order(strokes);
        let quarter_turns = if origin == Origin::Pen { 0 } else { self.best_way_up(&strokes, origin)?.quarter_turns };
        self.read_line(&strokes, origin, quarter_turns)
    }

    /// Finds only the structure of known symbols.
    pub fn arrange(&self, symbols: &[(Class, Vec<Stroke>)]) -> Result<InkReading, InkError> {
        let strokes: Vec<Stroke> = symbols.iter().flat_map(|(_, strokes)| strokes.clone()).collect();
        check(&strokes, MOST_IN_A_FORMULA)?;
        let mut numbers = 0..;
        let partition = symbols.iter().map(|(_, strokes)| numbers.by_ref().take(strokes.len()).collect()).collect();
        let mut grouping = self.grouping(&prepared(&strokes, 0), Origin::Pen, &(0.0, partition))?;
        for (opinion, (known, _)) in grouping.symbols.iter_mut().zip(symbols) {
            opinion.classes = Class::all().map(|class| if class == *known { 0.0 } else { -1e3 }).collect();
        }
        Ok(InkReading { candidates: candidates(&[grouping], &self.0)?, rect: extent(&strokes) })
    }

    /// A camera that is held over a desk does not know which way is up.
    fn best_way_up(&self, strokes: &[Stroke], origin: Origin) -> Result<Survey, InkError> {
        /// Less writing than this could be taken any way up.
        const FEWEST_SYMBOLS: usize = 5;
        /// Another way up must be so much surer.
        const CLEARLY: f32 = 0.12;
        let survey = |quarter_turns: usize| {
            let level = prepared(strokes, quarter_turns);
            let best = self.partitions(&level, origin, 1)?.swap_remove(0);
            Ok(Survey { quarter_turns, grouping: self.grouping(&level, origin, &best)?, partition: best.1 })
        };
        let mut best: Survey = survey(0)?;
        let mut needed = best.sureness() + CLEARLY;
        if origin == Origin::Image && needed < 0.0 && best.partition.len() >= FEWEST_SYMBOLS {
            for other in (1..4).map(survey).collect::<Result<Vec<_>, InkError>>()? {
                if other.sureness() > needed {
                    (needed, best) = (other.sureness(), other);
                }
            }
        }
        Ok(best)
    }

    fn read_line(&self, strokes: &[Stroke], origin: Origin, quarter_turns: usize) -> Result<InkReading, InkError> {
        if strokes.len() > MOST_IN_A_FORMULA {
            return Err(InkError::TooMany { count: strokes.len(), limit: MOST_IN_A_FORMULA });
        }
        let level = prepared(strokes, quarter_turns);
        let partitions = self.partitions(&level, origin, PARTITIONS)?;
        let groupings = partitions.iter().map(|partition| self.grouping(&level, origin, partition));
        let candidates = candidates(&groupings.collect::<Result<Vec<_>, _>>()?, &self.0)?;
        Ok(InkReading { candidates, rect: extent(strokes) })
    }

    fn partitions(&self, strokes: &[Stroke], origin: Origin, count: usize) -> Result<Vec<Scored<Partition>>, InkError> {
        let singly: Partition = (0..strokes.len()).map(|stroke| vec![stroke]).collect();
        Ok(partitions(&self.0.opinions(Features::of(strokes, &singly, origin, Stage::Strokes))?, count))
    }

    fn grouping(
        &self,
        strokes: &[Stroke],
        origin: Origin,
        (score, partition): &Scored<Partition>,
    ) -> Result<Grouping, InkError> {
        let symbols = self.0.opinions(Features::of(strokes, partition, origin, Stage::Symbols))?;
        Ok(Grouping {
            score: score + symbols.iter().map(|symbol| symbol.whole).sum::<f32>(),
            boxes: partition.iter().map(|group| extent(group.iter().map(|&at| &strokes[at]))).collect(),
            symbols,
        })
    }
}

/// Refuses ink in which there is nothing to read, or too much.
pub fn check(strokes: &[Stroke], limit: usize) -> Result<(), InkError> {
    match strokes.len() {
        0 => Err(InkError::Empty),
        count if count > limit => Err(InkError::TooMany { count, limit }),
        _ if strokes.iter().all(|stroke| stroke.length() == 0.0) => Err(InkError::OnlyDots),
        _ => Ok(()),
    }
}

fn prepared(strokes: &[Stroke], quarter_turns: usize) -> Vec<Stroke> {
    let turned = |stroke: &Stroke| stroke.mapped(|point| (0..quarter_turns).fold(point, |[x, y], _| [y, -x]));
    levelled(evened(&strokes.iter().map(turned).collect::<Vec<_>>()))
}
