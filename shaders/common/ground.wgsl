// For a pass that covers the ground. It follows cell.wgsl.

struct OnGround {
    @builtin(position) position: vec4f,
    // In tiles.
    @location(0) ground: vec2f,
}

@vertex
fn place_on_ground(@builtin(vertex_index) vertex: u32, cell: Cell) -> OnGround {
    return OnGround(clip_from_px(cell_px(cell, vertex)), cell_ground(cell, vertex));
}
