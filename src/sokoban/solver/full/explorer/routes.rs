//! The ways that a search has found: for later searches, the other side, and whoever watches.

use super::Explorer;
use crate::{
    search::Node,
    sokoban::{
        bitboard::{Bits, Spot, State, Terrain},
        solver::{
            full::{
                frontier::Haul,
                trail::{self, Link, Trail, Way},
            },
            watch::{self, Lineage, Placement},
        },
    },
};

/// The way from a root to some position.
#[derive(Clone)]
pub struct Route<const N: usize> {
    root: Spot,
    /// The last first.
    hauls: Vec<Haul>,
    pub end: Bits<N>,
}

impl<const N: usize> Explorer<N> {
    pub fn best_route(&self) -> Option<Route<N>> {
        let (_, mut node) = self.best?;
        let (end, mut hauls) = (self.states.get(node).boxes, Vec::new());
        while let Some((parent, haul)) = self.notes[node as usize].came_by {
            hauls.push(haul);
            node = parent;
        }
        Some(Route { root: self.states.get(node).keeper, hauls, end })
    }

    /// Has it take `route` first, as far as that stays alive. It may then branch off anywhere.
    pub fn follow(&mut self, route: &Route<N>) {
        self.roots.sort_by_key(|&root| root != route.root);
        self.ahead.clone_from(&route.hauls);
    }

    pub fn lineage(&self, terrain: &Terrain<N>, node: Node, most: usize) -> Option<Lineage> {
        let last = (self.first_node..self.nodes()).contains(&node).then(|| node - self.first_node);
        let came_by = |node: Node| self.notes[node as usize].came_by;
        let mut path: Vec<Node> =
            std::iter::successors(Some(last?), |&node| Some(came_by(node)?.0)).collect();
        path.reverse();
        Some(watch::lineage(&path, most, |node| {
            let State { boxes, keeper } = self.states.get(node);
            let keeper = came_by(node).map_or(*keeper, |(_, haul)| {
                trail::keeper_after(terrain, self.side, haul.to(), haul.direction)
            });
            (self.first_node + node, Placement::new(&terrain.layout, boxes, keeper))
        }))
    }

    /// Tells the trail of the new nodes, and looks there for them and their children.
    /// A meeting is given as this side's way and the other's.
    pub fn publish(&mut self, terrain: &Terrain<N>, trail: &mut Trail) -> Option<(Way, Way)> {
        let (side, mut meeting) = (self.side, None);
        for node in self.ways.len()..self.notes.len() {
            let state = self.states.get(node as Node);
            let (key, root) = (state.key(), Link::Root(state.keeper as u16));
            let way = match self.notes[node].came_by {
                None if self.starts_afresh(terrain) => {
                    self.ways.push(trail.add_unlisted(side, root));
                    continue;
                }
                None => trail.add(side, key, root),
                Some((parent, haul)) => {
                    trail.add(side, key, Link::After(self.ways[parent as usize], haul))
                }
            };
            self.ways.push(way);
            meeting = meeting.or_else(|| Some((way, trail.find(side.opposite(), key)?)));
        }
        let mut unchecked = self.unchecked.drain(..);
        meeting.or_else(|| {
            let (other, parent, haul) = unchecked.find_map(|(key, parent, haul)| {
                Some((trail.find(side.opposite(), key)?, parent, haul))
            })?;
            Some((trail.add_unlisted(side, Link::After(self.ways[parent as usize], haul)), other))
        })
    }
}
