//! `-o FILE.svg` and `-o FILE.png`.
