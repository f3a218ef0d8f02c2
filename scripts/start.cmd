@echo off
rem Installs what is missing, builds Stackcast and opens it. Arguments go to Stackcast.
setlocal
call "%~dp0install-deps.cmd"
if errorlevel 1 exit /b 1
cargo run --release --locked --features full --manifest-path "%~dp0..\Cargo.toml" -- %*
