// Shades ground into the terrain cache: placing cells, light, and a game's own tile images.

// Towards the sun, with z up. It is lower than the sprites' sun, so that gentle slopes read.
const SUN = vec3f(-0.70, 0.32, 0.64);
const SUN_COLOR = vec3f(0.60, 0.54, 0.42);
const SKY_COLOR = vec3f(0.40, 0.46, 0.58);

struct Params {
    east: vec2f,
    south: vec2f,
    cache_size_px: vec2f,
    zoom: f32,
    // How far forests are painted on the ground, in place of their sprites.
    canopy: f32,
    material_side_tiles: f32,
}

@group(0) @binding(3) var<uniform> params: Params;
@group(1) @binding(0) var soils_low: texture_2d<f32>;
@group(1) @binding(1) var soils_high: texture_2d<f32>;
@group(1) @binding(2) var marks: texture_2d<f32>;
@group(1) @binding(3) var relief: texture_2d<f32>;
@group(1) @binding(4) var materials: texture_2d_array<f32>;
@group(1) @binding(5) var clouds: texture_2d<f32>;
@group(1) @binding(6) var tile_atlas: texture_2d<f32>;

struct Ground {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_from_unit(quad_corner(vertex));
}

@fragment
fn black() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

@vertex
fn place_cell(@builtin(vertex_index) vertex: u32, cell: Cell) -> Ground {
    return Ground(clip_from_unit(cell_px(cell, vertex) / params.cache_size_px), cell_ground(cell, vertex));
}

fn window_at(window: texture_2d<f32>, ground: vec2f) -> vec4f {
    return textureSample(window, smooth_sampler, window_uv(ground, textureDimensions(window)));
}

struct Relief {
    slope: vec2f,
    sunlight: f32,
    depth: f32,
}

fn relief_at(ground: vec2f) -> Relief {
    let texel = textureSample(relief, smooth_sampler, corner_window_uv(ground, textureDimensions(relief)));
    return Relief(texel.xy, texel.z, texel.w);
}

// What a colour is multiplied by: exactly 1 on level ground in the sun.
fn light_on(slope: vec2f, sunlight: f32) -> vec3f {
    let facing = dot(normalize(vec3f(-slope * 1.25, 1.0)), SUN) / SUN.z;
    return SKY_COLOR + SUN_COLOR * max(facing, 0.0) * mix(0.35, 1.0, sunlight);
}

struct Tile {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) first_texel: vec2f,
}

// An image fills the box round its tile, so an isometric tile takes the diamond out of it.
@vertex
fn place_tile(@builtin(vertex_index) vertex: u32, cell: Cell) -> Tile {
    let corner = quad_corner(vertex);
    let in_box = params.east * corner.x + params.south * corner.y - vec2f(params.south.x, 0.0);
    let texel = in_box / (params.east + abs(params.south)) * vec2f(cell.extra.zw);
    return Tile(clip_from_unit(cell_px(cell, vertex) / params.cache_size_px), texel, vec2f(cell.extra.xy));
}

@fragment
fn tile_image(in: Tile) -> @location(0) vec4f {
    return sample_atlas(tile_atlas, in.first_texel, in.texel);
}

@fragment
fn tile_on_black(in: Tile) -> @location(0) vec4f {
    return vec4f(sample_atlas(tile_atlas, in.first_texel, in.texel).rgb, 1.0);
}
