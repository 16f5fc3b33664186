//! What a player is asked before a game is given up.

use super::command::Command;

#[derive(Clone, Debug)]
pub(crate) enum Question {
    Restart,
    Resign {
        /// Who would give up, if several people share the screen.
        who: Option<String>,
        /// Whom the match would go to. Nobody, if the others would play on.
        winner: Option<String>,
        /// What can be done short of that.
        lesser: Vec<(String, Command)>,
    },
    /// The command would put another game in the place of a live match.
    Leave(Command),
}

impl Question {
    pub(crate) fn title(&self) -> &'static str {
        match self {
            Self::Restart => "Restart?",
            Self::Resign { .. } => "Resign?",
            Self::Leave(_) => "Leave the match?",
        }
    }

    /// What a yes would do.
    pub(crate) fn consequence(&self) -> String {
        match self {
            Self::Restart => "The game will go back to its beginning.".to_owned(),
            Self::Resign { who, winner, lesser } => {
                let gives_up = who.as_ref().map_or("you give".to_owned(), |name| format!("{name} gives"));
                let result = match winner {
                    Some(winner) => format!("the match will go to {winner}"),
                    None => "the others will play on".to_owned(),
                };
                let may_call = lesser.iter().any(|(_, command)| *command == Command::Stalemate);
                let stalemate = if may_call { " A stalemate needs both sides to agree." } else { "" };
                format!("If {gives_up} up, {result}.{stalemate}")
            }
            Self::Leave(_) => {
                let risk = "any clock runs on, and a match that is left for long can be claimed";
                format!("The match is not over. You keep your seat, but {risk}.")
            }
        }
    }

    /// The buttons, from no to yes.
    pub(crate) fn answers(&self) -> Vec<(&str, Command)> {
        let mut answers = vec![("Keep playing", Command::Close)];
        if let Self::Resign { lesser, .. } = self {
            answers.extend(lesser.iter().map(|(label, command)| (label.as_str(), *command)));
        }
        answers.push((self.yes(), Command::Confirm));
        answers
    }

    fn yes(&self) -> &'static str {
        match self {
            Self::Restart => "Start again",
            Self::Resign { .. } => "Give up",
            Self::Leave(_) => "Leave",
        }
    }
}
