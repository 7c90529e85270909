//! Distances and routes, on a board or in a position.

use destrier::distance::{self, Route};
use destrier::draw::Diagram;
use destrier::geometry::SquareStyle;
use destrier::{Square, plan};
use wasm_bindgen::prelude::*;

use crate::convert::{
    check_listed, hexadecimal, json, modulus, optional_place, places, spaced, spaced_distances,
    window,
};
use crate::failure::{Failure, Fallible, warn};
use crate::map::{Map, summary};
use crate::picture::Picture;

/// Draws the pieces on some starts, with whatever stands round them and a route, if that is not empty.
pub type Scene = fn(&plan::Router, &[Square], Vec<Square>) -> destrier::Result<Diagram>;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Router {
    pub(crate) inner: plan::Router,
    /// Each module has its own, so that neither links the other's code.
    pub(crate) scene: Scene,
}

impl Router {
    fn ends(&self, from: &str, to: &str) -> Fallible<(Square, Square)> {
        Ok((self.inner.board().parse_square(from)?, self.inner.board().parse_square(to)?))
    }

    fn find_route(
        &self,
        from: Square,
        to: Option<Square>,
        via: Option<&[Square]>,
    ) -> Fallible<Option<Vec<Square>>> {
        let route = match (via, to) {
            (Some(via), _) => self.inner.route_via(from, via, to)?,
            (None, Some(to)) => self.inner.route(from, to)?,
            (None, None) => return Err(Failure::invalid("give a target, or the option via")),
        };
        route.as_ref().map_or(Ok(()), |route| check_listed(route.distance()))?;
        Ok(route.map(Route::into_squares).transpose()?)
    }

    fn via(&self, via: Option<Vec<String>>) -> Fallible<Option<Vec<Square>>> {
        via.map(|via| places(self.inner.board(), &via)).transpose()
    }

    pub(crate) fn summary_within(&self, starts: &[Square], most: u128) -> Fallible<String> {
        let within = self.inner.summary_within(starts, most)?;
        if within.is_cut() {
            let cause = "too many squares lie within maxDistance";
            warn(&[format!(
                "{cause}, so the default window, {}, cuts this summary",
                within.window()
            )]);
        }
        Ok(summary(within.summary()))
    }
}

#[wasm_bindgen]
impl Router {
    pub fn distance(&self, from: &str, to: &str) -> Fallible<String> {
        let (from, to) = self.ends(from, to)?;
        Ok(spaced_distances([self.inner.distance(from, to)?]))
    }

    pub fn route(
        &self,
        from: &str,
        to: Option<String>,
        via: Option<Vec<String>>,
    ) -> Fallible<Option<String>> {
        let (board, via) = (self.inner.board(), self.via(via)?);
        let route =
            self.find_route(board.parse_square(from)?, optional_place(board, to)?, via.as_deref())?;
        route.map(|route| spaced(route, board.style_for(from))).transpose()
    }

    pub fn routes(&self, from: &str, to: &str) -> Fallible<Routes> {
        let (style, (from, to)) = (self.inner.board().style_for(from), self.ends(from, to)?);
        Ok(Routes { inner: self.inner.routes(from, to)?, style })
    }

    pub fn count_routes(&self, from: &str, to: &str, modulo: Option<u64>) -> Fallible<String> {
        let (from, to) = self.ends(from, to)?;
        Ok(match modulus(modulo)? {
            Some(modulus) => self.inner.distance_and_count_mod(from, to, modulus)?.1.to_string(),
            None => hexadecimal(&self.inner.distance_and_count(from, to)?.1),
        })
    }

    pub fn runs(&self, from: &str, to: &str) -> Fallible<String> {
        let (from, to) = self.ends(from, to)?;
        let row = |run: &distance::Run| {
            [run.step.dx.to_string(), run.step.dy.to_string(), run.times.to_string()]
        };
        Ok(json(&self.inner.runs(from, to)?.map(|runs| Vec::from_iter(runs.iter().map(row)))))
    }

    pub fn explain(&self, from: &str, to: &str) -> Fallible<String> {
        let (from, to) = self.ends(from, to)?;
        Ok(self.inner.explain(from, to)?.to_string())
    }

    pub fn map(
        &self,
        starts: Vec<String>,
        corners: Vec<String>,
        most: Option<u128>,
    ) -> Fallible<Map> {
        let board = self.inner.board();
        let (starts, given) = (places(board, &starts)?, window(&places(board, &corners)?));
        let window = given.map_or_else(|| self.inner.default_window(&starts, most), Ok)?;
        let inner = self.inner.map_nearest(&starts, window, most)?;
        Ok(Map {
            inner,
            maker: self.clone(),
            max_distance: most,
            is_default_window: given.is_none(),
        })
    }

    pub fn summary(&self, starts: Vec<String>, most: u128) -> Fallible<String> {
        self.summary_within(&places(self.inner.board(), &starts)?, most)
    }

    pub fn picture(
        &self,
        from: &str,
        to: Option<String>,
        via: Option<Vec<String>>,
    ) -> Fallible<Picture> {
        let (board, via) = (self.inner.board(), self.via(via)?);
        let (from, to) = (board.parse_square(from)?, optional_place(board, to)?);
        let route = self.find_route(from, to, via.as_deref())?;
        let scene = (self.scene)(&self.inner, &[from], route.unwrap_or_default())?;
        let targets = via.into_iter().flatten().chain(to);
        Ok(Picture::new(targets.fold(scene, Diagram::with_target), board))
    }

    pub fn routes_picture(&self, from: &str, to: &str) -> Fallible<Picture> {
        let (from, to) = self.ends(from, to)?;
        let scene = (self.scene)(&self.inner, &[from], vec![from])?.with_target(to);
        Ok(Picture::new(scene.with_routes(self.inner.routes(from, to)?)?, self.inner.board()))
    }
}

#[wasm_bindgen]
pub struct Routes {
    inner: distance::Routes,
    style: SquareStyle,
}

#[wasm_bindgen]
impl Routes {
    pub fn advance(&mut self) -> Fallible<Option<String>> {
        self.inner.next().map(|route| spaced(route?, self.style)).transpose()
    }
}
