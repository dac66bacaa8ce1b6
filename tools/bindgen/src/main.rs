//! `sparkyard-bindgen INPUT.wasm OUT_DIR NAME`: the part of the wasm-bindgen command that the build uses.
//! The full command takes minutes longer to compile, and its version would not follow `Cargo.lock`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, out_dir, name] = arguments.as_slice() else {
        return Err("usage: sparkyard-bindgen INPUT.wasm OUT_DIR NAME".into());
    };
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .bundler(true)?
        .typescript(true)
        .remove_producers_section(true)
        .generate(out_dir)?;
    Ok(())
}
