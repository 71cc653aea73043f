//! The derive and share codes as a game uses them, in one program so that it links once.

mod codes;
mod derive;
mod learned;
mod models;
mod versions;
