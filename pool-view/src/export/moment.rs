//! What a player shares, as a link or a file.

use pool_config::Scene;
use pool_games::{Game, Player, Shot};

use super::diagram::{Diagram, before_last_shot};
use super::link;
use crate::control::{Format, Subject};
use crate::view::View;

const DIAGRAM_WIDTH: u32 = 1280;
const NOTHING: &str = "There is nothing to share yet.";

impl View {
    /// What has been [chosen to share](Self::choose_to_share). A link is given as what follows the `#` of the page's
    /// address.
    ///
    /// # Errors
    /// Says why it cannot be shared in that form.
    pub fn shared(&self, format: Format) -> Result<Vec<u8>, String> {
        let caption = Some(self.sharing.caption.trim()).filter(|caption| !caption.is_empty());
        let game = self.game().ok_or(NOTHING)?;
        if (format, self.sharing.subject) == (Format::Link, Subject::LastShot) {
            return Ok(format!("replay={}", link::write(game, caption)?).into());
        }
        let (start, shot) = self.moment(game)?;
        let mut scene = Scene::from(start.clone()).with_name(caption);
        if let Some(shot) = shot {
            scene = scene.with_action(shot);
        }
        let diagram = || Diagram::of(&scene, None).map_err(|error| error.to_string());
        match (format, shot) {
            (Format::Link, None) => Ok(format!("position={}", link::code_of(&start, caption)?).into()),
            (Format::Link, Some(shot)) => {
                let played = start.after(shot).map_err(|error| error.to_string())?;
                Ok(format!("replay={}", link::write(&played, caption)?).into())
            }
            (Format::Scene, _) => {
                scene.to_json().map(|text| (text + "\n").into()).map_err(|error| error.to_string())
            }
            (Format::Svg, _) => Ok(diagram()?.to_svg(DIAGRAM_WIDTH).into()),
            (Format::Png, _) => diagram()?.to_png(DIAGRAM_WIDTH).map_err(|error| error.to_string()),
        }
    }

    /// The position with no past and no computer to play on from it, and the stroke.
    fn moment(&self, game: &Game) -> Result<(Game, Option<Shot>), String> {
        let (position, shot) = match self.sharing.subject {
            Subject::LastShot => {
                before_last_shot(game).map(|(before, shot)| (before, Some(shot))).ok_or(NOTHING)?
            }
            Subject::Cue => (game.clone(), self.play().map(|play| play.shot())),
            Subject::Position => (game.clone(), None),
        };
        let setup = position.setup_here();
        let people: Vec<_> = setup.players.iter().map(|player| Player::human(&player.name)).collect();
        let start = self.selection.catalogue().start(setup.with_players(people));
        Ok((start.map_err(|error| error.to_string())?, shot))
    }
}
