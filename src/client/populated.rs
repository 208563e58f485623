//! A map with a game on it, for `--populate`: the AI has built its towns, and goes on playing.

use anyhow::Result;
use glam::UVec2;
use ringfort::sim::{Game, Knowledge, Mode, PlayerId, Rules, Seat, Setup, Strength, TICKS_PER_SECOND};
use ringfort::view::{Framing, PlayerView, Rings};
use ringfort::{Art, Camera, Map, Scene};

const HEAD_START_SECONDS: u32 = 270;

pub struct Populated {
    pub view: PlayerView,
    pub art: Art,
    pub scene: Scene,
    game: Game,
}

impl Populated {
    pub fn new(map: Map) -> Result<Self> {
        let setup =
            Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([Some(Strength::Hard), Some(Strength::Easy)]) };
        let (game, art) = (Game::new(map, Rules::bundled(), &setup)?, Art::bundled());
        let view = PlayerView::new(&known(&game), &art)?;
        let scene = Scene { time: HEAD_START_SECONDS.into(), ..Scene::new(Camera::home(view.map())) };
        Ok(Self { view, art, scene, game })
    }

    /// Plays on to the scene's time, and fills it with what the first player sees.
    pub fn show(&mut self, size: UVec2) {
        let moment = self.scene.time * f64::from(TICKS_PER_SECOND);
        while f64::from(self.game.world().tick().0) < moment && self.game.world().outcome().is_none() {
            self.game.step();
            self.view.notice(self.game.world().tick(), known(&self.game).events());
        }
        let tiles = self.scene.view(self.view.map(), size).tiles_in_sight(0.0);
        self.view.look(
            &known(&self.game),
            Framing { tiles, rings: Rings { weapons: true, ..Rings::default() } },
            &mut self.scene,
        );
        self.scene.clear();
        self.view.show((moment + 1.0 - f64::from(self.game.world().tick().0)) as f32, &mut self.scene);
    }
}

fn known(game: &Game) -> Knowledge<'_> {
    game.world().known_to(PlayerId(0)).expect("a skirmish has players")
}
