//! A stale link changes few routes, so the links themselves are checked here.

use glam::{IVec2, uvec2};
use rand::{RngExt, SeedableRng};

use super::{Board, Grid, JumpGraph, Link, Rect, Sweep};

#[test]
fn after_each_edit_every_kept_link_is_what_a_new_sweep_finds() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let (mut kept, mut swept) = (Vec::new(), Vec::new());
    for (size, speckle) in [(uvec2(330, 300), 0.0), (uvec2(600, 90), 0.001), (uvec2(70, 40), 0.1)] {
        let mut board = Board::new(&Grid::from_fn(size, |_| !rng.random_bool(speckle)));
        let mut graph = JumpGraph::new(&board);
        for _ in 0..120 {
            let min = size.as_ivec2().map(|side| rng.random_range(0..side));
            let area = Rect::new(min, min + IVec2::ZERO.map(|_| 1 << rng.random_range(0..7)));
            let area = area.intersect(board.bounds);
            graph.edit(&mut board, area, rng.random());
            for (tile, heading) in board.jumps() {
                let link = Link { jump: graph.jump(tile, heading), tile: tile.as_u16vec2() };
                let reach = Sweep::new(&board, &graph, tile, i32::MAX, &mut swept).onward(heading);
                let is_right = graph.links(&board, link, &mut kept) == swept && graph.reach(link.jump) >= reach;
                assert!(is_right, "{tile} {heading:?}, after {area:?}");
            }
        }
    }
}
