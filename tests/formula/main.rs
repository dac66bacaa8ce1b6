//! The formula language, through its public interface.
#![cfg(feature = "effect")]

mod errors;
mod fuzz;
mod language;
mod manual;
mod reference;
mod rig;
