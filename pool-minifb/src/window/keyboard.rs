//! The keyboard, in any layout.
//!
//! minifb names a key by its place on a US keyboard (Windows, macOS), or by its symbol if a US keyboard has that
//! and otherwise not at all (X11). The character that follows is what the player meant.

use minifb::Key as Native;
use pool_view::{Input, Key};

/// What minifb reports, in its order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Report {
    Down(Native),
    Up(Native),
    Typed(char),
}

/// What the player meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meant {
    Input(Input),
    Save,
    Load,
    Quit,
    /// The system may be about to end the program, with no warning.
    MayQuit,
}

/// For X11, which does not say where these keys are: the Russian letters, and the French row of digits. The French
/// 4 and 6 look just like a US `'` and `-`, so they need Shift.
const FOREIGN: &str = "йцукенгшщзфывапролдячсмить&é\"(è_çà";
const IN_THEIR_PLACES: &str = "qwertyuiopasdfghjklzxcvbnm12357890";

#[derive(Default)]
pub(super) struct Keyboard {
    /// Each key that is down, and what the view was told that it is.
    held: Vec<(Native, Option<Key>)>,
}

impl Keyboard {
    pub(super) fn read(&mut self, reports: impl IntoIterator<Item = Report>) -> Vec<Meant> {
        let mut meant = Vec::new();
        let mut reports = reports.into_iter().peekable();
        while let Some(report) = reports.next() {
            match report {
                Report::Down(native) => {
                    let typed =
                        match reports.next_if(|next| types(native) && matches!(next, Report::Typed(_))) {
                            Some(Report::Typed(typed)) => Some(typed),
                            _ => None,
                        };
                    meant.extend(self.press(native, typed));
                }
                Report::Up(native) => meant.extend(self.release(native)),
                Report::Typed(typed) => {
                    meant.extend(self.press(Native::Unknown, Some(typed)));
                    meant.extend(self.release(Native::Unknown));
                }
            }
        }
        meant
    }

    /// Keys that are let go in another window are never reported.
    pub(super) fn forget(&mut self) {
        self.held.clear();
    }

    pub(super) fn holds_command(&self) -> bool {
        self.holds(Native::LeftSuper) || self.holds(Native::RightSuper)
    }

    fn holds(&self, native: Native) -> bool {
        self.held.iter().any(|&(held, _)| held == native)
    }

    fn has_told(&self, key: Key) -> bool {
        self.held.iter().any(|&(_, told)| told == Some(key))
    }

    fn press(&mut self, native: Native, typed: Option<char>) -> Option<Meant> {
        if self.holds(native) {
            return None;
        }
        let control = self.holds_command() || self.holds(Native::LeftCtrl) || self.holds(Native::RightCtrl);
        let key = named(native).or_else(|| character(native, typed, control).map(Key::Char));
        let meant = match key {
            _ if native == Native::F4 && self.holds(Native::LeftAlt) => Some(Meant::Quit),
            Some(Key::Char('q')) if control => Some(Meant::Quit),
            Some(Key::Char('s')) if control => Some(Meant::Save),
            Some(Key::Char('o')) if control => Some(Meant::Load),
            Some(key) if !control || matches!(key, Key::Char('z') | Key::Shift) => {
                let is_news = !self.has_told(key);
                self.held.push((native, Some(key)));
                return is_news.then_some(Meant::Input(Input::KeyDown(key)));
            }
            _ => None,
        };
        self.held.push((native, None));
        meant
    }

    /// macOS reports both keys of every modifier at each change, so most releases are of keys that were not down.
    fn release(&mut self, native: Native) -> Option<Meant> {
        let index = self.held.iter().position(|&(held, _)| held == native)?;
        let key = self.held.remove(index).1?;
        (!self.has_told(key)).then_some(Meant::Input(Input::KeyUp(key)))
    }
}

fn named(native: Native) -> Option<Key> {
    Some(match native {
        Native::Left => Key::Left,
        Native::Right => Key::Right,
        Native::Up => Key::Up,
        Native::Down => Key::Down,
        Native::Enter | Native::NumPadEnter => Key::Enter,
        Native::Space => Key::Space,
        Native::Escape => Key::Escape,
        Native::Tab => Key::Tab,
        Native::Backspace => Key::Backspace,
        Native::LeftShift | Native::RightShift => Key::Shift,
        Native::F1 => Key::Char('?'),
        _ => return None,
    })
}

/// Whether a character that comes next is this key's.
fn types(native: Native) -> bool {
    place(native).is_some() || (Native::Apostrophe..=Native::Slash).contains(&native)
}

/// The digit or letter in a key's place. minifb numbers the digits from 0, and then the letters.
fn place(native: Native) -> Option<char> {
    let is_keypad = (Native::NumPad0..=Native::NumPad9).contains(&native);
    char::from_digit(native as u32 - if is_keypad { Native::NumPad0 as u32 } else { 0 }, 36)
}

fn character(native: Native, typed: Option<char>, control: bool) -> Option<char> {
    let digit = place(native).filter(char::is_ascii_digit);
    let Some(typed) = typed.and_then(|typed| typed.to_lowercase().next()) else { return digit };
    let foreign =
        || FOREIGN.chars().zip(IN_THEIR_PLACES.chars()).find(|pair| pair.0 == typed).map(|pair| pair.1);
    match typed {
        'a'..='z' | '0'..='9' => Some(typed),
        '?' | '/' => Some('?'),
        '+' | '=' | '-' => digit.or(Some(typed)),
        // Ctrl with a letter types that letter's control code.
        '\x01'..='\x1a' if control => Some(char::from(typed as u8 - 1 + b'a')),
        _ if native == Native::Unknown => foreign(),
        // From Greek on, a layout has no Latin letters, and its players go by the US places.
        '\u{370}'.. => place(native),
        _ => digit,
    }
}

#[cfg(test)]
mod tests {
    use Native::{A, F4, LeftAlt, LeftCtrl, LeftShift, LeftSuper, Q, RightShift, Semicolon, W};
    use Report::{Down, Typed, Up};

    use super::*;

    fn read(reports: &[Report]) -> Vec<Meant> {
        Keyboard::default().read(reports.iter().copied())
    }

    fn tap(key: Key) -> Vec<Meant> {
        vec![Meant::Input(Input::KeyDown(key)), Meant::Input(Input::KeyUp(key))]
    }

    /// What minifb's `flagsChanged` reports on macOS while just these modifiers are down.
    fn flags_changed(down: &[Native]) -> Vec<Report> {
        use Native::{RightAlt, RightCtrl, RightSuper};
        let order = [LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper];
        order.map(|key| if down.contains(&key) { Down(key) } else { Up(key) }).into()
    }

    #[test]
    fn a_key_means_what_it_types_or_else_what_is_in_its_place() {
        for (layout, native, typed, meant) in [
            ("US", Native::Z, 'Z', Some('z')),
            ("US", Native::NumPad3, '3', Some('3')),
            ("US", Native::Minus, '-', Some('-')),
            ("US", Native::Equal, '+', Some('+')),
            ("US", Native::Period, '.', None),
            ("French", Native::Key6, '-', Some('6')),
            ("French", Q, 'a', Some('a')),
            ("French", Semicolon, 'm', Some('m')),
            ("French", Native::M, ',', None),
            ("French", Native::Key4, '\'', Some('4')),
            ("German", Native::Y, 'z', Some('z')),
            ("German", Native::Minus, '?', Some('?')),
            ("Russian", W, 'ц', Some('w')),
            ("Greek", A, 'α', Some('a')),
        ] {
            let expected = meant.map(|meant| tap(Key::Char(meant))).unwrap_or_default();
            let held_and_repeated = [Down(native), Typed(typed), Down(native), Typed(typed), Up(native)];
            assert_eq!(read(&held_and_repeated), expected, "{layout} {typed}");
        }
    }

    #[test]
    fn x11_gives_only_the_character_of_a_key_that_a_us_keyboard_lacks() {
        for (typed, meant) in [('é', '2'), ('à', '0'), ('Ы', 's'), ('ь', 'm'), ('+', '+')] {
            assert_eq!(read(&[Typed(typed)]), tap(Key::Char(meant)));
        }
        assert_eq!(read(&[Down(LeftShift), Typed('1')])[1..], tap(Key::Char('1')));
        assert_eq!(read(&[Down(LeftCtrl), Typed('ы')]), [Meant::Save]);
        assert_eq!(read(&[Down(Native::Tab), Typed('\t'), Up(Native::Tab)]), tap(Key::Tab));
    }

    #[test]
    fn shortcuts_follow_the_layout() {
        // On a French keyboard A and Q have changed places. Windows types control codes, and macOS leaves them out.
        assert_eq!(read(&[Down(LeftCtrl), Down(Q), Typed('\x01')]), []);
        assert_eq!(read(&[Down(LeftCtrl), Down(A), Typed('\x11')]), [Meant::Quit]);
        assert_eq!(read(&[flags_changed(&[LeftCtrl]), vec![Down(Q)]].concat()), []);
        let undo = [flags_changed(&[LeftSuper]), vec![Down(W), Typed('z'), Up(W)]].concat();
        assert_eq!(read(&undo), tap(Key::Char('z')));
        // Windows reports AltGr as Ctrl, and on a German keyboard it makes Q an @.
        assert_eq!(read(&[Down(LeftCtrl), Down(Q), Typed('@')]), []);
    }

    #[test]
    fn on_macos_shift_is_down_while_either_key_is() {
        let mut keyboard = Keyboard::default();
        let told = [&[LeftShift][..], &[LeftShift, RightShift], &[RightShift], &[]]
            .map(|down| keyboard.read(flags_changed(down)));
        let shift = tap(Key::Shift);
        assert_eq!(told, [&shift[..1], &[], &[], &shift[1..]]);
    }

    #[test]
    fn f4_quits_only_with_alt() {
        assert_eq!(read(&[Down(F4), Up(F4)]), []);
        assert_eq!(read(&[Down(LeftAlt), Down(F4), Up(LeftAlt)]), [Meant::Quit]);
    }
}
