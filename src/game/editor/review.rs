//! The solver's answer to each edit, worked out in the background.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Work, Workbench};
use crate::{
    game::{
        Screen,
        job::{Job, Slice},
        motion::Motion,
        theme::Ink,
        ui::{self, Activate, Icon, Tint, live, observe},
    },
    sokoban::{
        BoardError, Draft, Moves, Square, counted,
        editor::{Effort, Report, Review, Verdict},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlays>()
        .add_systems(Update, (start, collect).chain().in_set(Work::Review))
        .add_systems(OnExit(Screen::Editor), stop);
}

/// What is known of the level as it is now.
#[derive(Resource)]
pub struct Latest {
    pub report: Arc<Report>,
    /// Columns and rows.
    pub size: (usize, usize),
    boxes: usize,
    /// The level that all this is about.
    pub of: Arc<Draft>,
    job: Option<Job<Arc<Report>, Arc<Report>>>,
}

/// Which findings are drawn on the board.
#[derive(Resource)]
pub struct Overlays {
    pub dead_squares: bool,
    pub unused: bool,
    pub pushes: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { dead_squares: true, unused: false, pushes: true }
    }
}

fn start(mut commands: Commands, mut bench: ResMut<Workbench>, latest: Option<Res<Latest>>) {
    if let Some(latest) =
        latest.filter(|latest| !bench.is_changed() || latest.of.has_same_board(bench.draft()))
    {
        // Undo, or a twin of the level, can bring back a board without its findings.
        if bench.is_changed() {
            bench.bypass_change_detection().document.adopt(&latest.report);
        }
        return;
    }
    let mut review = Review::new(bench.draft());
    let report = review.report().clone();
    let job = Job::spawn(move || {
        review.advance();
        let report = review.report().clone();
        if review.is_done() { Slice::Done(report) } else { Slice::Working(report) }
    });
    let (of, size) = (bench.document.draft().clone(), bench.draft().size());
    let boxes = of.squares.cells_where(|square| square.has(Square::BOX)).count();
    commands.insert_resource(Latest { report, size, boxes, of, job: Some(job) });
}

fn collect(mut latest: ResMut<Latest>, mut bench: ResMut<Workbench>, mut motion: ResMut<Motion>) {
    let slot = &mut latest.bypass_change_detection().job;
    let Some(job) = slot else { return };
    motion.stay_up();
    let (progress, result) = (job.progress(), job.result());
    slot.take_if(|_| result.is_some());
    if let Some(report) = result.or(progress).filter(|report| !Arc::ptr_eq(report, &latest.report))
    {
        bench.document.adopt(&report);
        latest.report = report;
    }
}

fn stop(mut commands: Commands, latest: Option<Res<Latest>>) {
    if latest.is_some_and(|latest| latest.job.is_some()) {
        commands.remove_resource::<Latest>();
    }
}

fn badge(verdict: &Verdict) -> (&'static str, Ink, &'static str) {
    match verdict {
        Verdict::Invalid(_) => ("triangle-alert", Ink::Warning, "Not a level yet"),
        Verdict::Searching => ("hourglass", Ink::Quiet, "Searching…"),
        Verdict::Unsolvable(_) => ("x", Ink::Dead, "Unsolvable"),
        Verdict::Solved { .. } => ("check", Ink::Home, "Solvable"),
        Verdict::Unknown => ("circle-question-mark", Ink::Quiet, "No answer"),
    }
}

fn explanation(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Invalid(BoardError::NoKeeper) => "It needs a keeper.".into(),
        Verdict::Invalid(BoardError::NoBoxes) => "It needs a box and a goal.".into(),
        Verdict::Invalid(BoardError::Open(_)) => {
            "The walls have a gap. The keeper can walk out at the cross.".into()
        }
        Verdict::Invalid(BoardError::OutOfReach(what, _)) => {
            format!("The keeper cannot reach the marked {what}.")
        }
        Verdict::Invalid(BoardError::BadFinish(_)) => "The keeper cannot reach the flag.".into(),
        Verdict::Invalid(error @ BoardError::Unbalanced { .. }) => format!("It has {error}."),
        Verdict::Invalid(error) => format!("It is not valid: {error}."),
        Verdict::Searching => "The level is valid. The solver is looking for a solution.".into(),
        Verdict::Unsolvable(reason) => {
            reason.unwrap_or("The solver has ruled out every way.").into()
        }
        Verdict::Unknown => {
            "The solver ran out of time or memory. The level may still have a solution.".into()
        }
        Verdict::Solved { moves, effort } => {
            let pushes = counted(moves.pushes(), "push", "pushes");
            match effort {
                Effort::Improving => format!("{pushes} so far. Looking for fewer…"),
                Effort::Fewest => format!("{pushes}, proved to be the fewest."),
                Effort::GaveUp => format!("{pushes}. There may be a way with fewer."),
            }
        }
    }
}

pub fn card() -> impl Bundle {
    let icon = live::component(|latest: Res<Latest>| Icon::Line(badge(&latest.report.verdict).0));
    let tint = live::component(|latest: Res<Latest>| Tint(badge(&latest.report.verdict).1.into()));
    let name = live::text(|latest: Res<Latest>| badge(&latest.report.verdict).2.to_owned());
    let words = live::text(|latest: Res<Latest>| explanation(&latest.report.verdict));
    let dead = |report: &Report| counted(report.dead_squares.len(), "dead square", "dead squares");
    let unused = |report: &Report| match report.verdict {
        Verdict::Solved { .. } => {
            let boxes = counted(report.idle_boxes.len(), "box", "boxes");
            format!("Unused: {boxes}, {} floor", report.idle_floor.len())
        }
        _ => "Unused".into(),
    };
    let switches = children![
        switch(Ink::Dead, dead, |shown| &mut shown.dead_squares),
        switch(Ink::Accent, |_| "Pushes".into(), |shown| &mut shown.pushes),
        switch(Ink::Plan, unused, |shown| &mut shown.unused),
    ];
    let figures = children![
        ui::figure("Boxes", live::text(|latest: Res<Latest>| ui::grouped(latest.boxes))),
        ui::figure("Pushes", of_solution(Moves::pushes)),
        ui::figure("Moves", of_solution(|moves| moves.len())),
    ];
    let row = |node: Node| Node { flex_shrink: 0.0, ..node };
    let contents = children![
        (
            row(ui::row(10.0)),
            children![(ui::icon("check", 24.0, Ink::Quiet), icon, tint), (ui::heading(""), name)]
        ),
        (
            ui::body(""),
            words,
            ui::tweak(|node| (node.min_height, node.flex_shrink) = (px(36), 0.0))
        ),
        (row(Node { justify_content: JustifyContent::SpaceBetween, ..ui::row(8.0) }), figures),
        ui::spacer(),
        ui::caption("Show on the board"),
        (row(Node { flex_wrap: FlexWrap::Wrap, ..ui::row(6.0) }), switches),
    ];
    (ui::panel(), ui::grow(), children![(ui::scrolling(10.0), ui::grow(), contents)])
}

fn of_solution(count: fn(&Moves) -> usize) -> impl Bundle {
    live::text(move |latest: Res<Latest>| match &latest.report.verdict {
        Verdict::Solved { moves, .. } => ui::grouped(count(moves)),
        _ => "–".into(),
    })
}

fn switch(
    ink: Ink,
    label: fn(&Report) -> String,
    flag: fn(&mut Overlays) -> &mut bool,
) -> impl Bundle {
    (
        ui::chip("", ink),
        live::text(move |latest: Res<Latest>| label(&latest.report)),
        live::selected(move |mut shown: ResMut<Overlays>| *flag(shown.bypass_change_detection())),
        observe(move |_: On<Activate>, mut shown: ResMut<Overlays>| *flag(&mut shown) ^= true),
    )
}
