//! Walks the layers of a Tiled map, bottom first, and makes a map of them.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use glam::{BVec2, Vec2, Vec4, bvec2, vec2, vec4};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;
use tiled::{DrawOrder, LayerType, ObjectShape, RenderOrder};

use super::cells::Cells;
use super::gather::Gathered;
use super::marks::{self, Marks};
use super::pictures::{Flips, Pictures};
use super::zones::{self, Zones};
use super::{TiledGrid, TiledObject, TiledProblem, decals, object};
use crate::input::{Allowance, Limit};
use crate::map::formats::limits::{self, LAYER_CELLS, total_area};
use crate::map::{
    Caveat, CellOrder, FileProblem, Format, Grid, Layer, Level, MAX_LAYERS, Map, Opened, Picture, Rect, TileImage,
    TileLayers,
};

/// The top four bits of a cell are flags.
const ID_MASK: u32 = (1 << 28) - 1;
const BLOCK_CELLS: i32 = 16;
const LAYERS: Limit = Limit::new(MAX_LAYERS as u64, "layers");
/// An object has a copy of its tile's.
const PROPERTY_BYTES: Limit = Limit::new(64 << 20, "bytes in the properties of its objects");

/// What a layer takes from the groups round it.
#[derive(Clone, Copy)]
struct Style {
    visible: bool,
    offset_px: Vec2,
    tint: Vec4,
    level: Option<Level>,
    marks: Marks,
}

struct Converter<'a> {
    source: &'a Gathered,
    grid: TiledGrid,
    pictures: Pictures,
    zones: Zones,
    layers: Vec<Layer>,
    objects: Vec<TiledObject>,
    decals: Allowance,
    property_bytes: Allowance,
    extent_px: Rect,
    caveats: Vec<Caveat>,
}

pub(super) fn convert(source: Gathered) -> Result<Opened, FileProblem> {
    let grid = TiledGrid::new(&source.map, cells_of(&source)?)?;
    LAYER_CELLS.check(total_area(source.cells.iter().map(|_| grid.size())))?;
    let mut converter = Converter {
        source: &source,
        grid,
        pictures: Pictures::new(grid),
        zones: Zones::new(&grid),
        layers: Vec::new(),
        objects: Vec::new(),
        decals: decals::DECALS.allowance(),
        property_bytes: PROPERTY_BYTES.allowance(),
        extent_px: grid.extent_px(),
        caveats: source.caveats.clone(),
    };
    converter.add_background()?;
    let top = Style { visible: true, offset_px: Vec2::ZERO, tint: Vec4::ONE, level: None, marks: Marks::default() };
    source.map.layers().try_for_each(|layer| converter.add_layer(&layer, top))?;
    converter.name_tiles()?;
    converter.finish()
}

/// An infinite map is as large as the blocks that have something in them.
fn cells_of(source: &Gathered) -> Result<Rect, FileProblem> {
    let stated = || Map::check_size(source.map.width.into(), source.map.height.into()).map(Rect::of_size);
    if !source.map.infinite() {
        stated()?;
    }
    for area in source.cells.iter().flat_map(Cells::areas) {
        Map::check_size(area.size().x.into(), area.size().y.into())?;
    }
    LAYER_CELLS.check(total_area(source.cells.iter().flat_map(Cells::areas).map(Rect::size)))?;
    let mut used = Rect::EMPTY;
    for cells in source.cells.iter().filter(|_| source.map.infinite()) {
        cells.each(|cell, _| {
            used = used.union(Rect::cell(cell));
            Ok(())
        })?;
    }
    let blocks = used.coarsen(BLOCK_CELLS);
    Ok(if used.is_empty() { stated()? } else { Rect::new(blocks.min * BLOCK_CELLS, blocks.max * BLOCK_CELLS) })
}

fn channels(color: tiled::Color) -> Vec4 {
    vec4(color.red.into(), color.green.into(), color.blue.into(), color.alpha.into()) / 255.0
}

impl Converter<'_> {
    /// The lowest layer. Tiled leaves a map's background colour out of the pictures that it exports.
    fn add_background(&mut self) -> Result<(), TiledProblem> {
        let mut layer = Layer { in_plain: false, ..Layer::default() };
        if let Some(tiled::Color { red, green, blue, alpha }) = self.source.map.background_color {
            let pixels = RgbaImage::from_pixel(1, 1, Rgba([red, green, blue, alpha]));
            let (image, area) = (self.pictures.add(Picture { pixels, ..Picture::default() })?, self.extent_px);
            layer.decals =
                decals::of_image(image, area.size().as_vec2(), area.min.as_vec2(), BVec2::FALSE, area, &self.grid)?;
            self.layers.push(layer);
        }
        Ok(())
    }

    fn add_layer(&mut self, source: &tiled::Layer, group: Style) -> Result<(), TiledProblem> {
        let own_marks =
            Marks::of(&source.properties, &mut self.caveats).or(Marks::named(&source.name).unwrap_or_default());
        let style = Style {
            visible: group.visible && source.visible,
            offset_px: group.offset_px + vec2(source.offset_x, source.offset_y),
            tint: group.tint * source.tint_color.map_or(Vec4::ONE, channels) * Vec4::ONE.with_w(source.opacity),
            level: marks::level_of(source, self.layers.iter().any(|layer| layer.in_plain), &mut self.caveats)
                .or(group.level),
            marks: own_marks.or(group.marks),
        };
        let mut layer = Layer {
            name: source.name.clone(),
            tint: (style.tint * 255.0).round().as_u8vec4().to_array(),
            offset_px: style.offset_px,
            level: if style.visible {
                style.level.unwrap_or_else(|| self.level_above_the_rest())
            } else {
                Level::Hidden
            },
            in_plain: style.visible,
            ..Layer::default()
        };
        if style.visible {
            self.caveats.extend(((source.parallax_x, source.parallax_y) != (1.0, 1.0)).then_some(Caveat::Parallax));
            self.caveats.extend((source.blend_mode != "normal").then_some(Caveat::BlendModes));
        }
        match source.layer_type() {
            LayerType::Group(group) => return group.layers().try_for_each(|layer| self.add_layer(&layer, style)),
            LayerType::Tiles(_) => {
                layer.cells = Some(self.read_cells(&self.source.cells[source.id() as usize], style)?)
            }
            LayerType::Objects(objects) => self.read_objects(&objects, style, &mut layer)?,
            LayerType::Image(image) => self.read_image(&image, style, &mut layer)?,
        }
        let (extent, offset) = (self.grid.extent_px(), style.offset_px.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)));
        self.extent_px =
            self.extent_px.union(extent.shift(offset.floor().as_ivec2())).union(extent.shift(offset.ceil().as_ivec2()));
        self.decals.spend(layer.decals.len() as u64)?;
        self.layers.extend((layer.cells.is_some() || !layer.decals.is_empty()).then_some(layer));
        Ok(LAYERS.check(self.layers.len() as u64)?)
    }

    /// A layer that does not say where it goes must still cover those below it.
    fn level_above_the_rest(&self) -> Level {
        let any_stand = self.layers.iter().any(|layer| matches!(layer.level, Level::Sorted | Level::Over));
        if any_stand { Level::Over } else { Level::Ground }
    }

    fn read_cells(&mut self, source: &Cells, style: Style) -> Result<Grid<TileImage>, TiledProblem> {
        let mut cells = Grid::zeroed(self.grid.size());
        let mut known: FxHashMap<u32, (TileImage, Option<Marks>)> = FxHashMap::default();
        source.each(|cell, bits| {
            if !self.grid.cells().contains(cell) {
                return Ok(());
            }
            let (image, marks) = match known.entry(bits) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(self.read_tile(bits, style)?),
            };
            let tile = self.grid.tile_of(cell);
            cells[tile] = *image;
            marks.iter().for_each(|marks| self.zones.mark(tile, marks));
            Ok(())
        })?;
        Ok(cells)
    }

    fn read_tile(&mut self, bits: u32, style: Style) -> Result<(TileImage, Option<Marks>), TiledProblem> {
        let tilesets = self.source.first_ids.iter().zip(self.source.map.tilesets());
        let Some((first, tileset)) =
            tilesets.filter(|&(&first, _)| first <= bits & ID_MASK).max_by_key(|&(first, _)| first)
        else {
            self.caveats.push(Caveat::UnknownTiles);
            return Ok((TileImage::EMPTY, None));
        };
        let id = (bits & ID_MASK) - first;
        let flips = Flips { across: bits >> 31 & 1 == 1, down: bits >> 30 & 1 == 1, diagonal: bits >> 29 & 1 == 1 };
        let image = self.pictures.tile(tileset, id, flips)?;
        let own = tileset.get_tile(id).map_or(Marks::default(), |tile| Marks::of(&tile.properties, &mut self.caveats));
        // Collision tilesets often begin with a blank tile, for rubbing out.
        let is_blank =
            image.index().is_some_and(|index| self.pictures.all[index].pixels.pixels().all(|pixel| pixel[3] == 0));
        let marks = if is_blank { own } else { own.or(style.marks) };
        Ok((image, (marks != Marks::default()).then_some(marks)))
    }

    fn read_objects(
        &mut self,
        source: &tiled::ObjectLayer,
        style: Style,
        layer: &mut Layer,
    ) -> Result<(), TiledProblem> {
        let mut objects: Vec<tiled::Object> = source.objects().collect();
        objects.iter().try_for_each(|object| self.read_meaning(object, &layer.name, style))?;
        objects.retain(|object| object.visible && style.visible);
        if source.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        for object in &objects {
            self.caveats.extend(matches!(object.shape, ObjectShape::Text { .. }).then_some(Caveat::Text));
            layer.decals.extend(decals::of_object(object, &self.grid, &mut self.pictures)?);
        }
        Ok(())
    }

    /// What an object marks, apart from what it shows.
    fn read_meaning(&mut self, source: &tiled::Object, layer: &str, style: Style) -> Result<(), TiledProblem> {
        let turn = Vec2::from_angle(source.rotation.to_radians());
        let on_ground = |point: Vec2| self.grid.ground_of(vec2(source.x, source.y) + turn.rotate(point));
        let mut outline: Vec<Vec2> = zones::outline(&source.shape).into_iter().map(on_ground).collect();
        let (mut class, mut properties) = (source.user_type.clone(), source.properties.clone());
        if let Some(tile) = source.get_tile() {
            // A foot is often on the very edge of its tile.
            let decal = decals::of_object(source, &self.grid, &mut self.pictures)?;
            outline = decal.map_or(outline[..1].into(), |decal| vec![decal.foot - 0.01]);
            if let Some(tile) = tile.get_tile() {
                properties = tile.properties.clone().into_iter().chain(properties).collect();
                class = if class.is_empty() { tile.user_type.clone() } else { class };
            }
        }
        outline.iter_mut().for_each(|point| *point += self.grid.ground_across(style.offset_px));
        let marks =
            Marks::of(&properties, &mut self.caveats).or(Marks::named(&class).unwrap_or_default()).or(style.marks);
        if marks != Marks::default() {
            self.zones.mark_shape(&outline, matches!(source.shape, ObjectShape::Polyline { .. }), &marks)?;
        }
        let properties = BTreeMap::from_iter(properties.iter().map(|(name, value)| (name.clone(), marks::text(value))));
        let bytes = properties.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>();
        self.property_bytes.spend((bytes + class.len() + layer.len()) as u64)?;
        self.objects.push(TiledObject { name: source.name.clone(), class, layer: layer.into(), outline, properties });
        Ok(())
    }

    /// A game may put down any tile that has a class, so those are kept even if the map does not use them.
    fn name_tiles(&mut self) -> Result<(), TiledProblem> {
        for tileset in self.source.map.tilesets() {
            let mut named = Vec::from_iter(tileset.tiles().filter(|(_, tile)| !tile.user_type.is_empty()));
            named.sort_by_key(|&(id, _)| id);
            for (id, tile) in named {
                let index = self.pictures.tile(tileset, id, Flips::default())?.index();
                index.into_iter().for_each(|index| self.pictures.all[index].name.clone_from(&tile.user_type));
            }
        }
        Ok(())
    }

    fn read_image(&mut self, source: &tiled::ImageLayer, style: Style, layer: &mut Layer) -> Result<(), TiledProblem> {
        let Some(file) = source.image.as_ref().filter(|_| style.visible) else { return Ok(()) };
        let image = self.pictures.whole_image(file, &self.source.map.source)?;
        let size = self.pictures.all.last().map_or(Vec2::ONE, |picture| picture.size().as_vec2());
        let (corner_px, repeats) = (style.offset_px - self.grid.origin_px(), bvec2(source.repeat_x, source.repeat_y));
        let copies = |repeats| decals::of_image(image, size, corner_px, repeats, self.grid.extent_px(), &self.grid);
        layer.offset_px = Vec2::ZERO;
        if repeats.any() {
            // Tiled's exported pictures show the image only once.
            self.layers.push(Layer { decals: copies(BVec2::FALSE)?, level: Level::Hidden, ..layer.clone() });
            layer.in_plain = false;
        }
        layer.decals = copies(repeats)?;
        Ok(())
    }

    fn finish(mut self) -> Result<Opened, FileProblem> {
        let source = &self.source.map;
        let mut map = self.zones.into_map()?;
        map.set_basis(self.grid.basis());
        // With no layer at all, a map would show Ringfort's grass.
        self.layers.extend(self.layers.is_empty().then(Layer::default));
        map.set_tile_layers(TileLayers {
            pictures: self.pictures.all,
            layers: self.layers,
            px_per_tile: self.grid.cell_px().x,
            pixel_art: marks::find(&source.properties, "smooth").and_then(marks::flag) != Some(true),
            order: CellOrder {
                leftwards: matches!(source.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
                upwards: matches!(source.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
            },
            extent_px: Some(self.extent_px),
        })?;
        map.landmarks = object::landmarks(&self.objects, map.bounds())?;
        limits::check_landmarks(&map.landmarks, map.size())?;
        self.caveats.append(&mut self.pictures.caveats);
        Ok(Opened {
            tiled_grid: Some(self.grid),
            tiled_objects: self.objects,
            ..Opened::new(map, Format::Tiled, self.caveats)
        })
    }
}
