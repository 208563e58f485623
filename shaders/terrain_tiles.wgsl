// Ground made of a game's own pictures. It follows terrain_materials.wgsl.

struct Laid {
    @location(0) top_px: vec4f,
    @location(1) bottom_px: vec4f,
    @location(2) top_uvs: vec4f,
    @location(3) bottom_uvs: vec4f,
    // The picture's first texel in the atlas, then how many there are.
    @location(4) area: vec4u,
    @location(5) tint: vec4f,
}

struct Picture {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) area: vec4f,
    @location(2) tint: vec4f,
}

@vertex
fn place_laid(@builtin(vertex_index) vertex: u32, quad: Laid) -> Picture {
    let texel = corner_among(quad.top_uvs, quad.bottom_uvs, vertex) * vec2f(quad.area.zw);
    return Picture(clip_from_cache_px(corner_among(quad.top_px, quad.bottom_px, vertex)), texel, vec4f(quad.area), quad.tint);
}

@fragment
fn laid(in: Picture) -> @location(0) vec4f {
    let texel = round(in.texel * 256.0) / 256.0;
    let seam = round(texel);
    let sharpened = seam + clamp((texel - seam) * params.sharpness, vec2f(-0.5), vec2f(0.5));
    // A quad that follows the ground reaches past its picture. Rounded corners may too, but only just.
    let is_inside = all(abs(texel * 2.0 - in.area.zw) <= in.area.zw + 0.1);
    return sample_atlas(tile_atlas, in.area.xy, sharpened) * in.tint * f32(is_inside);
}

// Far out, tiles give way to their mean colours.
@fragment
fn tile_colors(in: Ground) -> @location(0) vec4f {
    return textureSample(soils_low, crisp_sampler, window_uv(in.at, textureDimensions(soils_low)));
}

// Overlays and light, to lay over the pictures.
@fragment
fn tile_finish(in: Ground) -> @location(0) vec4f {
    let variation = variation_at(in);
    let overlay = overlay_at(in, marks_at(in, variation), variation);
    let lit = light_on(in, relief_at(in.at, variation.fine).slope);
    // Blending can only scale the tiles by one number below 1, so extra light is added instead.
    let kept = min(lit.g, 1.0) * (1.0 - overlay.a);
    return vec4f(overlay.rgb * lit + max(lit - min(lit.g, 1.0), vec3f(0.0)) * 0.4 * (1.0 - overlay.a), 1.0 - kept);
}
