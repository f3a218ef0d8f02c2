//! Gives the Windows programs their icon and version.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    // Task Manager and "Open with" show the description as the program's name.
    resource.set_icon("assets/icon.ico").set("ProductName", "Stackcast").set("FileDescription", "Stackcast");
    resource.compile()
}
