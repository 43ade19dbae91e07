//! Answers the page's questions, one at a time.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, bail};
use mathlift_document::{Place, Rect};
use mathlift_layout::RegionKind;
use serde::Deserialize;
use serde_json::{Value, json};

use super::census::{Census, PagesRead};
use super::clusters::{self, Verdict};
use super::edits::Edit;
use super::print::Print;
use super::session::{Session, Turn};
use super::spot::Spot;
use super::{pad, preview, prose, region, view};
use crate::report::{self, counted};

const OWN_FORMS_GONE: &str = " The braille or wording that was given by hand is gone.";

#[derive(Clone, Copy, Deserialize)]
pub struct Area {
    page: usize,
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl From<Area> for Place {
    fn from(area: Area) -> Place {
        Place { page: area.page, rect: Rect::new(area.left, area.top, area.right, area.bottom) }
    }
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Question {
    View {
        page: usize,
    },
    /// By its printed number, or else its place in the book.
    Find {
        label: String,
    },
    Doubt {
        at: usize,
        which: usize,
    },
    Paper {
        page: usize,
    },
    Edit {
        page: usize,
        spot: Option<Spot>,
        change: Edit,
    },
    Undo {
        page: usize,
    },
    Redo {
        page: usize,
    },
    ReadAgain {
        area: Area,
        kind: String,
    },
    Formula {
        text: String,
        #[serde(default)]
        path: Vec<usize>,
    },
    Word {
        text: String,
    },
    Handwriting {
        strokes: Vec<Vec<[f64; 2]>>,
    },
    Targets {
        text: String,
    },
    Clusters {
        areas: Vec<Area>,
    },
    Cluster {
        page: usize,
        cluster: usize,
        text: String,
    },
    Formats,
    Export {
        formats: Vec<String>,
        audio: bool,
    },
}

pub struct Desk {
    pub session: Session,
    pub print: Arc<Print>,
    pub profile: PathBuf,
    pub braille: mathlift_braille::Settings,
    pub census: Option<Census>,
    pub counting: Option<(Arc<PagesRead>, JoinHandle<Result<Census>>)>,
}

impl Desk {
    pub fn save(&mut self) -> Result<()> {
        if let Some(other) = self.session.store.fold_in(&self.session.document)? {
            report::warn(&format!(
                "The document was also edited elsewhere. That version is kept as {}",
                other.display()
            ));
        }
        Ok(())
    }

    pub fn answer(&mut self, question: Question) -> Result<Value> {
        self.session.refresh()?;
        let (session, language) = (&self.session, self.session.document.language());
        Ok(match question {
            Question::View { page } => view::page(session, page),
            Question::Find { label } => {
                let printed =
                    session.document.pages.iter().position(|page| page.number.as_deref() == Some(label.trim()));
                let counted =
                    label.trim().parse::<usize>().ok().filter(|number| (1..=session.page_count()).contains(number));
                view::page(
                    session,
                    printed
                        .or(counted.map(|number| number - 1))
                        .with_context(|| format!("there is no page {label}"))?,
                )
            }
            Question::Doubt { at, which } => {
                let (spot, page) = view::doubt(session, at, which).context("that doubt is gone")?;
                self.view_at(page, Some(spot))
            }
            Question::Paper { page } => {
                let (record, _) = self.print.page(page)?;
                json!({ "width": record.width, "height": record.height, "skew": record.skew })
            }
            Question::Edit { page, spot, mut change } => {
                if let Edit::Link { target: Some(target) } = &mut change {
                    *target = session.current(*target)?;
                }
                let spot = if change.needs_spot() {
                    Some(session.current(spot.context("choose something first")?)?)
                } else {
                    None
                };
                let steps = change.steps(&session.document, spot.unwrap_or_default())?;
                self.change(page, Turn { steps, spot, verdict: None })?
            }
            Question::Undo { page } => self.turn(page, true)?,
            Question::Redo { page } => self.turn(page, false)?,
            Question::ReadAgain { area, kind } => {
                let kinds = [
                    ("text", RegionKind::Text),
                    ("formula", RegionKind::Formula),
                    ("table", RegionKind::Table),
                    ("figure", RegionKind::Figure),
                ];
                let (_, kind) =
                    kinds.into_iter().find(|(name, _)| *name == kind).context("there is no such kind of region")?;
                // A figure or a note may have waited for a paragraph that ends on the next page.
                let near = session.blocks_on(area.page).start..session.blocks_on(area.page + 1).end;
                let step =
                    region::replacing(&session.document, near, area.into(), self.print.read_again(area.into(), kind)?);
                self.change(area.page, Turn { steps: vec![step], spot: None, verdict: None })?
            }
            Question::Formula { text, path } => {
                json!(preview::part(&prose::formula(&text)?, &path, language, &self.braille)?)
            }
            Question::Word { text } => preview::word(&text, &self.braille)?,
            Question::Handwriting { strokes } => json!(pad::candidates(&strokes, language, &self.braille)?),
            Question::Targets { text } => view::targets(session, &text),
            Question::Clusters { areas } => self.clusters(&areas.into_iter().map(Place::from).collect::<Vec<_>>())?,
            Question::Cluster { page, cluster, text } => self.settle_cluster(page, cluster, &text)?,
            Question::Formats => json!(crate::formats::listed()),
            Question::Export { .. } => bail!("an export runs by itself"),
        })
    }

    /// Of `page`, unless the spot is not on it.
    fn view_at(&self, page: usize, spot: Option<Spot>) -> Value {
        let is_near = |at: usize| self.session.blocks_on(page).contains(&at) || at >= self.session.summaries.len();
        let elsewhere = spot.filter(|spot| !is_near(spot.at)).map(|spot| self.session.page_of(spot.at));
        let mut view = view::page(&self.session, elsewhere.unwrap_or(page));
        view["focus"] = json!(spot);
        view
    }

    fn change(&mut self, page: usize, turn: Turn) -> Result<Value> {
        let (spot, has_lost) = self.session.change(turn)?;
        let mut view = self.view_at(page, spot);
        view["said"] = json!(has_lost.then_some(format!("Saved.{OWN_FORMS_GONE}")));
        Ok(view)
    }

    fn turn(&mut self, page: usize, is_undo: bool) -> Result<Value> {
        let session = &mut self.session;
        let turn = if is_undo { &session.undo } else { &session.redo }
            .last()
            .context("there is nothing to take back or to do again")?;
        let Turn { verdict, spot, .. } = *turn;
        let steps = session.commit(turn.steps.clone())?;
        let (from, to) =
            if is_undo { (&mut session.undo, &mut session.redo) } else { (&mut session.redo, &mut session.undo) };
        from.pop();
        let replaced =
            verdict.zip(self.census.as_mut()).map(|(verdict, census)| verdict.enter(census, &self.profile)).transpose();
        to.push(Turn { steps, spot, verdict: replaced.as_ref().ok().copied().flatten() });
        replaced?;
        Ok(self.view_at(page, spot))
    }

    /// How far the census has come, until it is done.
    fn clusters(&mut self, places: &[Place]) -> Result<Value> {
        if let Some((_, thread)) = self.counting.take_if(|(_, thread)| thread.is_finished()) {
            self.census = Some(thread.join().map_err(|_| anyhow!("reading the pages failed unexpectedly"))??);
        }
        if let Some(census) = &self.census {
            return Ok(json!({ "clusters": clusters::listed(census, places) }));
        }
        let (read, _) = self.counting.get_or_insert_with(|| {
            let (print, read) = (self.print.clone(), Arc::new(PagesRead::default()));
            (read.clone(), std::thread::spawn(move || Census::take(&print, &read)))
        });
        Ok(json!({ "read": read.0.load(Ordering::Relaxed), "pages": self.print.pages.len() }))
    }

    fn settle_cluster(&mut self, page: usize, cluster: usize, typed: &str) -> Result<Value> {
        let census = self.census.as_mut().context("the clusters are not known yet")?;
        let verdict = Verdict::of(census, cluster, typed)?;
        let (steps, mended, doubted) = verdict.steps(census, &self.session.document);
        let before = verdict.enter(census, &self.profile)?;
        let (_, has_lost) = self
            .session
            .change(Turn { steps, spot: None, verdict: Some(before) })
            .inspect_err(|_| drop(before.enter(census, &self.profile)))?;
        let mut view = view::page(&self.session, page);
        let doubted = if doubted > 0 {
            format!(
                " In {} it is not clear which symbol is meant, so they are in the queue.",
                counted(doubted, "other")
            )
        } else {
            String::new()
        };
        let lost = if has_lost { OWN_FORMS_GONE } else { "" };
        view["said"] =
            format!("Saved in {}, and in {}.{doubted}{lost}", counted(mended, "place"), self.profile.display()).into();
        Ok(view)
    }
}
