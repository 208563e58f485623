// A rectangle of tiles, and where its corners land on the target.

struct Cell {
    @location(0) top_px: vec4f,
    @location(1) bottom_px: vec4f,
    // Its first tile, then how many tiles it spans.
    @location(2) tiles: vec4f,
    @location(3) extra: vec4u,
}

fn corner_among(top: vec4f, bottom: vec4f, vertex: u32) -> vec2f {
    let edge = select(top, bottom, vertex >= 2u);
    return select(edge.xy, edge.zw, (vertex & 1u) == 1u);
}

fn cell_px(cell: Cell, vertex: u32) -> vec2f {
    return corner_among(cell.top_px, cell.bottom_px, vertex);
}

fn cell_ground(cell: Cell, vertex: u32) -> vec2f {
    return cell.tiles.xy + cell.tiles.zw * quad_corner(vertex);
}
