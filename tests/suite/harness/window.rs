//! The real program in a real window, on an X server of the test's own.
#![cfg(target_os = "linux")]

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_pushpop");

/// Killed when dropped, so a failed test leaves nothing running.
struct Running(Child);

impl Running {
    fn signal(&mut self, name: &str) {
        if let Ok(None) = self.0.try_wait() {
            let _ =
                Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this lets the X server remove its socket.
        self.signal("TERM");
        let _ = self.0.wait();
    }
}

pub struct RealWindow {
    game: Running,
    _server: Running,
    display: String,
}

impl RealWindow {
    /// Runs `pushpop` with these arguments, and gives its window the keyboard.
    pub fn open(home: &Path, arguments: &[&str]) -> Self {
        let server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server =
            Running(server.expect("Xvfb is needed; the README's test command installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let mut game = Command::new(PROGRAM);
        game.args(arguments)
            .env("PUSHPOP_HOME", home)
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY");
        let game = Running(game.stderr(Stdio::null()).spawn().unwrap());
        let mut window = Self { game, _server: server, display };
        let focus = ["search", "--onlyvisible", "--name", "Pushpop", "windowfocus", "--sync"];
        window.until("the window", |window| window.xdotool(&focus));
        window
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        output.expect("xdotool is needed; the README's test command installs it").status.success()
    }

    /// Taps keys, by their X names, 5 ms apart.
    pub fn press(&self, keys: &str) {
        let arguments: Vec<&str> =
            ["key", "--delay", "5"].into_iter().chain(keys.split_whitespace()).collect();
        assert!(self.xdotool(&arguments));
    }

    /// As Ctrl-C in the terminal that started it.
    pub fn interrupt(&mut self) {
        self.game.signal("INT");
    }

    pub fn has_quit(&mut self) -> bool {
        self.game.0.try_wait().unwrap().is_some()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.game.0.try_wait().unwrap()?.code()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        loop {
            let had_quit = self.has_quit();
            if is_done(self) {
                return;
            }
            assert!(!had_quit, "the game quit before {what}");
            assert!(began.elapsed() < super::PATIENCE, "never saw {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

/// What `pushpop progress --json` prints.
pub fn progress(home: &Path) -> String {
    let output =
        Command::new(PROGRAM).args(["progress", "--json"]).env("PUSHPOP_HOME", home).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}
