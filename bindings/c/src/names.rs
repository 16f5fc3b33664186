//! Names for the numbers in the structs. They are in the order of the facade's lists, and a test holds them to it.

#![allow(missing_docs, reason = "the names are those of the file format")]

/// What happened, as in the events that `pool simulate` prints.
#[repr(C)]
pub enum PoolEventKind {
    Strike,
    Ball,
    Cushion,
    Pocket,
    Transition,
    Bounce,
    OffTable,
    PocketBack,
    Returned,
    SetDown,
    Crossed,
    CushionStalled,
    DoubleHit,
    Push,
    Graze,
    Miscue,
}

/// What a ball is doing.
#[repr(C)]
pub enum PoolBallState {
    Resting,
    Spinning,
    Rolling,
    Sliding,
    Airborne,
    Pocketed,
    OffTable,
    Removed,
}

/// What a ball met, to make a sound.
#[repr(C)]
pub enum PoolKnockKind {
    Cue,
    Ball,
    Cushion,
    Pocket,
    Bounce,
}

/// A part of a table. A pocket is the empty shaft under its rim.
#[repr(C)]
pub enum PoolPart {
    Cloth,
    Cushion,
    Rail,
    Pocket,
    Obstacle,
}

/// What a game needs next.
#[repr(C)]
pub enum PoolWaiting {
    /// pool_game_begin or pool_game_begin_entry.
    Person,
    /// pool_game_think.
    Computer,
    /// pool_game_play_due.
    Move,
    /// pool_game_step or pool_game_finish.
    Balls,
    /// The game is over, or its computers can make no headway.
    Nobody,
}

/// Where the cue ball may be placed.
#[repr(C)]
pub enum PoolRegion {
    /// It is not in hand.
    Nowhere,
    Anywhere,
    Kitchen,
    D,
    Baulk,
}

/// What must be named before a stroke.
#[repr(C)]
pub enum PoolCalling {
    Nothing,
    Ball,
    BallAndPocket,
}
