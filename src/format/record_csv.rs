//! Record tables as CSV.
