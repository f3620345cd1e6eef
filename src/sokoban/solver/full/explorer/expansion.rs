//! What a search does with a position once it has been found alive.

use super::Explorer;
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Spot, State, Terrain},
        deadlock::Judge,
        solver::{
            full::{
                features::{Feature, Features},
                focus::Focus,
                frontier::{Haul, Waiting},
            },
            watch::{Log, Subject},
        },
    },
};

impl<const N: usize> Explorer<N> {
    /// Scores a new node, finds its cell, and files its moves.
    pub(super) fn enter(
        &mut self,
        terrain: &Terrain<N>,
        log: &mut Log,
        judge: &Judge<N>,
        node: Node,
        (reach, keeper): (&Bits<N>, Spot),
        worth_moving: Bits<N>,
    ) {
        let boxes = self.states.get(node).boxes;
        log.reached(self.subject(terrain, node, &boxes, keeper), terrain.targets(self.side));
        let features = self.measure(terrain, node, reach);
        let (score, note) = (self.style.weights.score(&features), &mut self.notes[node as usize]);
        if score < note.best {
            let cell = self.frontier.cell(features.only(self.style.cell));
            (note.best, note.cell) = (score, cell as u32);
        }
        let cell = note.cell as usize;
        if self.best.is_none_or(|(best, _)| score < best) {
            (self.best, self.frontier.favourite) = (Some((score, node)), cell);
        }
        self.novelty.note(cell, &boxes, note.came_by.map(|(_, haul)| haul));

        let mut movers = terrain.movable(self.side, &boxes, reach) & worth_moving;
        if let Some(focus) = self.focus(terrain, node, score, reach, &movers)
            && focus.movers != movers
        {
            let rest = Waiting::new(focus.weight_of_rest, score, node, Haul::UNLISTED, false);
            self.frontier.push(cell, rest);
            movers = focus.movers;
        }
        self.file_moves(terrain, log, judge, (node, keeper), &features, &movers);
    }

    fn subject<'a>(
        &self,
        terrain: &'a Terrain<N>,
        node: Node,
        boxes: &'a Bits<N>,
        keeper: Spot,
    ) -> Subject<'a, N> {
        let parent = self.notes[node as usize].came_by.map(|(parent, _)| self.first_node + parent);
        let node = Some(self.first_node + node);
        Subject { layout: &terrain.layout, node, parent, boxes, keeper }
    }

    pub(super) fn measure(
        &mut self,
        terrain: &Terrain<N>,
        node: Node,
        reach: &Bits<N>,
    ) -> Features {
        let (boxes, count) = (&self.states.get(node).boxes, self.gauge.assigned());
        let regions = self.children.survey(terrain, boxes, reach);
        let assignment = &self.assignments[node as usize * count..][..count];
        self.gauge.measure(
            terrain,
            boxes,
            regions,
            (assignment, self.notes[node as usize].distance),
        )
    }

    /// None to try all the `movers` at once.
    fn focus(
        &self,
        terrain: &Terrain<N>,
        node: Node,
        score: u64,
        reach: &Bits<N>,
        movers: &Bits<N>,
    ) -> Option<Focus<N>> {
        let note = &self.notes[node as usize];
        match note.came_by {
            _ if !self.ahead.is_empty() => Some(Focus { movers: Bits::EMPTY, weight_of_rest: 0 }),
            _ if movers.len() <= self.style.few => None,
            Some((parent, haul)) if score > note.best => {
                let State { boxes, keeper } = self.states.get(parent);
                let opened = *reach - terrain.reach(boxes, *keeper);
                let changed = Bits::only(haul.from()).with(haul.to());
                Some(Focus::following_up(terrain, movers, changed, &opened))
            }
            _ => {
                let wrong = self.gauge.guide.wrong_spots(&self.states.get(node).boxes)?;
                Some(Focus::mending(terrain, movers, &wrong))
            }
        }
    }

    /// For the node last measured.
    pub(super) fn file_moves(
        &mut self,
        terrain: &Terrain<N>,
        log: &mut Log,
        judge: &Judge<N>,
        (node, keeper): (Node, Spot),
        features: &Features,
        movers: &Bits<N>,
    ) {
        let (boxes, note) = (self.states.get(node).boxes, self.notes[node as usize]);
        // The way back to a root that counts as new is no move of the parent's.
        let came_by = note.came_by.filter(|_| !self.starts_afresh(terrain));
        let (subject, cell) = (self.subject(terrain, node, &boxes, keeper), note.cell as usize);
        self.children.generate(
            terrain,
            (self.side, &self.style),
            &mut self.gauge,
            judge,
            &self.states,
            log,
            subject,
            (movers, came_by.map(|(_, haul)| haul.to())),
        );
        let children = &mut self.children.list;
        if !self.closed.is_empty() {
            children.retain(|child| {
                let inside = self.closed.has(child.haul.from()) || self.closed.has(child.haul.to());
                !inside || child.features[Feature::Unpacked] < features[Feature::Unpacked]
            });
        }
        self.children.advise(&self.style, features);
        for child in &self.children.list {
            let moved = boxes.without(child.haul.from()).with(child.haul.to());
            let by_novelty = !child.advised;
            let weight =
                if by_novelty { self.novelty.familiarity(cell, &moved, child.haul) } else { 0 };
            let blur = if self.noise == 0 { 0 } else { child.key.rotate_left(2 * self.noise) % 4 };
            self.frontier
                .push(cell, Waiting::new(weight, child.score + blur, node, child.haul, by_novelty));
            self.unchecked.push((child.key, node, child.haul));
        }
    }
}
