//! Writes the JavaScript around the engine. Unlike an installed `wasm-bindgen`, this always has the
//! library's version.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let module = std::env::args_os().nth(1).ok_or("give the WebAssembly file")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.omit_default_module_path(true).generate("dist")?)
}
