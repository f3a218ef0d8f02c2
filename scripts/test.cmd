@echo off
rem Installs what is missing and runs every test. Arguments go to `cargo test`.
setlocal
call "%~dp0install-deps.cmd"
if errorlevel 1 exit /b 1
cargo test --locked --features full --manifest-path "%~dp0..\Cargo.toml" %*
