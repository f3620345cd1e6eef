//! Solving a whole collection in the background, and exporting the results.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::prelude::*;

use super::{Setup, screen::duration, shelves::Page};
use crate::{
    files,
    game::{
        Screen,
        job::{Job, Slice},
        library::{Library, Pack},
        motion::Motion,
        saves::{self, Home},
        theme::Ink,
        ui::{self, Activate, Selected, live, observe, shortcut},
    },
    search::{Budget, lock},
    sokoban::study::{Ending, Finding, Survey, to_csv},
};

/// The choices of time for each level, the usual one first.
const SECONDS: [u64; 3] = [10, 60, 1];

pub struct Results {
    pub pack: Arc<Pack>,
    /// Those of the first levels.
    pub findings: Vec<Finding>,
    arriving: Arc<Mutex<Vec<Finding>>>,
    job: Option<Job<()>>,
}

impl Results {
    fn start(pack: Arc<Pack>, mut survey: Survey) -> Self {
        let arriving = Arc::new(Mutex::new(Vec::new()));
        let (levels, found, mut next) = (pack.clone(), arriving.clone(), 0);
        let job = Job::spawn(move || {
            let Some(entry) = levels.collection.entries.get(next) else { return Slice::Done(()) };
            if let Some(finding) = survey.advance(entry) {
                lock(&found).push(finding);
                next += 1;
            }
            Slice::Working(())
        });
        Self { pack, findings: Vec::new(), arriving, job: Some(job) }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    fn tally(&self) -> String {
        let is_solved = |finding: &&Finding| matches!(finding.ending, Some(Ending::Solved(_)));
        let solved = ui::grouped(self.findings.iter().filter(is_solved).count());
        let time = duration(self.findings.iter().map(|finding| finding.elapsed).sum());
        format!("{solved} of {} solved in {time}", ui::grouped(self.pack.ids.len()))
    }
}

pub fn receive(mut page: ResMut<Page>, mut motion: ResMut<Motion>) {
    if let Some(results) = &mut page.results
        && let Some(job) = &mut results.job
    {
        motion.stay_up();
        if job.result().is_some() {
            results.job = None;
        }
        results.findings.append(&mut lock(&results.arriving));
    }
}

/// Choosing a level opens the lab afresh, which is not leaving it.
pub fn stop_on_leaving(mut page: ResMut<Page>, screen: Res<State<Screen>>) {
    if let Some(results) = page.results.as_mut().filter(|_| *screen != Screen::SolverLab) {
        results.job = None;
    }
}

fn start_or_stop(mut page: ResMut<Page>, library: Res<Library>, setup: Res<Setup>) {
    if page.results(&library).is_some_and(Results::is_running) {
        page.results.iter_mut().for_each(|results| results.job = None);
    } else if let Some(pack) = page.pack(&library) {
        let time = Duration::from_secs(SECONDS[page.time_choice]);
        let survey = Survey::new(setup.options, Budget { time, ..setup.budget.clone() });
        page.results = Some(Results::start(pack.clone(), survey));
    }
}

fn export(mut commands: Commands, page: Res<Page>, library: Res<Library>, home: Res<Home>) {
    let Some((results, shelf)) = page.results(&library).zip(library.shelf(&page.file)) else {
        return;
    };
    let name = files::name_from(&shelf.title()).unwrap_or("levels".into()) + "-results.csv";
    let path = files::first_free(&home.exports().join(name), |path| path.exists());
    let table = to_csv(&results.pack.collection, &results.findings);
    commands.trigger(saves::export(&path, &table));
}

/// The buttons, and the progress bar between them.
pub fn toolbar() -> impl Bundle {
    let is_running =
        |page: &Page, library: &Library| page.results(library).is_some_and(Results::is_running);
    let label = move |page: Res<Page>, library: Res<Library>| {
        if is_running(&page, &library) { "Stop" } else { "Solve all" }.to_owned()
    };
    let time = |page: Res<Page>| format!("{} s each", SECONDS[page.time_choice]);
    let next_time = |_: On<Activate>, mut page: ResMut<Page>| {
        page.time_choice = (page.time_choice + 1) % SECONDS.len();
    };
    let is_idle = move |page: Res<Page>, library: Res<Library>| !is_running(&page, &library);
    let tally = |page: Res<Page>, library: Res<Library>, setup: Res<Setup>| {
        page.results(&library).map_or(setup.options.strategy.name().into(), Results::tally)
    };
    let share = |page: Res<Page>, library: Res<Library>| {
        let results = page.results(&library);
        results.map_or(0.0, |it| it.findings.len() as f32 / it.pack.ids.len().max(1) as f32)
    };
    let has_findings = |page: Res<Page>, library: Res<Library>| {
        page.results(&library).is_some_and(|results| !results.findings.is_empty())
    };
    let progress = children![
        (ui::quiet(""), TextLayout::no_wrap(), live::text(tally)),
        ui::meter(Ink::Home, live::width(share))
    ];
    (
        Node { flex_shrink: 0.0, ..ui::row(10.0) },
        children![
            (
                ui::button(""),
                Selected,
                live::text(label),
                shortcut(&["G", "Pad Y"]),
                ui::runs(start_or_stop)
            ),
            (ui::button(""), live::text(time), live::enabled(is_idle), observe(next_time)),
            (ui::column(5.0), ui::grow(), progress),
            (
                ui::button("Export"),
                shortcut(&["E", "Pad X"]),
                live::enabled(has_findings),
                ui::runs(export)
            ),
        ],
    )
}
