//! What pressing, dragging and letting go do with each tool.

use glam::{IVec2, Vec2};
use ringfort::Map;
use ringfort::editor::{Brush, Clipping, Editor, Effect, Laid};
use ringfort::map::{Access, Rect, staircase};
use ringfort::sim::{Kind, Obstacle, Rules};

use super::tool::{Kit, Tool};

/// What a click is worth to a brush that moves the ground.
const CLICK_SECONDS: f32 = 0.12;
/// Dabs along a drag are this share of the radius apart.
const SPACING: f32 = 0.25;
/// What each is worth, and how often a brush dabs at rest. The ground is shaded again after each.
const DAB_SECONDS: f32 = 0.05;
/// How far below the ground a new lake's surface lies.
const LAKE_DROP: f32 = 0.1;

#[derive(Default)]
pub struct Hand {
    pub grip: Option<Grip>,
    pub selection: Option<Rect>,
    pub clipping: Option<Clipping>,
    pub is_pasting: bool,
}

pub enum Grip {
    /// It keeps to its point of the map while the ground moves under the pointer.
    Brush {
        effect: Effect,
        brush: Brush,
        at: Vec2,
        /// Seconds since the last dab.
        rested: f32,
    },
    /// Laid when it is let go.
    Plan {
        laid: Laid,
        tiles: Vec<IVec2>,
    },
    /// Acts on each tile that it crosses.
    Sweep {
        at: IVec2,
        removes: bool,
    },
    Select {
        from: IVec2,
    },
}

/// What the hand works with.
pub struct Bench<'a> {
    pub editor: &'a mut Editor,
    pub kit: &'a mut Kit,
    pub rules: &'a Rules,
}

impl Hand {
    /// `inverts` is for the right button. An error is the reason that nothing was done.
    pub fn press(&mut self, bench: &mut Bench, at: Vec2, inverts: bool) -> Result<(), String> {
        self.release(bench.editor);
        let tile = at.floor().as_ivec2();
        if let Some(clipping) = self.clipping.as_ref().filter(|_| std::mem::take(&mut self.is_pasting)) {
            if !inverts {
                bench.editor.paste(clipping, pasted_area(clipping, at).min);
            }
            bench.editor.end_stroke();
            return Ok(());
        }
        let Bench { editor, kit, rules } = bench;
        match (kit.tool, inverts, kit.brush()) {
            (Tool::Ground, ..) if !editor.map().tile_layers().layers.is_empty() => {
                return Err("This map is drawn with its own tiles. Select, copy and paste them instead".into());
            }
            (Tool::Ground, true, _) => kit.material = editor.map().tiles().clamped(tile).material,
            (_, _, Some(brush)) => {
                let (effect, brush) = effect_of(kit, brush, editor.map(), at, inverts);
                editor.dab(effect, brush, at, CLICK_SECONDS);
                self.grip = Some(Grip::Brush { effect, brush, at, rested: 0.0 });
            }
            (Tool::Road, ..) => {
                self.grip = Some(Grip::Plan { laid: if inverts { Laid::Nothing } else { kit.way }, tiles: vec![tile] })
            }
            (Tool::Start, false, _) => editor.set_start(kit.seat, at.round().as_ivec2()),
            (Tool::Start, true, _) => editor.remove_starts(rules.plot_at_start(tile).pad(1)),
            (Tool::Route, false, _) => editor.extend_route(tile),
            (Tool::Route, true, _) => {
                let steps = editor.map().landmarks.route.iter().enumerate();
                let nearest =
                    steps.min_by(|(_, a), (_, b)| a.as_vec2().distance(at).total_cmp(&b.as_vec2().distance(at)));
                editor.shorten_route(nearest.map_or(0, |(step, _)| step));
            }
            (Tool::Select, ..) => {
                (self.selection, self.grip) = (None, (!inverts).then_some(Grip::Select { from: tile }))
            }
            _ => {
                self.grip = Some(Grip::Sweep { at: tile, removes: inverts });
                return bench.touch(at, inverts);
            }
        }
        if self.grip.is_none() {
            editor.end_stroke();
        }
        Ok(())
    }

    pub fn drag(&mut self, bench: &mut Bench, to: Vec2, is_straight: bool) {
        let bounds = bench.editor.map().bounds();
        let (to, tile) =
            (to.clamp(Vec2::ZERO, bounds.max.as_vec2()), to.floor().as_ivec2().clamp(bounds.min, bounds.max - 1));
        match &mut self.grip {
            Some(Grip::Brush { effect, brush, at, rested }) => {
                let spacing = (brush.radius * SPACING).max(0.4);
                while at.distance(to) >= spacing {
                    (*at, *rested) = (at.move_towards(to, spacing), 0.0);
                    bench.editor.dab(*effect, *brush, *at, DAB_SECONDS);
                }
            }
            Some(Grip::Plan { tiles, .. }) => {
                // Going back over the plan takes it up again.
                let kept = if is_straight { Some(0) } else { tiles.iter().position(|&planned| planned == tile) };
                tiles.truncate(kept.map_or(tiles.len(), |kept| kept + 1));
                tiles.extend(staircase(tiles[tiles.len() - 1], tile).skip(1));
            }
            Some(Grip::Sweep { at, removes }) => {
                let is_dragged = *removes
                    || bench.kit.tool == Tool::Deposit
                    || matches!(bench.kit.piece, Kind::Building(kind) if bench.rules[kind].barrier);
                for step in staircase(std::mem::replace(at, tile), tile).skip(1).filter(|_| is_dragged) {
                    // A line goes on past what is in its way.
                    bench.touch(step.as_vec2() + 0.5, *removes).ok();
                }
            }
            Some(Grip::Select { from }) => {
                self.selection = Some(Rect::cell(*from).union(Rect::cell(tile)).intersect(bounds))
            }
            None => {}
        }
    }

    /// Lets a brush work on where it is. Returns whether it does so for as long as it is held.
    pub fn hold(&mut self, editor: &mut Editor, seconds: f32) -> bool {
        let Some(Grip::Brush { effect, brush, at, rested }) = &mut self.grip else { return false };
        let takes_time = matches!(effect, Effect::Raise | Effect::Lower | Effect::Smooth | Effect::Flatten(_));
        *rested += seconds;
        if *rested >= DAB_SECONDS && takes_time {
            editor.dab(*effect, *brush, *at, std::mem::take(rested));
        }
        takes_time
    }

    pub fn release(&mut self, editor: &mut Editor) {
        if let Some(Grip::Plan { laid, tiles }) = self.grip.take() {
            editor.lay(laid, tiles);
        }
        editor.end_stroke();
    }

    /// Drops a plan, a paste or the selection. Returns whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.grip.take_if(|grip| matches!(grip, Grip::Plan { .. })).is_some()
            || std::mem::take(&mut self.is_pasting)
            || self.selection.take().is_some()
    }
}

impl Bench<'_> {
    fn touch(&mut self, at: Vec2, removes: bool) -> Result<(), String> {
        let (tile, rules) = (at.floor().as_ivec2(), self.rules);
        match (self.kit.tool, removes) {
            (Tool::Deposit, false) => self.editor.lay(Laid::Object(self.kit.ore, Some(self.kit.amount)), [tile]),
            (Tool::Deposit, true) => {
                let is_ore = self.editor.map().tiles().clamped(tile).object.is_ore();
                self.editor.lay(Laid::Nothing, is_ore.then_some(tile));
            }
            (_, true) => self.editor.remove_placed(Rect::cell(tile), |placed| rules.plot_of(placed)),
            (_, false) => {
                let plot = plot_under(rules, self.kit.piece, at);
                objection(self.editor.map(), rules, self.kit.piece, plot)
                    .map_or(Ok(()), |obstacle| Err(format!("It cannot stand there: {obstacle}")))?;
                self.editor.place(&rules[self.kit.piece].name, self.kit.seat, plot);
            }
        }
        Ok(())
    }
}

pub fn plot_under(rules: &Rules, kind: Kind, at: Vec2) -> Rect {
    match kind {
        Kind::Unit(_) => Rect::cell(at.floor().as_ivec2()),
        Kind::Building(kind) => rules[kind].plot((at - f32::from(rules[kind].size) / 2.0).round().as_ivec2()),
    }
}

/// The mask is for players. A map's maker may build wherever units can walk.
pub fn objection(map: &Map, rules: &Rules, kind: Kind, plot: Rect) -> Option<Obstacle> {
    let keeps = map.landmarks.starts.iter().map(|&start| rules.plot_at_start(start));
    let is_taken = keeps
        .chain(map.landmarks.placed.iter().map(|placed| rules.plot_of(placed)))
        .any(|other| !other.intersect(plot).is_empty());
    let of_ground = plot.cells().find_map(|tile| match (kind, map.tiles().get(tile)) {
        (_, None) => Some(Obstacle::OffMap),
        (_, Some(ground)) if ground.access == Access::Blocked => Some(Obstacle::Scenery),
        (Kind::Building(kind), _) => Obstacle::on_map(map, rules, &rules[kind], tile)
            .filter(|obstacle| !matches!(obstacle, Obstacle::Forbidden | Obstacle::Road)),
        (Kind::Unit(_), _) => None,
    });
    of_ground.or(is_taken.then_some(Obstacle::Building))
}

pub fn pasted_area(clipping: &Clipping, at: Vec2) -> Rect {
    clipping.area((at - clipping.area(IVec2::ZERO).size().as_vec2() / 2.0).round().as_ivec2())
}

fn effect_of(kit: &Kit, brush: Brush, map: &Map, at: Vec2, inverts: bool) -> (Effect, Brush) {
    let height = map.heights().clamped(at.round().as_ivec2());
    let effect = match (kit.tool, inverts) {
        (Tool::Raise, false) | (Tool::Lower, true) => Effect::Raise,
        (Tool::Raise | Tool::Lower, _) => Effect::Lower,
        (Tool::Flatten, _) => Effect::Flatten(height),
        (Tool::Ground, _) => Effect::Paint(kit.material),
        (Tool::Water, false) => {
            let near = Rect::cell(at.as_ivec2())
                .pad(brush.radius as i32 + 2)
                .cells()
                .filter_map(|tile| Some((tile, map.tiles().get(tile)?.water.level()?)));
            Effect::Flood(
                near.min_by_key(|(tile, _)| tile.distance_squared(at.as_ivec2()))
                    .map_or(height - LAKE_DROP, |(_, level)| level),
            )
        }
        (Tool::Water, true) => Effect::Drain,
        (Tool::Scenery, false) => Effect::Scatter(kit.object),
        (Tool::Scenery, true) => return (Effect::Erase, Brush { strength: 1.0, falloff: 0.0, ..brush }),
        (Tool::Mask, _) => Effect::Mask(if inverts { Access::Open } else { kit.mask }),
        _ => Effect::Smooth,
    };
    (effect, brush)
}
