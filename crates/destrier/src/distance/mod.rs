//! A piece on a board: distances, routes, route counts and maps.
