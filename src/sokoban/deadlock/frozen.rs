//! Boxes that can never move again. Both tests take away every box that could move, until only
//! those are left that hold each other in place.

use crate::sokoban::bitboard::{Bits, Side, Spot, Terrain};

/// Taking boxes away ends in a few rounds, unless a huge level is built to make it slow.
const ROUNDS: usize = 64;

/// The boxes that are stuck on the spots of `floor` wherever the keeper stands.
pub fn jammed<const N: usize>(
    terrain: &Terrain<N>,
    side: Side,
    floor: &Bits<N>,
    mut boxes: Bits<N>,
) -> Bits<N> {
    for _ in 0..ROUNDS {
        let movable = terrain.movable(side, &boxes, &(*floor - boxes));
        if movable.is_empty() {
            return boxes;
        }
        boxes -= movable;
    }
    Bits::EMPTY
}

/// The jammed boxes, if the one that just moved to `spot` is among them and some are astray.
#[inline]
pub fn jam_at<const N: usize>(
    terrain: &Terrain<N>,
    side: Side,
    mut boxes: Bits<N>,
    spot: Spot,
) -> Option<Bits<N>> {
    let (free, stride) = (terrain.floor - boxes, terrain.layout.stride);
    let slides = |step: usize| {
        let (before, after) = (spot.wrapping_sub(step), spot + step);
        free.has(before) && free.has(after)
    };
    // Nearly every box that moves can be seen at once to have room.
    if side == Side::Forward && (slides(1) || slides(stride)) {
        return None;
    }
    for _ in 0..ROUNDS {
        let movable = terrain.movable(side, &boxes, &(terrain.floor - boxes));
        if movable.has(spot) || boxes.within(terrain.targets(side)) {
            break;
        }
        if movable.is_empty() {
            return Some(boxes);
        }
        boxes -= movable;
    }
    None
}

/// Every spot that the keeper or a moving box could ever stand on. Boxes outside it are stuck,
/// if only because the keeper can never get behind them.
pub fn ever_open<const N: usize>(
    terrain: &Terrain<N>,
    side: Side,
    mut boxes: Bits<N>,
    mut reach: Bits<N>,
) -> Bits<N> {
    for _ in 0..ROUNDS {
        let movable = terrain.movable(side, &boxes, &reach);
        if movable.is_empty() {
            return reach;
        }
        boxes -= movable;
        if boxes.is_empty() {
            break;
        }
        reach = terrain.flood(reach | movable, &(terrain.floor - boxes));
    }
    terrain.floor
}
