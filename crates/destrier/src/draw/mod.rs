//! One diagram model, drawn as text, SVG or PNG.
