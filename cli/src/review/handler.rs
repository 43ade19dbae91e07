//! Answers the page's questions, one at a time.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, bail};
use mathlift_document::{Place, Progress, Rect};
use mathlift_edit::{Direction, Edit, NodePath, Session, Turn, prose, region};
use mathlift_pipeline::proofread::{Clustering, Print, RegionKind, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{pad, preview, view};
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
        #[serde(rename = "spot")]
        node: Option<NodePath>,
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

#[derive(Default)]
pub struct PagesRead(pub AtomicU64);

impl Progress for PagesRead {
    fn start(&self, _: &str, _: u64) {}
    fn advance(&self, steps: u64) {
        self.0.fetch_add(steps, Ordering::Relaxed);
    }
}

pub struct RequestHandler {
    pub session: Session<Verdict>,
    pub print: Arc<Print>,
    pub profile: PathBuf,
    pub braille: mathlift_braille::Settings,
    pub clustering: Option<Clustering>,
    pub sorting: Option<(Arc<PagesRead>, JoinHandle<Result<Clustering>>)>,
}

impl RequestHandler {
    pub fn save(&mut self) -> Result<()> {
        if let Some(other) = self.session.store.fold_in(&self.session.document)? {
            report::warn(format!(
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
                let (node, page) = view::doubt(session, at, which).context("that doubt is gone")?;
                self.view_at(page, Some(node))
            }
            Question::Paper { page } => {
                let record = self.print.paper(page)?;
                json!({ "width": record.width, "height": record.height, "skew": record.skew })
            }
            Question::Edit { page, node, mut change } => {
                match &mut change {
                    Edit::Link { target: Some(target) } => *target = session.current(*target)?,
                    Edit::Override { braille, .. } => *braille = unicode_cells(braille.trim())?,
                    _ => {}
                }
                let node = if change.needs_node() {
                    Some(session.current(node.context("choose something first")?)?)
                } else {
                    None
                };
                let steps = change.steps(&session.document, node.unwrap_or_default())?;
                self.change(page, Turn { steps, node, side_effect: None })?
            }
            Question::Undo { page } => self.turn(page, Direction::Undo)?,
            Question::Redo { page } => self.turn(page, Direction::Redo)?,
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
                self.change(area.page, Turn { steps: vec![step], node: None, side_effect: None })?
            }
            Question::Formula { text, path } => {
                json!(preview::part(&prose::formula(&text)?, &path, language, &self.braille)?)
            }
            Question::Word { text } => preview::word(&text, &self.braille)?,
            Question::Handwriting { strokes } => json!(pad::candidates(&strokes, language, &self.braille)?),
            Question::Targets { text } => view::targets(session, &text),
            Question::Clusters { areas } => self.clusters(&areas.into_iter().map(Place::from).collect::<Vec<_>>())?,
            Question::Cluster { page, cluster, text } => self.settle_cluster(page, cluster, &text)?,
            Question::Formats => json!(report::formats()),
            Question::Export { .. } => bail!("an export runs by itself"),
        })
    }

    /// Of `page`, unless the node is not on it.
    fn view_at(&self, page: usize, node: Option<NodePath>) -> Value {
        let is_near = |at: usize| self.session.blocks_on(page).contains(&at) || at >= self.session.summaries.len();
        let elsewhere = node.filter(|node| !is_near(node.at)).map(|node| self.session.page_of(node.at));
        let mut view = view::page(&self.session, elsewhere.unwrap_or(page));
        view["focus"] = json!(node);
        view
    }

    fn change(&mut self, page: usize, turn: Turn<Verdict>) -> Result<Value> {
        let (node, has_lost) = self.session.change(turn)?;
        let mut view = self.view_at(page, node);
        view["said"] = json!(has_lost.then_some(format!("Saved.{OWN_FORMS_GONE}")));
        Ok(view)
    }

    fn turn(&mut self, page: usize, direction: Direction) -> Result<Value> {
        let reverse = |verdict: Verdict| {
            verdict.enter(self.clustering.as_mut().context("the clusters are not known yet")?, &self.profile)
        };
        let node = self.session.turn(direction, reverse)?;
        Ok(self.view_at(page, node))
    }

    /// How far the clustering has come, until it is done.
    fn clusters(&mut self, places: &[Place]) -> Result<Value> {
        if let Some((_, thread)) = self.sorting.take_if(|(_, thread)| thread.is_finished()) {
            self.clustering = Some(thread.join().map_err(|_| anyhow!("reading the pages failed unexpectedly"))??);
        }
        if let Some(clustering) = &self.clustering {
            return Ok(json!({ "clusters": view::clusters(clustering, places) }));
        }
        let (read, _) = self.sorting.get_or_insert_with(|| {
            let (print, read) = (self.print.clone(), Arc::new(PagesRead::default()));
            (read.clone(), std::thread::spawn(move || Clustering::of(&print, &*read)))
        });
        Ok(json!({ "read": read.0.load(Ordering::Relaxed), "pages": self.print.pages.len() }))
    }

    fn settle_cluster(&mut self, page: usize, cluster: usize, typed: &str) -> Result<Value> {
        let clustering = self.clustering.as_mut().context("the clusters are not known yet")?;
        let verdict = Verdict::of(clustering, cluster, typed)?;
        let (steps, mended, doubted) = verdict.steps(clustering, &self.session.document);
        let before = verdict.enter(clustering, &self.profile)?;
        let (_, has_lost) = self
            .session
            .change(Turn { steps, node: None, side_effect: Some(before) })
            .inspect_err(|_| drop(before.enter(clustering, &self.profile)))?;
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

/// From Unicode or ASCII braille.
fn unicode_cells(typed: &str) -> Result<String> {
    let ascii = Some(typed.to_uppercase()).filter(|ascii| ascii.chars().all(|cell| (' '..='_').contains(&cell)));
    let cells =
        ascii.or(mathlift_braille::from_unicode(typed)).context("give six-dot cells, or their ASCII letters")?;
    Ok(mathlift_braille::to_unicode(&cells))
}
