//! Where a building, or a dragged line of walls or road, would go, and what is against it.

use glam::{IVec2, Vec2};
use ringfort::map::{Rect, staircase};
use ringfort::sim::{Action, BuildingKind, BuildingRules, Obstacle, Stock, Task, UnitId, When};

use super::desk::lack;
use super::{Commander, Desk};
use crate::words::capitalised;

const LONGEST_LINE: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub kind: BuildingKind,
    pub plots: Vec<Plot>,
    /// Of those that can be built.
    pub cost: Stock,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub tiles: Rect,
    pub offending: Vec<IVec2>,
    pub objection: Option<String>,
}

pub fn is_dragged(building: &BuildingRules) -> bool {
    building.barrier || building.paves
}

impl Preview {
    /// For a drag between two points of the ground, which may be the same.
    pub fn new(desk: &Desk, kind: BuildingKind, from: Vec2, to: Vec2) -> Self {
        let building = &desk.known.rules()[kind];
        let corner = |ground: Vec2| (ground - f32::from(building.size) / 2.0).round().as_ivec2();
        let corners = line(corner(if is_dragged(building) { from } else { to }), corner(to), building.size.into());
        let (before, ordered) = (desk.stock(), Vec::from_iter(desk.plans().map(|(_, plot)| plot)));
        let mut stock = before;
        let plots = Vec::from_iter(corners.map(|corner| {
            let tiles = building.plot(corner);
            let taken =
                ordered.iter().flat_map(|plot| plot.intersect(tiles).cells()).map(|tile| (tile, Obstacle::Building));
            let obstacles = Vec::from_iter(desk.known.obstacles(kind, corner).chain(taken));
            let objection = obstacles
                .first()
                .map(|(_, obstacle)| capitalised(&obstacle.to_string()))
                .or(lack(stock, building.basics.cost));
            stock = stock.less(building.basics.cost).filter(|_| objection.is_none()).unwrap_or(stock);
            Plot { tiles, offending: obstacles.into_iter().map(|(tile, _)| tile).collect(), objection }
        }));
        Self { kind, plots, cost: before.less(stock).unwrap_or_default() }
    }

    pub fn sound(&self) -> impl Iterator<Item = &Plot> {
        self.plots.iter().filter(|plot| plot.objection.is_none())
    }

    /// Against the plot nearest the pointer that has one.
    pub fn objection(&self) -> Option<&str> {
        self.plots.iter().rev().find_map(|plot| plot.objection.as_deref())
    }
}

fn line(from: IVec2, to: IVec2, size: i32) -> impl Iterator<Item = IVec2> {
    staircase(IVec2::ZERO, (to - from) / size).take(LONGEST_LINE).map(move |plots| from + plots * size)
}

impl Commander {
    /// Returns whether anything was ordered.
    pub(super) fn place(&mut self, desk: &mut Desk, preview: &Preview, when: When) -> bool {
        let (known, kind) = (desk.known, preview.kind);
        let able =
            self.selection.units(&known).filter(|(_, unit)| known.rules()[unit.body.kind].builds.contains(&kind));
        let builders = Vec::from_iter(able.map(|(id, _)| id));
        let tasks = |&id: &UnitId| known.own_unit(id).map(|unit| desk.tasks(id, unit).0).unwrap_or_default();
        let is_building = |id: &UnitId| desk.is_sent_to_build(*id) || matches!(tasks(id).first(), Some(Task::Build(_)));
        // A plan that lost its builders would never be begun.
        let first = if builders.iter().all(is_building) { When::Later } else { when };
        let gathering = builders
            .iter()
            .filter_map(|id| Some((*id, tasks(id).pop().filter(|task| matches!(task, Task::Gather(..)))?)));
        let returns =
            Vec::from_iter(gathering.map(|(id, task)| Action::Assign { units: vec![id], task, when: When::Later }));
        let whens = [first].into_iter().chain(std::iter::repeat(When::Later));
        desk.given.extend(preview.sound().zip(whens).map(|(plot, when)| Action::Place {
            kind,
            corner: plot.tiles.min,
            builders: builders.clone(),
            when,
        }));
        let is_ordered = preview.sound().next().is_some();
        if is_ordered {
            desk.given.extend(returns);
        } else if let Some(objection) = preview.objection() {
            self.refuse(objection);
        }
        is_ordered
    }
}
