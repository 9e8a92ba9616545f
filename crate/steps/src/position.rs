//! A position as the short text that a link carries: `LAUNCH/WORKITEM/PHASE/ITEM`, then `/fine` for fine steps.

use std::fmt;

use crate::view::{Phase, Position};

impl Phase {
    /// Every phase, in order.
    pub const ALL: [Phase; 6] = [Self::Run, Self::Guard, Self::Save, Self::Lookup, Self::Rebuild, Self::Resume];

    fn key(self) -> &'static str {
        ["run", "guard", "save", "lookup", "rebuild", "resume"][self as usize]
    }

    /// The phase's name, for people.
    pub fn title(self) -> &'static str {
        ["Run", "Guard fails", "Save registers", "Look up ScopeDesc", "Rebuild frames", "Resume"][self as usize]
    }
}

impl Position {
    /// Reads what `Display` writes. A part that is missing or unknown takes its default, so every link opens somewhere.
    pub fn parse(text: &str) -> Position {
        let mut parts = text.split('/');
        let mut next = || parts.next().unwrap_or("");
        let (launch, workitem, phase) = (next().parse().ok(), next().parse().ok(), next());
        let phase = Phase::ALL.into_iter().find(|known| known.key() == phase).unwrap_or_default();
        Position { launch, workitem, phase, item: next().to_owned(), fine: next() == "fine" }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let launch = self.launch.map_or(String::new(), |launch| launch.to_string());
        let workitem = self.workitem.map_or(String::new(), |workitem| workitem.to_string());
        write!(f, "{launch}/{workitem}/{}/{}{}", self.phase.key(), self.item, if self.fine { "/fine" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_every_part() {
        let item = "f0.local4".to_owned();
        let position = Position { launch: Some(2), workitem: Some(-7), phase: Phase::Rebuild, item, fine: true };
        assert_eq!(position.to_string(), "2/-7/rebuild/f0.local4/fine");
        assert_eq!(Position::parse("2/-7/rebuild/f0.local4/fine"), position);
        assert_eq!(Position::parse(""), Position::default());
        assert_eq!(Position::parse("x/37/later"), Position { workitem: Some(37), ..Position::default() });
    }
}
