//! The wasm-bindgen surface: the only code that knows the browser.

#[cfg(feature = "core")]
mod simulation;
#[cfg(any(feature = "webgpu", feature = "webgl2"))]
mod renderer;
#[cfg(feature = "tools")]
mod tools;
