//! `scripts/need-packages` on a made-up system, whose every command is a stand-in.
#![cfg(target_os = "linux")]

use std::{fs, process::Command};

/// Runs the script where only the ALSA headers and xdotool are missing. Gives its exit code, its
/// messages, and what the package manager and `sudo` were asked to do.
fn need(purpose: &str, user: u32, manager: &str, manager_code: u8) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let functions = format!(
        r#"PATH=
        uname() {{ echo Linux; }}
        id() {{ echo {user}; }}
        cc() {{ :; }}; Xvfb() {{ :; }}; ldconfig() {{ :; }}; grep() {{ :; }}; compgen() {{ :; }}
        pkg-config() {{ [ "$2" != alsa ]; }}
        env() {{ "${{@:2}}"; }}
        sudo() {{ echo -n "sudo " >>log; "$@"; }}
        {manager}() {{ echo "{manager} $*" >>log; return {manager_code}; }}
        source "$0""#
    );
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/need-packages");
    let mut bash = Command::new("bash");
    let output =
        bash.args(["-c", &functions, script, purpose]).current_dir(&folder).output().unwrap();
    let log = fs::read_to_string(folder.path().join("log")).unwrap_or_default();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap(), log)
}

#[test]
fn only_what_is_missing_is_installed_by_the_systems_own_manager() {
    let apt = "apt-get update -qq\napt-get install -y -qq --no-install-recommends libasound2-dev\n";
    for (purpose, user, manager, expected) in [
        ("play", 0, "apt-get", apt),
        ("test", 1000, "dnf", "sudo dnf install -y alsa-lib-devel xdotool\n"),
        ("build", 1000, "pacman", "sudo pacman -S --needed --noconfirm alsa-lib\n"),
    ] {
        let (code, said, log) = need(purpose, user, manager, 0);
        assert_eq!((code, log.as_str()), (0, expected));
        assert!(said.starts_with(&format!("Installing with {manager}: ")), "{said}");
    }
}

#[test]
fn a_failed_install_stops_and_an_unknown_system_gets_the_list() {
    let (code, said, _) = need("play", 0, "apt-get", 100);
    assert!(code != 0 && said.contains("Install them yourself"), "{said}");
    let (code, said, log) = need("test", 0, "zypper", 0);
    assert_eq!((code, log.as_str()), (0, ""));
    assert!(said.contains("libasound2-dev xdotool"), "{said}");
}
