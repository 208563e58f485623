// What the graph binds for every pass. A pass's own uniform is @group(0) @binding(3), and what it reads is @group(1).

struct Globals {
    size_px: vec2f,
    zoom: f32,
    // Seconds. It starts again every hour, so choose speeds that repeat within one.
    time: f32,
    // Where the picture lies in the caches that scroll with it: its corner, then its size.
    cache_uv: vec4f,
    cache_size_px: vec2f,
    // Tiles along one texel of the fog and of the terrain window.
    texel_tiles: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
// All repeat. The first is whichever of the others the pipeline names as its filter.
@group(0) @binding(1) var chosen_sampler: sampler;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(4) var crisp_sampler: sampler;

// A plain draw multiplies at most two textures and a colour, over upright rectangles. It is the least work for any
// GPU, and several times quicker on Mesa's software driver, which knows it only by a `vec4f` of coordinates, the first
// sampler and the first texture.
struct Plain {
    @builtin(position) position: vec4f,
    @location(0) uvs: vec4f,
}

fn sample_plain(picture: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSample(picture, chosen_sampler, vec2f(uv.x, uv.y));
}

// The corner of a unit square that a quad's vertex stands for.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn clip_from_unit(unit: vec2f) -> vec4f {
    return vec4f(unit * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

fn clip_from_px(px: vec2f) -> vec4f {
    return clip_from_unit(px / globals.size_px);
}

// Where a pixel of the picture lies in a cache.
fn cache_uv(px: vec2f) -> vec2f {
    return globals.cache_uv.xy + globals.cache_uv.zw * (px / globals.size_px);
}

// For drawing into a cache.
fn clip_from_cache_px(px: vec2f) -> vec4f {
    return clip_from_unit(px / globals.cache_size_px);
}

// Where a ground point lies in a wrap-around texture with a texel in the middle of each tile.
fn window_uv(ground: vec2f, size: vec2u) -> vec2f {
    return ground / (vec2f(size) * globals.texel_tiles);
}

// The same for a texture with a texel at each tile's top-left corner.
fn corner_window_uv(ground: vec2f, size: vec2u) -> vec2f {
    return window_uv(ground + globals.texel_tiles / 2.0, size);
}

// Filters a picture in an atlas. Rounding first makes the result independent of where in the atlas it happens to lie.
fn sample_atlas(atlas: texture_2d<f32>, first_texel: vec2f, texel: vec2f) -> vec4f {
    let uv = (round(first_texel) + round(texel * 64.0) / 64.0) / vec2f(textureDimensions(atlas));
    return textureSample(atlas, smooth_sampler, uv);
}
