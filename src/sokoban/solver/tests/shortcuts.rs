//! What the solver works out by difference, against the same worked out afresh.

use super::brute_force::{World, random_boards};
use crate::sokoban::{
    Position,
    bitboard::{Bits, Distances, Layout, Prices, Side, Terrain, Traveller},
};

#[test]
fn each_stop_of_a_box_has_the_true_regions_and_matching() {
    let (mut splits, mut unmatched) = (0, 0);
    for board in random_boards(5).take(120) {
        let (mut traveller, mut prices) = (Traveller::default(), Prices::default());
        let layout = Layout::new(&board, &Position::start(&board));
        let distances = Distances::new(&layout, Side::Forward, &layout.goals);
        let terrain = Terrain::<2>::new(layout.clone()).with_any_start();
        for (position, _) in World::of(&board).positions_after_a_push().step_by(7).take(40) {
            let boxes: Bits<2> = position.boxes().map(|cell| layout.spot(cell)).collect();
            let reach = terrain.reach(&boxes, layout.spot(position.keeper()));
            let Some((assignment, cost)) = distances.assign(boxes.iter()) else { continue };
            prices.study(&distances, &assignment);
            for side in [Side::Forward, Side::Backward] {
                for from in terrain.movable(side, &boxes, &reach).iter() {
                    let rest = boxes.without(from);
                    let room = terrain.flood(reach, &(terrain.floor - rest));
                    prices.lift(&distances, from);
                    traveller.travel(&terrain, side, from, &reach, &room, |stop| {
                        let moved = rest.with(stop.to);
                        let pieces = terrain.regions(room.without(stop.to)).count();
                        assert_eq!(stop.pieces as usize, pieces, "{board}");
                        assert_eq!(stop.reach(&terrain), terrain.reach(&moved, stop.keeper));
                        let change = prices.change(&distances, stop.to);
                        let afresh = distances.assign(moved.iter()).map(|(_, cost)| cost);
                        assert_eq!(change.map(|change| cost.strict_add_signed(change)), afresh);
                        splits += usize::from(pieces > 1);
                        unmatched += usize::from(afresh.is_none());
                        true
                    });
                }
            }
        }
    }
    assert!(splits > 100 && unmatched > 100, "{splits} splits, {unmatched} unmatched");
}
