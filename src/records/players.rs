//! MoB4 player files on disk.
