//! Finds beforehand what minifb would refuse on X11, since it frees a pointer twice as it refuses.

#![allow(unsafe_code, reason = "Xlib is a C library, and reads its settings from the environment")]

use std::ptr::{null, null_mut};

use x11_dl::xlib::{Display, Xlib};

/// An X server resets when its last client leaves, and drops whoever is connecting then. So this is kept until the
/// window has a connection of its own.
pub(super) struct Connection {
    xlib: Xlib,
    display: *mut Display,
}

/// Keeps input methods out: the one named may not be running, and one that runs swallows keys. It must be called
/// before any thread starts.
pub(super) fn check() -> Result<Connection, String> {
    // SAFETY: no other thread exists yet to read the environment.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    let connection = Connection::open().ok_or("it needs an X11 or XWayland display, and libX11")?;
    let depth = connection.depth();
    if depth < 24 {
        return Err(format!("the display has {depth}-bit colour; set it to 24 bits"));
    }
    if !connection.takes_text() {
        return Err("Xlib cannot read its locale files; install libx11-data".to_owned());
    }
    Ok(connection)
}

impl Connection {
    fn open() -> Option<Self> {
        let xlib = Xlib::open().ok()?;
        // SAFETY: a null name means the display that the environment names.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(null())
        };
        (!display.is_null()).then(|| Self { xlib, display })
    }

    fn depth(&self) -> i32 {
        // SAFETY: the display is open.
        unsafe { (self.xlib.XDefaultDepth)(self.display, (self.xlib.XDefaultScreen)(self.display)) }
    }

    fn takes_text(&self) -> bool {
        // SAFETY: the display is open, and the input method is checked before it is closed.
        unsafe {
            let method = (self.xlib.XOpenIM)(self.display, null_mut(), null_mut(), null_mut());
            if !method.is_null() {
                (self.xlib.XCloseIM)(method);
            }
            !method.is_null()
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open, and nothing uses it afterwards.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
