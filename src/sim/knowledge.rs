//! The world as one player knows it. The AI and the renderer are given nothing else.

use std::collections::BTreeMap;

use glam::IVec2;

use super::entities::{Body, Building, BuildingId, Event, Facade, Missile, PlayerId, Stage, Unit, UnitId};
use super::measure::{Point, Tick};
use super::rules::{BuildingKind, Rules};
use super::state::{Mode, Outcome, Raid, Scenery, TileKey};
use super::stock::{Resource, Stock};
use super::tables::Obstacle;
use super::world::World;
use crate::map::{Map, Rect};
use crate::sight::{Elevation, Eye, Relief, Side, Sight, ViewerId, Visibility};

/// What one player knows, or else what a spectator does: everything, while owning nothing.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    world: &'a World,
    player: Option<PlayerId>,
    side: Option<Side>,
}

impl World {
    /// `None` if there is no such seat.
    pub fn known_to(&self, player: PlayerId) -> Option<Knowledge<'_>> {
        let side = self.state.players.get(player.index())?.side;
        Some(Knowledge { world: self, player: Some(player), side: Some(side) })
    }

    /// For a spectator, who sees everything.
    pub fn overview(&self) -> Knowledge<'_> {
        Knowledge { world: self, player: None, side: None }
    }
}

/// What everyone knows.
impl<'a> Knowledge<'a> {
    /// Whose knowledge it is.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// How many steps the world has taken.
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// The game's figures.
    pub fn rules(&self) -> &'a Rules {
        self.world.rules()
    }

    /// The map as the game began, with its start positions.
    pub fn map(&self) -> &'a Map {
        self.world.map()
    }

    /// What kind of game it is.
    pub fn mode(&self) -> Mode {
        self.world.state.mode
    }

    /// How far the waves of tower defence have got.
    pub fn raid(&self) -> Raid {
        self.world.state.raid
    }

    /// How many raiders are alive. Defenders know it from the waves, and from the bounty for each.
    pub fn raiders_left(&self) -> u32 {
        self.world.state.raiders().map_or(0, |raiders| self.world.population[raiders.index()])
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world.outcome()
    }

    /// Every seat.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.world.state.player_ids()
    }

    /// The side that a seat is on.
    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        self.world.state.players.get(player.index()).map(|seat| seat.side)
    }

    /// Whether a player has lost or left.
    pub fn is_out(&self, player: PlayerId) -> bool {
        self.world.state.players.get(player.index()).is_none_or(|seat| seat.is_out)
    }

    /// Whether a player is on another side. A spectator has no enemies.
    pub fn is_enemy(&self, other: PlayerId) -> bool {
        self.side.is_some_and(|side| self.side_of(other) != Some(side))
    }
}

/// What is the player's own.
impl<'a> Knowledge<'a> {
    /// What there is to spend.
    pub fn stock(&self) -> Stock {
        self.player.map_or(Stock::default(), |player| self.world.state.players[player.index()].stock)
    }

    /// How many units the player has.
    pub fn population(&self) -> u32 {
        self.player.map_or(0, |player| self.world.population[player.index()])
    }

    /// How many units the player's buildings have room for.
    pub fn room(&self) -> u32 {
        self.player.map_or(0, |player| self.world.room()[player.index()])
    }

    /// The player's units, with their tasks.
    pub fn own_units(&self) -> impl Iterator<Item = (UnitId, &'a Unit)> + use<'a> {
        let player = self.player;
        self.world.state.units.iter().filter(move |(_, unit)| Some(unit.body.owner) == player)
    }

    /// One of [`own_units`](Self::own_units).
    pub fn own_unit(&self, id: UnitId) -> Option<&'a Unit> {
        self.world.state.units.get(id).filter(|unit| Some(unit.body.owner) == self.player)
    }

    /// One of [`own_buildings`](Self::own_buildings).
    pub fn own_building(&self, id: BuildingId) -> Option<&'a Building> {
        self.world.state.buildings.get(id).filter(|building| Some(building.facade.owner) == self.player)
    }

    /// Where the player's units and buildings were hit in the last tick.
    pub fn blows_taken(&self) -> impl Iterator<Item = Point> + use<'a> {
        let player = self.player;
        self.world.blows.iter().filter(move |&&(owner, _)| Some(owner) == player).map(|&(_, at)| at)
    }

    /// The player's buildings and plans, with their queues.
    pub fn own_buildings(&self) -> impl Iterator<Item = (BuildingId, &'a Building)> + use<'a> {
        let player = self.player;
        self.world.state.buildings.iter().filter(move |(_, building)| Some(building.facade.owner) == player)
    }
}

/// What the player's side sees and remembers.
impl<'a> Knowledge<'a> {
    /// How well a tile is known.
    pub fn visibility(&self, tile: IVec2) -> Visibility {
        self.side.map_or(Visibility::InSight, |side| self.world.sight.visibility(side, tile))
    }

    /// What was on a tile when it was last seen or, if it never was, when the game began.
    pub fn scenery(&self, tile: IVec2) -> Scenery {
        let outdated = self.side.and_then(|side| self.world.state.scenery_known_to(side, tile));
        outdated.unwrap_or_else(|| self.world.land.scenery(tile))
    }

    /// How much a tree or a tile of ore still holds, if it is in sight.
    pub fn deposit_left(&self, tile: IVec2) -> Option<u32> {
        let resource = Resource::in_object(self.scenery(tile).object).filter(|_| self.sees(tile))?;
        let taken = self.world.state.taken.get(&TileKey::of(tile)).copied().unwrap_or(0);
        Some(self.rules().amount_at(self.map(), tile, resource).saturating_sub(taken))
    }

    /// Every unit in sight. It looks at all that there are.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, &'a Body)> + use<'a> {
        let known = *self;
        self.world
            .state
            .units
            .iter()
            .map(|(id, unit)| (id, &unit.body))
            .filter(move |(_, body)| known.sees(body.at.tile()))
    }

    /// A unit, if it is alive and in sight.
    pub fn unit(&self, id: UnitId) -> Option<&'a Body> {
        Some(&self.world.state.units.get(id)?.body).filter(|body| self.sees(body.at.tile()))
    }

    /// The units in sight on some tiles. The cost goes by those tiles alone.
    pub fn units_in(&self, area: Rect) -> impl Iterator<Item = (UnitId, &'a Body)> + use<'a> {
        let known = *self;
        let ids = self.world.crowd.within(area).filter_map(move |(slot, _)| known.world.state.units.id_at(slot));
        ids.filter_map(move |id| Some((id, known.unit(id)?)))
    }

    /// One of the side's own buildings as it is, or another's as it was last seen.
    pub fn building(&self, id: BuildingId) -> Option<&'a Facade> {
        let real = self.world.state.buildings.get(id).map(|building| &building.facade);
        real.filter(|facade| !self.is_enemy(facade.owner)).or_else(|| self.remembered()?.get(&id))
    }

    /// Every [`building`](Self::building) that is known.
    pub fn buildings(&self) -> impl Iterator<Item = (BuildingId, &'a Facade)> + use<'a> {
        let known = *self;
        let real = self.world.state.buildings.iter().map(|(id, building)| (id, &building.facade));
        let remembered = self.remembered().into_iter().flatten().map(|(&id, facade)| (id, facade));
        real.filter(move |(_, facade)| !known.is_enemy(facade.owner)).chain(remembered)
    }

    /// The missiles in sight whose flight may cross some tiles.
    pub fn missiles_in(&self, area: Rect) -> impl Iterator<Item = &'a Missile> + use<'a> {
        let known = *self;
        self.world.state.missiles.iter().filter(move |missile| {
            let flight = Rect::cell(missile.from.tile()).union(Rect::cell(missile.to.tile()));
            !flight.intersect(area).is_empty() && known.sees(missile.position(known.tick()).tile())
        })
    }

    /// What was seen to happen in the last tick.
    pub fn events(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        let side = self.side;
        let seen =
            self.world.events.iter().filter(move |(_, witnesses)| side.is_none_or(|side| witnesses.contains(side)));
        seen.map(|(event, _)| event)
    }

    /// Each tile of a plot that cannot be built on as far as is known, and why. An order to build is accepted if there
    /// are none; the truth is checked when the worker gets there.
    pub fn obstacles(&self, kind: BuildingKind, corner: IVec2) -> impl Iterator<Item = (IVec2, Obstacle)> + use<'a> {
        let (known, building) = (*self, &self.rules()[kind]);
        let plot = building.plot(corner);
        let overlapping = self.buildings().map(|(_, facade)| facade.plot.intersect(plot));
        let taken = Vec::from_iter(overlapping.filter(|overlap| !overlap.is_empty()));
        plot.cells().filter_map(move |tile| {
            let obstacle = if known.map().bounds().contains(tile) && known.visibility(tile) == Visibility::Unseen {
                Obstacle::Unexplored
            } else if taken.iter().any(|overlap| overlap.contains(tile)) {
                Obstacle::Building
            } else if known.units_in(Rect::cell(tile)).any(|(_, body)| known.is_enemy(body.owner)) {
                Obstacle::Enemy
            } else {
                Obstacle::of_ground(known.map(), known.rules(), building, tile, known.scenery(tile))?
            };
            Some((tile, obstacle))
        })
    }

    /// The tiles that `eye` would see, past the forests and walls that are known.
    pub fn foresee(&self, eye: Eye) -> impl Iterator<Item = IVec2> + use<> {
        let area = Rect::cell(eye.tile).pad(eye.range.into()).intersect(self.map().bounds());
        let (mut relief, mut walls) = (Relief::of_ground(self.map(), area), BTreeMap::new());
        for (_, facade) in self.buildings().filter(|(_, facade)| facade.stage != Stage::Planned) {
            let kind = &self.rules()[facade.kind];
            let covered = facade.plot.intersect(area).cells().filter(|_| kind.blocks_sight);
            walls.extend(covered.map(|tile| (TileKey::of(tile), kind.height)));
        }
        for tile in area.cells() {
            let scenery = Elevation::of_scenery(self.map(), tile, |at| self.scenery(at).object);
            relief
                .set_obstacle(tile - area.min, scenery.max(walls.get(&TileKey::of(tile)).copied().unwrap_or_default()));
        }
        let mut sight = Sight::new(relief);
        sight.place(ViewerId(0), Side::ALL[0], Eye { tile: eye.tile - area.min, ..eye });
        area.cells().filter(move |&tile| sight.sees(Side::ALL[0], tile - area.min))
    }

    fn sees(&self, tile: IVec2) -> bool {
        self.visibility(tile) == Visibility::InSight
    }

    fn remembered(&self) -> Option<&'a BTreeMap<BuildingId, Facade>> {
        self.side.map(|side| &self.world.state.memories[side.index()].buildings)
    }
}
