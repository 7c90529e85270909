//! `walks`, `tour`, `graph`, `route --via`, and maps from several starts.

mod common;

use std::collections::HashSet;

use common::{answer, json, refusal, run};
use destrier::Square;
use serde_json::json as value;

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn counts_are_the_published_ones() {
    for (command, expected) in [
        ("walks a1 a1 --length 8 --each", "1 0 2 0 16 0 264 0 6828"),
        ("walks a1 --length 5 --each", "1 2 12 64 404 2352"),
        ("walks a1 --length 5 --each --mod 10", "1 2 2 4 4 2"),
        ("walks 0,0 0,0 --length 8 --board infinite --piece zebra", "190120"),
        ("walks 0,0 --length 4 --board infinite --each --ends", "1 8 33 76 129"),
        ("tour --count --closed --board 6", "9862"),
        ("tour --count --closed --board 3x12", "176"),
        ("tour --count --board 5", "1728"),
        ("tour a1 --count --board 5", "304"),
    ] {
        assert_eq!(answer(&words(command)).replace('\n', " "), expected, "{command}");
    }
}

#[test]
fn counts_are_strings_in_json() {
    assert_eq!(
        json(&words("walks a1 --length 2")),
        value!({"from": "a1", "to": null, "length": 2, "count": "12", "ends": 10})
    );
    assert_eq!(json(&words("tour --count --board 5")), value!({"count": "1728"}));
}

#[test]
fn a_tour_is_the_same_as_text_and_as_json() {
    for (options, squares) in [("c3", 64), ("--closed --board 30", 900), ("--block d4", 63)] {
        let command = format!("tour {options}");
        let text = answer(&words(&command));
        let names: Vec<&str> = text.split(" -> ").collect();
        assert_eq!(json(&words(&command)), value!({"route": names, "reason": null}));
        let route: Vec<Square> = names.iter().map(|name| name.parse().unwrap()).collect();
        assert_eq!((route.len(), HashSet::<_>::from_iter(&route).len()), (squares, squares));
        assert!(route.windows(2).all(|it| ((it[1] - it[0]).dx * (it[1] - it[0]).dy).abs() == 2));
    }
}

#[test]
fn no_tour_is_an_answer_with_a_reason() {
    let none = run(&words("tour --piece bishop"));
    assert_eq!((none.status, none.stdout.as_str()), (0, "none\n"));
    let answer = json(&words("tour --piece bishop"));
    assert!(answer["route"].is_null());
    assert!(none.stderr.contains(answer["reason"].as_str().unwrap()), "{none:?}");
}

#[test]
fn facts_are_numbers() {
    let facts = json(&["graph"]);
    let picked = ["moves", "mobility", "diameter", "total_distance"].map(|name| &facts[name]);
    assert_eq!(value!(picked), value!([336, 5.25, 6, 11608]));
    assert_eq!(json(&words("graph --piece camel"))["components"], 2);
}

#[test]
fn edges_go_to_a_file_as_they_are_printed() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let path = folder.path().join(name);
        assert_eq!(answer(&["graph", "--edges", "-o", path.to_str().unwrap()]), "");
        std::fs::read_to_string(path).unwrap()
    };
    let printed = answer(&words("graph --edges"));
    assert_eq!((printed.lines().count(), written("moves.csv").trim_end()), (337, &*printed));
    assert_eq!(written("moves.dot").matches("->").count(), 336);
    assert_eq!(written("moves.graphml").matches("<edge ").count(), 336);
    assert!(refusal(&words("graph -o moves.txt")).contains(".graphml"));
}

#[test]
fn a_route_stops_on_each_square_to_visit() {
    let drill = json(&words("route a8 --via e6 c4 b3 a2 b2 b1"));
    assert_eq!(drill["distance"], 11);
    let route = drill["route"].as_array().unwrap();
    assert!(drill["via"].as_array().unwrap().iter().all(|square| route.contains(square)));

    let cut_off = run(&words("route a1 --via c3 a2 --piece bishop"));
    assert_eq!(cut_off.stdout, "unreachable\n");
    assert!(cut_off.stderr.contains("a2 cannot be reached from a1"), "{cut_off:?}");
}

#[test]
fn a_note_names_what_stops_a_route_by_way_of_squares() {
    for (fen, route, cause) in [
        ("N7/8/4p3/8/2p5/8/8/8 w", "a8 --via e6 c4", "e6 holds a piece"),
        ("8/8/8/3q4/8/8/8/7N w", "h1 h1 --via c1 --safe", "h1 cannot be reached from c1"),
    ] {
        let answer = run(&[&["route", "--fen", fen], &words(route)[..]].concat());
        assert!(answer.stderr.contains(cause), "{answer:?}");
    }
}

#[test]
fn a_map_has_the_distance_from_the_nearest_start() {
    let map = json(&words("map a1 e1 --piece wazir --board 5x1"));
    assert_eq!(value!([map["starts"], map["rows"]]), value!([["a1", "e1"], [[0, 1, 2, 1, 0]]]));
}

#[test]
fn refusals_name_their_cause() {
    for (command, cause) in [
        ("walks a1 --length -1", "whole number"),
        ("walks a1 --length 1000000000", "2^37"),
        ("walks 0,0 --length 2 --board infinite --piece rook", "infinitely many"),
        ("walks a1 --length 2 --block a1", "blocked"),
        ("tour --board infinite", "finite board"),
        ("tour --count --closed --board 30", "limit"),
        ("graph --board 1000", "work budget"),
        ("graph --board 5000", "2^20 free squares"),
        ("route a1 --via b1:h4", "20"),
    ] {
        let message = refusal(&words(command));
        assert!(message.contains(cause), "{command}: {message}");
    }
}

#[test]
fn walks_that_die_out_can_be_drawn_at_any_length() {
    let file = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
    let line = format!("walks a1 --length 1000000000000 -p fW -o {}", file.path().display());
    assert_eq!(answer(&words(&line)), "0");
}
