//! Readers for files as people save them: text in any common encoding, grids and query tables.
