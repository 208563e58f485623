// What the fog multiplies colours by at a ground point in view. Alpha is 0 where it is unseen and 1 where it is known.
fn fog_at(fog: texture_2d<f32>, ground: vec2f) -> vec4f {
    return textureSample(fog, smooth_sampler, window_uv(ground, textureDimensions(fog)));
}
