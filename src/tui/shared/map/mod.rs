//! Drawing a map, in play and in the inspector alike.

pub mod actors;
pub mod camera;
pub mod canvas;
pub mod ground;
mod sky;
pub mod vehicles;
