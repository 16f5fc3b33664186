//! The versions of the protocol that the server speaks.

use super::{Code, Refusal};

/// The newest version of the protocol, which a client gives in its hello. The server speaks every one up to it.
pub const VERSION: u32 = 2;

pub(super) fn check_version(version: u64) -> Result<(), Refusal> {
    if (1..=u64::from(VERSION)).contains(&version) {
        return Ok(());
    }
    let message = format!("this server speaks versions 1 to {VERSION} of the protocol; reload the page");
    Err(Refusal::new(Code::WrongVersion, message))
}
