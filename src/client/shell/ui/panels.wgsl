// egui's triangles. Their colours are premultiplied and in gamma space, as the frame's are.

@group(1) @binding(0) var atlas: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    // The middles of its texture's first and last texels, past which a neighbour would bleed in.
    @location(2) bounds: vec4f,
}

@vertex
fn place(@location(0) px: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f, @location(3) area: vec4u) -> Corner {
    let first = vec2f(area.xy);
    let size = vec2f(area.zw);
    let texels = vec2f(textureDimensions(atlas));
    return Corner(clip_from_px(px), (first + uv * size) / texels, color, vec4f(first + 0.5, first + size - 0.5) / texels.xyxy);
}

@fragment
fn paint(in: Corner) -> @location(0) vec4f {
    return textureSample(atlas, chosen_sampler, clamp(in.uv, in.bounds.xy, in.bounds.zw)) * in.color;
}
