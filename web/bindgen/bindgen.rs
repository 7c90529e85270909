//! Writes the JavaScript glue for a WebAssembly module: `bindgen MODULE FOLDER`.
//!
//! wasm-bindgen's tool must have exactly the version of its library. Sharing a lock file with the
//! bindings makes sure of that, and leaves nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        bail!("usage: bindgen MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
