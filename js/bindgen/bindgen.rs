//! Turns a WebAssembly module into JavaScript: `bindgen MODULE FOLDER NAME`. `NAME.js` is the glue, and
//! `NAME-packed.js` holds the module itself as text.
//!
//! wasm-bindgen's tool must have exactly the version of its library. Sharing a lock file with the
//! bindings makes sure of that, and leaves nothing to install.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use base64::prelude::*;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        bail!("usage: bindgen MODULE FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    // Zstandard packs a sixth tighter than a server's gzip, which then takes back what base64 adds.
    let file = |ending| Path::new(folder).join(format!("{name}{ending}"));
    let packed = BASE64_STANDARD.encode(zstd::bulk::compress(&fs::read(file("_bg.wasm"))?, 19)?);
    fs::write(file("-packed.js"), format!("export default \"{packed}\";\n"))?;
    fs::write(file("-packed.d.ts"), "declare const packed: string;\nexport default packed;\n")?;
    Ok(())
}
