//! The simulation, tested from outside against closed forms and distributions.

mod support;

mod allocation;
mod collision;
mod edits;
mod emission;
mod fields;
mod legacy;
mod limits;
mod look;
mod main_module;
mod mesh_shapes;
mod motion;
mod properties;
mod scripts;
mod shapes;
mod shortcuts;
mod sub_emitters;
mod time;
mod trails;
mod transforms;
mod triggers;
mod values;
