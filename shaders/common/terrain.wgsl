// What the two passes that draw into the terrain's caches share. It follows cell.wgsl.

struct Params {
    // The move across the ground that one tile of height cancels on the screen.
    line_of_sight: vec2f,
    zoom: f32,
    // How far forests are painted on the ground, in place of their sprites.
    canopy: f32,
    material_side_tiles: f32,
    // How many times narrower than a texel the blend between two of a map's pixels is.
    sharpness: f32,
}

@group(0) @binding(3) var<uniform> params: Params;
@group(1) @binding(1) var relief: texture_2d<f32>;
@group(1) @binding(2) var clouds: texture_2d<f32>;

struct Ground {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
    // Where detail is read from. It mostly follows the screen, or slopes would smear it.
    @location(1) canvas: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_from_unit(quad_corner(vertex));
}

@vertex
fn place_cell(@builtin(vertex_index) vertex: u32, cell: Cell) -> Ground {
    let ground = cell_ground(cell, vertex);
    let height = f32(cell.extra[vertex]) / 64.0 - 500.0;
    return Ground(clip_from_cache_px(cell_px(cell, vertex)), ground, ground - params.line_of_sight * height * 0.8);
}

struct Relief {
    slope: vec2f,
    sunlight: f32,
    depth: f32,
}

// Noise at two scales, each channel about zero.
struct Variation {
    broad: vec4f,
    fine: vec4f,
}

fn fine_noise(canvas: vec2f) -> vec4f {
    let turned = canvas.x * vec2f(0.8, 0.6) + canvas.y * vec2f(-0.6, 0.8);
    // Far out, noise finer than a pixel would only alias.
    return (textureSample(clouds, smooth_sampler, turned / 17.0) - 0.5) * saturate(params.zoom / 6.0);
}

fn relief_at(ground: vec2f, fine: vec4f) -> Relief {
    let texel = textureSample(relief, smooth_sampler, corner_window_uv(ground, textureDimensions(relief)));
    return Relief(texel.xy, texel.z, texel.w + fine.x * 0.08);
}
