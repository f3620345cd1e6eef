//! The dialog that sets the order in which directions are tried.

use bevy::prelude::*;

use super::{Lab, controls::pressing};
use crate::{
    game::ui::{self, Activate, AutoFocus, live},
    grid::Direction,
};

pub fn open(_: On<Activate>, mut commands: Commands) {
    let place = |place: usize| {
        let label = move |lab: Res<Lab>| {
            format!("{} {}", lab.order[place].arrow(), lab.order[place].name())
        };
        let promote = pressing(move |lab| {
            match place {
                0 => lab.order.rotate_left(1),
                _ => lab.order[..=place].rotate_right(1),
            }
            lab.is_stale = true;
        });
        (ui::button(""), ui::grow(), live::text(label), promote)
    };
    let usual = pressing(|lab| (lab.order, lab.is_stale) = (Direction::ALL, true));
    let contents = children![
        ui::quiet(
            "A search tries them from left to right. Press one to try it first; the first goes last."
        ),
        (ui::row(8.0), children![place(0), (place(1), AutoFocus), place(2), place(3)]),
        (ui::button("Back to up, right, down, left"), usual),
    ];
    commands.spawn(ui::dialog("Order of directions", 460.0, (ui::column(12.0), contents)));
}
