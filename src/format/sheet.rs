//! CSV as spreadsheets save it.
