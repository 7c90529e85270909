//! Pictures of a position, and routes in one.

use destrier::draw::Diagram;
use destrier::{Square, plan};
use wasm_bindgen::prelude::*;

use super::game::Game;
use crate::failure::Fallible;
use crate::picture::Picture;
use crate::router::Router;

fn scene(router: &plan::Router, _: &[Square], route: Vec<Square>) -> destrier::Result<Diagram> {
    let position = router.position().expect("it was made for a position");
    Ok(Diagram::position(position).with_route(route))
}

#[wasm_bindgen]
impl Game {
    pub fn router(&self, safe: bool) -> Router {
        let make = if safe { plan::Router::safe_in_position } else { plan::Router::in_position };
        Router { inner: make(self.now()), scene }
    }

    /// With the history of the piece that stands or began on `followed`, and for `control` with
    /// the attackers of each square.
    pub fn picture(
        &self,
        followed: Option<String>,
        origin: bool,
        control: bool,
        xray: bool,
    ) -> Fallible<Picture> {
        let mut diagram = Diagram::game(&self.0);
        if let Some(square) = followed {
            diagram = diagram.with_history(&self.history_of(&square, origin)?);
        }
        if control {
            diagram = diagram.with_control(&self.attack_counts(xray));
        }
        Ok(Picture::new(diagram, &self.now().board()))
    }
}
