//! Pictures of routes, tours and maps. Each takes an answer as the router gave it.

use knightmoves_draw::{Picture, Style};
use knightmoves_search::{Ending, TourSwitches};
use wasm_bindgen::prelude::*;

use super::router::Router;
use super::{Result, refusal};

#[wasm_bindgen]
impl Router {
    #[wasm_bindgen(js_name = routeSvg)]
    pub fn route_svg(&self, route: &str, is_flipped: bool, is_question: bool) -> Result<String> {
        let (route, notation) = self.read_all(&[route])?;
        let question = Picture::route(self.0.router.rules(), route[0], route[route.len() - 1], notation);
        Ok(Style { is_flipped, is_question }.route(question, &route)?)
    }

    #[wasm_bindgen(js_name = tourSvg)]
    #[expect(clippy::too_many_arguments, reason = "the task, its answer and the style, as plain values")]
    pub fn tour_svg(
        &self,
        stops: Vec<String>,
        whole: bool,
        open: bool,
        revisit: bool,
        route: &str,
        is_flipped: bool,
        is_question: bool,
    ) -> Result<String> {
        let (stops, notation) = self.read_all(&stops)?;
        let (route, _) = self.read_all(&[route])?;
        let options = TourSwitches { whole, open, revisit }.into();
        let question = Picture::tour(self.0.router.rules(), &stops, options, notation);
        Ok(Style { is_flipped, is_question }.route(question, &route)?)
    }

    #[wasm_bindgen(js_name = mapSvg)]
    pub fn map_svg(&self, starts: Vec<String>, is_flipped: bool, is_question: bool) -> Result<String> {
        let (starts, notation) = self.read_all(&starts)?;
        let question = Picture::map(self.0.router.rules(), &starts, notation);
        question.check_answer(&self.0.router, Ending::Open)?;
        let map = self.0.router.distance_map_from_any(&starts).map_err(refusal(notation))?;
        Ok(Style { is_flipped, is_question }.map(question, &map)?)
    }
}
