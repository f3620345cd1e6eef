//! Makes levels in the background, one at a time, and keeps those still wanted.

use std::collections::HashMap;

use bevy::prelude::*;

use super::Order;
use crate::{
    game::job::{Job, Slice},
    profile::LevelId,
    sokoban::{
        Level,
        generator::{Generated, Generator},
    },
};

pub(super) struct Made {
    pub level: Level,
    pub id: LevelId,
    pub rating: u32,
}

#[derive(Resource, Default)]
pub(super) struct Workshop {
    /// None for a seed that gave no level, so that it is not tried again.
    done: HashMap<Order, Option<Made>>,
    job: Option<(Order, Job<Option<Generated>>)>,
}

impl Workshop {
    pub fn get(&self, order: Order) -> Option<&Made> {
        self.done.get(&order)?.as_ref()
    }

    pub fn has_failed(&self, order: Order) -> bool {
        self.done.get(&order).is_some_and(Option::is_none)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Turns to the first of `wanted` not yet made, and forgets whatever is not in `kept`.
    pub fn work(&mut self, wanted: &[Order], kept: &[Order]) {
        if let Some((order, job)) = &mut self.job
            && let Some(generated) = job.result()
        {
            let made = generated.map(|generated| Made {
                id: LevelId::of(&generated.board),
                rating: generated.measures.rating(),
                level: generated.into_level(order.title()),
            });
            self.done.insert(*order, made);
        }
        self.done.retain(|order, _| kept.contains(order));
        let next = wanted.iter().copied().find(|order| !self.done.contains_key(order));
        if next != self.job.as_ref().map(|&(order, _)| order) {
            self.job = next.map(|order| (order, start(order)));
        }
    }
}

fn start(order: Order) -> Job<Option<Generated>> {
    let mut generator = Generator::new(order.request());
    Job::spawn(move || match generator.as_mut().map(Generator::step) {
        Ok(None) => Slice::Working(()),
        Ok(Some(result)) => Slice::Done(result.ok()),
        Err(_) => Slice::Done(None),
    })
}
