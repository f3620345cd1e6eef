use bevy::prelude::*;

use crate::game::ui;

const CREDITS: [(&str, &str); 6] = [
    ("Pushpop", "Code, levels, art and sound by the Pushpop contributors. MIT or Apache-2.0."),
    ("The puzzle", "Sokoban was invented by Hiroyuki Imabayashi."),
    (
        "The solver",
        "Builds on feature-space search (FESS), by Yaron Shoham and Jonathan Schaeffer.",
    ),
    ("Engine", "Bevy, by the Bevy contributors. MIT or Apache-2.0."),
    (
        "Typefaces",
        "Inter, by the Inter Project Authors, and JetBrains Mono, by the JetBrains Mono Project Authors. SIL Open Font License 1.1.",
    ),
    ("Icons", "Lucide, by the Lucide contributors. ISC licence."),
];

pub fn open_credits(mut commands: Commands) {
    let entries =
        CREDITS.map(|(what, who)| (ui::column(4.0), children![ui::caption(what), ui::body(who)]));
    commands.spawn(ui::dialog("Credits", 560.0, (ui::column(ui::GAP), ui::children_from(entries))));
}
