//! The system's clipboard, for every screen.

use bevy::clipboard::Clipboard;

use super::ui::Toast;

/// Copies `text`, and says that `what` was copied, or why not.
pub fn put(clipboard: &mut Clipboard, text: String, what: &str) -> Toast {
    match clipboard.set_text(text) {
        Ok(()) => Toast::info(format!("Copied {what}")),
        Err(error) => Toast::error(format!("Could not copy {what}: {error}")),
    }
}

/// Empty if it holds no text.
pub fn text(clipboard: &mut Clipboard) -> String {
    clipboard.fetch_text().poll_result().and_then(Result::ok).unwrap_or_default()
}
