//! Every integration test, in one program so that Bevy is linked once.

mod sounds;

mod formats;
