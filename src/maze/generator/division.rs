use super::{
    Builder,
    site::{Held, Site},
};
use crate::{
    grid::Cell,
    maze::{Act, Tile},
};

/// Splits a chamber with a wall that has one gap, then does the same to each half.
pub struct Division {
    chambers: Vec<Chamber>,
}

struct Chamber {
    /// Its top left room.
    corner: Held,
    /// In rooms: down, then across.
    size: [usize; 2],
}

impl Division {
    pub fn new(site: &mut Site) -> Self {
        let mut division = Self { chambers: Vec::new() };
        division.push(site, site.room(0), [site.rows, site.columns]);
        division
    }

    /// A chamber one room wide is a finished corridor.
    fn push(&mut self, site: &mut Site, corner: Cell, size: [usize; 2]) {
        if size[0].min(size[1]) > 1 {
            let corner = site.hold(corner, size[0] * size[1], Tile::held(None, 0, false));
            self.chambers.push(Chamber { corner, size });
        }
    }
}

impl Builder for Division {
    fn step(&mut self, site: &mut Site) -> bool {
        let Some(Chamber { corner, size }) = self.chambers.pop() else { return false };
        site.begin(Act::Divide);
        site.release(corner, Tile::OPEN);
        let cut = if size[0] == size[1] { site.below(2) } else { usize::from(size[1] > size[0]) };
        let tile_at = |across_cut: usize, along_cut: usize| {
            let (down, right) = [(across_cut, along_cut), (along_cut, across_cut)][cut];
            Cell::new(usize::from(corner.cell.row) + down, usize::from(corner.cell.col) + right)
        };
        let before = 1 + site.below(size[cut] - 1);
        let gap = 2 * site.below(size[1 - cut]);
        for along in (0..2 * size[1 - cut] - 1).filter(|&along| along != gap) {
            site.paint(tile_at(2 * before - 1, along), Tile::WALL);
        }
        let (mut first, mut second) = (size, size);
        (first[cut], second[cut]) = (before, size[cut] - before);
        self.push(site, tile_at(2 * before, 0), second);
        self.push(site, corner.cell, first);
        true
    }
}
