@echo off
rem Installs whatever is missing to build and run Stackcast on Windows, and puts it on this prompt's path.
set "PATH=%PATH%;%USERPROFILE%\.cargo\bin;%LOCALAPPDATA%\Microsoft\WinGet\Links"
set "INSTALL=winget install --exact --accept-source-agreements --accept-package-agreements --id"

rem Only capture and clips need ffmpeg, so everything else goes on without.
ffmpeg -version >nul 2>&1
if errorlevel 1 %INSTALL% Gyan.FFmpeg

cargo --version >nul 2>&1
if not errorlevel 1 exit /b 0
if not exist "%ProgramFiles(x86)%\Microsoft Visual Studio\Installer\vswhere.exe" %INSTALL% Microsoft.VisualStudio.2022.BuildTools --override "--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"
%INSTALL% Rustlang.Rustup
cargo --version >nul 2>&1
if not errorlevel 1 exit /b 0
echo Rust could not be installed. Install it from https://rustup.rs and run this again. 1>&2
exit /b 1
