//! What the editor draws on the map: the tool in hand, the landmarks and the amounts.

use glam::{Vec2, vec2};
use ringfort::editor::{Editor, Laid};
use ringfort::map::Rect;
use ringfort::sim::{Kind, Obstacle, PlayerId, Point, Resource, Rules};
use ringfort::view::{Roster, plan_mark, team};
use ringfort::{Color, Figure, Label, Ring, Scene, Shape, Space, Sprite};

use super::hand::{Grip, Hand, objection, pasted_area, plot_under};
use super::tool::{Kit, Tool};

const CHALK: Color = Color::rgb(0xfff6d8);
const SELECTED: Color = Color::rgb(0x8fe0ff);
const ROUTE: Color = Color::rgba(0xf04828e0);
/// From further out, an amount that fits its tile is too small to read.
const LEAST_LABEL_ZOOM: f32 = 26.0;
/// A digit's width and its share of the gap to the next amount, at a size of 1.
const DIGIT_ROOM: f32 = 0.72;

pub struct Marks<'a> {
    pub editor: &'a Editor,
    pub rules: &'a Rules,
    pub roster: &'a Roster,
    pub with_rings: bool,
    pub scale: f32,
    pub scene: &'a mut Scene,
}

impl Marks<'_> {
    pub fn landmarks(&mut self, tiles: Rect) {
        let (map, zoom) = (self.editor.map(), self.scene.camera.zoom);
        self.roster.show(map, self.rules, self.with_rings, self.scene);
        for (&start, number) in map.landmarks.starts.iter().zip(1..).filter(|&(&start, _)| tiles.contains(start)) {
            self.label(format!("Start {number}"), start.as_vec2() + Vec2::Y * 2.0, 15.0, CHALK);
        }
        let near = tiles.pad(4);
        for stretch in map
            .landmarks
            .route
            .chunk_by(|&a, &b| near.contains(a) && near.contains(b))
            .filter(|stretch| stretch.len() > 1)
        {
            // Between the middles of steps, a staircase is a straight line.
            let points = stretch.array_windows().map(|&[from, to]| (from + to).as_vec2() / 2.0 + 0.5);
            let points = [stretch[0].as_vec2() + 0.5]
                .into_iter()
                .chain(points)
                .chain([stretch[stretch.len() - 1].as_vec2() + 0.5]);
            self.scene.ground_cursors.push(Shape::new(Figure::Line(points.collect())).stroked(ROUTE, 2.5 * self.scale));
        }
        if let Some(gate) =
            map.landmarks.route.first().filter(|&&gate| tiles.contains(gate)).map(|gate| gate.as_vec2() + 0.5)
        {
            self.scene.ground_cursors.push(Shape::new(Figure::Circle { center: gate, radius: 0.6 }).filled(ROUTE));
            self.label("Raiders enter".into(), gate + Vec2::Y * 0.6, 14.0, CHALK);
        }
        for tile in tiles.intersect(map.bounds()).cells().take_while(|_| zoom >= LEAST_LABEL_ZOOM * self.scale) {
            if let Some(ore) =
                Resource::in_object(map.tiles()[tile].object).filter(|&resource| resource != Resource::Wood)
            {
                let color = if ore == Resource::Gold { Color::rgb(0xffe27a) } else { Color::WHITE };
                let amount = self.rules.amount_at(map, tile, ore).to_string();
                let size = (zoom / (amount.len() as f32 * DIGIT_ROOM)).floor().min(12.0 * self.scale);
                let label = Label::new(amount, Space::Pinned(tile.as_vec2() + 0.5), vec2(0.0, zoom * 0.3));
                self.scene.labels.push(Label { size, color, ..label });
            }
        }
    }

    pub fn hand(&mut self, hand: &Hand, kit: &Kit, pointer: Option<Vec2>) {
        let (symmetry, size) = (self.editor.symmetry, self.editor.map().size());
        self.scene.ground_cursors.extend(hand.selection.map(|area| patch(area, SELECTED, self.scale)));
        if let Some(Grip::Plan { laid, tiles }) = &hand.grip {
            let seat = PlayerId((*laid == Laid::Nothing).into());
            let plots = tiles.iter().flat_map(|&tile| symmetry.areas(size, Rect::cell(tile)));
            self.scene.overlay_cursors.extend(plots.map(|plot| plan_mark(plot, seat)));
        }
        let Some(at) = (if let Some(Grip::Brush { at, .. }) = hand.grip { Some(at) } else { pointer }) else { return };
        match (hand.clipping.as_ref().filter(|_| hand.is_pasting), kit.brush(), kit.tool) {
            (Some(clipping), ..) => self.scene.ground_cursors.push(patch(pasted_area(clipping, at), CHALK, self.scale)),
            (_, Some(brush), _) => {
                for center in symmetry.points(size, at) {
                    let circle = |radius, alpha, width: f32| {
                        Shape::new(Figure::Circle { center, radius })
                            .stroked(CHALK.with_alpha(alpha), width * self.scale)
                    };
                    let shade = Shape::new(Figure::Circle { center, radius: brush.radius })
                        .stroked(Color::BLACK.with_alpha(110), 4.0 * self.scale);
                    self.scene.ground_cursors.extend([
                        shade,
                        circle(brush.radius, 235, 2.0),
                        circle((brush.radius * (1.0 - brush.falloff)).max(0.08), 130, 1.2),
                    ]);
                }
            }
            (.., Tool::Piece) => self.ghosts(kit.piece, kit.seat, plot_under(self.rules, kit.piece, at), true),
            (.., Tool::Start) => self.ghosts(
                Kind::Building(self.rules.start.building),
                kit.seat,
                self.rules.plot_at_start(at.round().as_ivec2()),
                false,
            ),
            (.., Tool::Route) => {
                let leg = self
                    .editor
                    .map()
                    .landmarks
                    .route
                    .last()
                    .map(|last| Figure::Line(vec![last.as_vec2() + 0.5, at.floor() + 0.5]));
                self.scene
                    .overlay_cursors
                    .extend(leg.map(|leg| Shape::new(leg).stroked(ROUTE.with_alpha(150), 2.0 * self.scale)));
            }
            _ => self.scene.ground_cursors.extend(
                symmetry.areas(size, Rect::cell(at.floor().as_ivec2())).map(|tile| patch(tile, CHALK, self.scale)),
            ),
        }
    }

    fn ghosts(&mut self, kind: Kind, seat: u8, plot: Rect, minds_others: bool) {
        let map = self.editor.map();
        for (copy, plot) in (0..).zip(self.editor.symmetry.areas(map.size(), plot)) {
            let fits = objection(map, self.rules, kind, plot)
                .is_none_or(|obstacle| !minds_others && obstacle == Obstacle::Building);
            let team = fits.then_some(team(PlayerId(seat ^ copy)));
            let (color, tint) = team.map_or((Color::rgb(0xff4030), Color::rgba(0x70747cb0)), |team| {
                (team.color(), Color::WHITE.with_alpha(200))
            });
            self.scene.ground_cursors.push(patch(plot, color, self.scale));
            self.scene.sprites.extend(self.roster.sprite(self.rules, kind, plot, 0).map(|sprite| Sprite {
                team,
                tint,
                ..sprite
            }));
            let range = self.rules[kind]
                .attack
                .as_ref()
                .filter(|attack| attack.missile.is_some())
                .map(|attack| attack.range.in_tiles());
            self.scene.rings.extend(range.zip(team).map(|(radius, _)| Ring {
                center: Point::center_of(plot).in_tiles(),
                radius,
                color: color.with_alpha(224),
            }));
        }
    }

    fn label(&mut self, text: String, at: Vec2, size: f32, color: Color) {
        self.scene.labels.push(Label {
            size: size * self.scale,
            color,
            ..Label::new(text, Space::Pinned(at), vec2(0.0, 12.0 * self.scale))
        });
    }
}

fn patch(area: Rect, color: Color, scale: f32) -> Shape {
    Shape::new(Figure::Rect { min: area.min.as_vec2(), max: area.max.as_vec2() })
        .filled(color.with_alpha(48))
        .stroked(color, 1.5 * scale)
}
