//! The keeper's shortest walks, which turn a list of pushes into moves.

use super::{Layout, Push, Spot};
use crate::grid::Direction;

const UNREACHED: u16 = u16::MAX;

/// Breadth-first search that keeps its buffers, so that a short walk is quick on any board.
#[derive(Default)]
pub struct Walker {
    steps: Vec<u16>,
    queue: Vec<Spot>,
}

impl Walker {
    /// Measures walks over `open` spots, stopping early once it has reached `until`.
    pub fn explore(
        &mut self,
        layout: &Layout,
        from: Spot,
        until: Option<Spot>,
        open: impl Fn(Spot) -> bool,
    ) {
        self.steps.resize(layout.size(), UNREACHED);
        self.queue.drain(..).for_each(|spot| self.steps[spot] = UNREACHED);
        self.steps[from] = 0;
        self.queue.push(from);
        let mut head = 0;
        while let Some(&spot) = self.queue.get(head).filter(|&&spot| Some(spot) != until) {
            head += 1;
            for direction in Direction::ALL {
                let next = layout.step(spot, direction);
                if open(next) && self.steps[next] == UNREACHED {
                    self.steps[next] = self.steps[spot] + 1;
                    self.queue.push(next);
                }
            }
        }
    }

    pub fn steps_to(&self, spot: Spot) -> Option<u32> {
        self.steps.get(spot).filter(|&&steps| steps != UNREACHED).map(|&steps| steps.into())
    }

    /// Every step that makes `pushes` from the start and then goes to the finish, if there is one.
    pub fn spell_out(layout: &Layout, pushes: &[Push]) -> Option<Vec<Direction>> {
        let (mut walker, mut open, mut keeper) =
            (Self::default(), layout.floor.clone(), layout.keeper);
        layout.boxes.iter().for_each(|&spot| open[spot] = false);
        let mut steps = Vec::new();
        for &push in pushes {
            walker.walk(layout, &open, keeper, layout.behind(push), &mut steps)?;
            steps.push(push.direction);
            (keeper, open[push.from]) = (push.from, true);
            *open.get_mut(layout.ahead(push))? = false;
        }
        walker.walk(layout, &open, keeper, layout.finish.unwrap_or(keeper), &mut steps)?;
        Some(steps)
    }

    fn walk(
        &mut self,
        layout: &Layout,
        open: &[bool],
        mut from: Spot,
        to: Spot,
        steps: &mut Vec<Direction>,
    ) -> Option<()> {
        open.get(to).filter(|&&open| open)?;
        self.explore(layout, to, Some(from), |spot| open.get(spot) == Some(&true));
        for left in (0..self.steps_to(from)?).rev() {
            // Keeping straight on where it can looks more natural than a zigzag.
            let mut choices = steps.last().copied().into_iter().chain(Direction::ALL);
            let direction =
                choices.find(|&way| self.steps_to(layout.step(from, way)) == Some(left))?;
            from = layout.step(from, direction);
            steps.push(direction);
        }
        Some(())
    }
}
