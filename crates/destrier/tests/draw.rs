//! Diagrams, read back as text, XML and pixels.

use std::io::{self, Write};

use base64::prelude::*;
use destrier::distance::{DistanceMap, Navigator, RouteCount};
use destrier::draw::{Diagram, TextStyle, Values};
use destrier::geometry::{SquareStyle, Window};
use destrier::graph::{Graph, TourKind, TourOutcome};
use destrier::piece::NamedPiece;
use destrier::{Board, ErrorKind, Piece, Side, Square};

fn square(text: &str) -> Square {
    text.parse().unwrap()
}

fn knight_map(board: Board, from: &str, window: &str) -> DistanceMap {
    let knight = Navigator::new(Piece::knight(), board).unwrap();
    knight.map(square(from), window.parse().unwrap()).unwrap()
}

fn pattern(piece: &str) -> String {
    Diagram::piece(&piece.parse().unwrap()).unwrap().to_string()
}

fn text(diagram: &Diagram, style: TextStyle) -> String {
    let mut text = Vec::new();
    diagram.write_text(&mut text, style).unwrap();
    String::from_utf8(text).unwrap()
}

/// Checks that the SVG is XML that needs no font, and that all its references lead somewhere.
fn check_svg(diagram: &Diagram) {
    let svg = diagram.to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let ids: Vec<_> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    for node in document.descendants() {
        assert!(!node.has_tag_name("text"));
        match node.attribute(("http://www.w3.org/1999/xlink", "href")) {
            Some(link) if node.has_tag_name("image") => assert!(link.starts_with("data:")),
            Some(link) => assert!(ids.contains(&&link[1..]), "{link}"),
            None => {
                let is_number = |value: &str| !value.contains("NaN") && !value.contains("inf");
                assert!(node.attributes().all(|attribute| is_number(attribute.value())));
            }
        }
    }
}

/// The width and the pixels of a PNG.
fn decode(png: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

/// The corner and the pixels of the image inside an SVG.
fn embedded(svg: &str) -> ([usize; 2], usize, Vec<[u8; 3]>) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let image = document.descendants().find(|node| node.has_tag_name("image")).unwrap();
    let data = image.attributes().find_map(|it| it.value().strip_prefix("data:image/png;base64,"));
    let (width, pixels) = decode(&BASE64_STANDARD.decode(data.unwrap()).unwrap());
    (["x", "y"].map(|name| image.attribute(name).unwrap().parse().unwrap()), width, pixels)
}

#[test]
fn a_map_is_a_labelled_table_from_either_side() {
    let board = Board::rectangle(3, 3).unwrap().with_blocked([square("c3")]).unwrap();
    let map = knight_map(board, "a1", "a1:c3");
    let diagram = Diagram::map(&map);
    assert_eq!(diagram.to_string(), "3 | 2 1 #\n2 | 3 . 1\n1 | 0 3 2\n  +------\n    a b c\n");
    let turned = diagram.seen_from(Side::Black).with_square_style(SquareStyle::Numbers);
    assert_eq!(turned.to_string(), "1 | 2 3 0\n2 | 1 . 3\n3 | # 1 2\n  +------\n    3 2 1\n");
    assert!(text(&turned, TextStyle::Grid).starts_with("| 2 | 3 | 0 |\n| 1 |   | 3 |\n"));
}

#[test]
fn long_file_labels_are_thinned_and_long_distances_are_whole() {
    let map = knight_map(Board::infinite(), "1000000,0", "1000000,0:1000007,0");
    assert_eq!(
        Diagram::map(&map).to_string(),
        "0 | 0 3 2 3 2 3 4 5\n  +----------------\n    1000000   1000005\n"
    );
    let far = "1000000000000000000,1000000000000000000";
    let map = knight_map(Board::infinite(), "0,0", &format!("{far}:{far}"));
    assert!(Diagram::map(&map).to_string().contains("| 666666666666666668\n"));
}

#[test]
fn colour_ends_with_each_row() {
    let diagram = Diagram::route(&Piece::knight(), &Board::standard(), [square("g2")]).unwrap();
    let text = text(&diagram, TextStyle::Color);
    assert!(text.contains('♘'));
    assert!(text.lines().take(8).all(|row| row.ends_with("\x1b[0m")));
}

#[test]
fn patterns_show_captures_legs_hurdles_and_ranges() {
    assert!(pattern("pawn").starts_with(" 2 |  .  .  i  .  .\n 1 |  .  x o+  x  .\n"));
    assert!(pattern("horse").contains(" 1 |  *  .  +  .  *\n 0 |  .  +  H  +  .\n"));
    assert!(pattern("horse").ends_with("* moves or captures\n+ must be empty on the way\n"));
    assert!(pattern("grasshopper").contains(" 0 |  .  *  #  .  G  .  #  *  .\n"));
    assert!(pattern("R2").contains(" 0 |  .  *  *  F  *  *  .\n"));
    let error = Diagram::piece(&Piece::leaper(41, 1).unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    for named in NamedPiece::all() {
        let diagram = Diagram::piece(&named.piece()).unwrap();
        assert!(diagram.is_small(), "{}", named.name());
        check_svg(&diagram);
    }
}

#[test]
fn a_large_board_is_shown_round_the_route() {
    let board = Board::rectangle(1000, 1000).unwrap();
    let route = |squares: &[&str]| {
        Diagram::route(&Piece::knight(), &board, squares.iter().copied().map(square))
    };
    assert_eq!(route(&["1,50", "2,52"]).unwrap().window(), "1,48:4,54".parse().unwrap());
    assert!(!route(&["1,1", "100,1"]).unwrap().is_small());
    assert_eq!(route(&[]).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(route(&["0,0"]).unwrap_err().kind(), ErrorKind::OffBoard);
    let endless = Diagram::route(&Piece::knight(), &board, std::iter::repeat(square("a1")));
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn routes_of_any_size_and_place_can_be_drawn() {
    const EDGE: i64 = 1_000_000_000_000_000_000;
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let center = [0, EDGE, -EDGE][round % 3];
        let reach = [3, 45, 900, 1_000_000, 2 * EDGE][round % 5];
        let mut coordinate = || (center + random.i64(-reach..=reach)).clamp(-EDGE, EDGE);
        let route = [(); 4].map(|()| Square::new(coordinate(), coordinate()).unwrap());
        let diagram = Diagram::route(&Piece::knight(), &Board::infinite(), route).unwrap();
        let diagram = diagram.with_target(route[2]).seen_from(Side::BOTH[round % 2]);
        check_svg(&diagram.clone().with_window(Window::around(route[1], 3)));
        if round < 15 {
            check_svg(&diagram);
        }
    }
    let error = Diagram::board(&Board::rectangle(1 << 20, 1 << 20).unwrap())
        .write_text(io::sink(), TextStyle::Plain)
        .unwrap_err();
    assert_eq!(destrier::Error::from(error).kind(), ErrorKind::Limit);
}

#[test]
fn maps_of_any_shape_and_place_can_be_drawn() {
    let far = "999999999999999990,999999999999999990:1000000000000000000,1000000000000000000";
    for window in ["0,0:0,0", "-9,-9:9,9", "0,0:99,0", "0,0:0,100", "-70,-70:70,70", far] {
        check_svg(&Diagram::map(&knight_map(Board::infinite(), "0,0", window)).with_regions());
    }
    check_svg(&Diagram::map(&knight_map("3x3".parse().unwrap(), "b2", "a1:a3")));
    check_svg(&Diagram::map(&knight_map(Board::infinite(), "0,0", "1,0:65536,0")));
    let too_wide = knight_map(Board::infinite(), "0,0", "0,0:65536,0");
    assert_eq!(Diagram::map(&too_wide).to_svg().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_title_stays_text() {
    let title = "</title><b>&amp; \"Réti\" ]]>";
    let diagram = Diagram::board(&Board::standard()).with_title(format!("{title}\0\u{ffff}"));
    let svg = diagram.to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let element = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(element.text().unwrap(), format!("{title}\\u{{0}}\\u{{ffff}}"));
}

#[test]
fn a_large_map_has_one_pixel_a_square() {
    let board = Board::from_fn(2500, 1800, |square| (square.x() * 7 + square.y() * 3) % 11 == 0);
    let map = knight_map(board.unwrap(), "1,1", "1,1:2500,1800");
    let diagram = Diagram::map(&map);
    let (_corner, width, pixels) = embedded(&diagram.to_svg().unwrap());
    assert_eq!((width, pixels.len()), (2500, 2500 * 1800));

    // Each distance has one colour, and blocked squares share theirs with none.
    let mut colors = vec![None; map.range().unwrap().1 as usize + 1];
    let blocked = pixels[1799 * 2500 + 8];
    for (square, &pixel) in map.window().squares().zip(&pixels) {
        assert_eq!(pixel == blocked, map.board().is_blocked(square), "{square}");
        if let Some(distance) = map.get(square) {
            assert_eq!(*colors[distance as usize].get_or_insert(pixel), pixel);
        }
    }
    let lightness = |color: Option<[u8; 3]>| color.unwrap()[1];
    assert!(colors.windows(2).all(|pair| lightness(pair[0]) >= lightness(pair[1])));

    // The PNG, which is made in several bands, holds the same pixels.
    #[cfg(feature = "png")]
    {
        let mut png = Vec::new();
        diagram.write_png(&mut png).unwrap();
        let (png_width, png_pixels) = decode(&png);
        for (y, row) in pixels.chunks(width).enumerate() {
            assert!(
                row == &png_pixels[(_corner[1] + y) * png_width + _corner[0]..][..width],
                "{y}"
            );
        }
    }
}

/// The numbers on the squares of `board`, in reading order and over again.
fn numbers_on(board: &Board, numbers: &[f64]) -> Diagram {
    let squares = board.bounds().unwrap().squares();
    let values = Values::numbers(squares.zip(numbers.iter().copied().cycle())).unwrap();
    Diagram::values(board, values).unwrap()
}

/// The words in a picture, read back from the outlines that it uses. Spaces have none.
fn words(diagram: &Diagram) -> Vec<String> {
    let svg = diagram.to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let character = |node: roxmltree::Node<'_, '_>| {
        let link = node.attribute(("http://www.w3.org/1999/xlink", "href"))?;
        Some(char::from(b' ' + link.strip_prefix("#destrier-")?.parse::<u8>().ok()?))
    };
    let words = document.descendants().map(|node| node.children().filter_map(character).collect());
    words.filter(|word: &String| !word.is_empty()).collect()
}

fn says(diagram: &Diagram, word: &str) -> bool {
    words(diagram).iter().any(|known| known == word)
}

/// How often `command` occurs in the paths whose `attribute` is `color`.
fn commands(diagram: &Diagram, attribute: &str, color: &str, command: char) -> usize {
    let svg = diagram.to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let paths = document.descendants().filter(|node| node.attribute(attribute) == Some(color));
    paths.filter_map(|node| node.attribute("d")).map(|path| path.matches(command).count()).sum()
}

const BLUE: &str = "#1666a8";
const RED: &str = "#c8431b";

#[test]
fn counts_are_whole_as_text_and_short_in_a_picture() {
    let board = Board::rectangle(3, 2).unwrap().with_blocked([square("c1")]).unwrap();
    let counts = [("a1", 7), ("b2", 1_234_567_890_123_456), ("c2", 0), ("a1", 1), ("c1", 5)];
    let counts = counts.map(|(name, count)| (square(name), RouteCount::from(count)));
    let diagram = Diagram::values(&board, Values::counts(counts).unwrap()).unwrap();
    assert_eq!(
        text(&diagram, TextStyle::Grid),
        "|                  | 1234567890123456 |                0 |\n\
         |                1 |                  |                # |\n"
    );
    assert!(says(&diagram, "1.2e15") && says(&diagram, "logarithmicscale"));
    assert!(says(&diagram.with_width(4000).unwrap(), "1234567890123456"));
    let narrow = Values::counts([(square("a1"), 1.into()), (square("b1"), 100.into())]).unwrap();
    assert!(!says(&Diagram::values(&board, narrow).unwrap(), "logarithmicscale"));
}

#[test]
fn any_floats_can_be_drawn() {
    let infinity = f64::INFINITY;
    let odd = [-0.25, f64::NAN, infinity, -infinity, -0.0, 1e300];
    assert_eq!(
        numbers_on(&Board::rectangle(3, 2).unwrap(), &odd).to_string(),
        "2 | -0.25     .   inf\n1 |  -inf     0 1e300\n  +------------------\n        a     b     c\n"
    );
    let mut cases = vec![odd.to_vec(), vec![f64::NAN], vec![infinity], vec![2.5]];
    for (start, step) in [(0.0, 5e-324), (1.0, f64::EPSILON), (0.0, 1.7e307), (1e18, 4096.0)] {
        cases.push((-10..=10).map(|i| start + f64::from(i) * step).collect());
    }
    for numbers in cases {
        for board in ["1x1", "5x5", "101x2"] {
            check_svg(&numbers_on(&board.parse().unwrap(), &numbers));
        }
    }
}

#[test]
fn greater_values_are_darker() {
    let numbers: Vec<f64> = (-100..100).map(|i| f64::from(i) / 7.0).collect();
    let svg = numbers_on(&"200x1".parse().unwrap(), &numbers).to_svg().unwrap();
    let (_, width, pixels) = embedded(&svg);
    let greens: Vec<u8> = pixels[..width].iter().map(|pixel| pixel[1]).collect();
    assert!(greens.is_sorted_by(|left, right| left >= right) && greens[0] > greens[width - 1]);
}

#[test]
fn values_choose_the_window_and_have_limits() {
    let values = Values::numbers([(square("-50,7"), 1.0), (square("-48,9"), 2.0)]).unwrap();
    let diagram = Diagram::values(&Board::infinite(), values.clone()).unwrap();
    assert_eq!(diagram.window(), "-50,7:-48,9".parse().unwrap());
    let off_board = Diagram::values(&Board::standard(), values);
    assert_eq!(off_board.unwrap_err().kind(), ErrorKind::OffBoard);
    check_svg(&Diagram::values(&Board::infinite(), Values::numbers([]).unwrap()).unwrap());
    let endless = Values::numbers(std::iter::repeat((square("a1"), 1.0)));
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Limit);
    let far = Values::numbers([(square("0,0"), 1.0), (square("70000,0"), 2.0)]).unwrap();
    let far = Diagram::values(&Board::infinite(), far).unwrap();
    assert_eq!(far.to_svg().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_caption_stays_text() {
    let captioned = |caption: &str| {
        let values = Values::numbers([(square("a1"), 1.0)]).unwrap().with_caption(caption);
        let diagram = Diagram::values(&Board::standard(), values).unwrap();
        check_svg(&diagram);
        diagram
    };
    let diagram = captioned("</svg><script>&amp;\"]]>\0é×\u{202e}");
    assert!(!diagram.to_svg().unwrap().contains("script"));
    assert!(says(&diagram, "</svg><script>&amp;\"]]>??x?"));
    let ascii: String = ('!'..='~').collect();
    assert!(says(&captioned(&ascii), &ascii));
    assert!(says(&captioned(&"é".repeat(100_000)), &format!("{}...", "?".repeat(200))));
}

#[test]
fn a_picture_names_its_piece() {
    let pieces = [
        ("N", "knight", 'N'),
        ("zebra", "zebra", 'Z'),
        ("(8,7)", "(7,8)-leaper", 'L'),
        ("R2", "fairypieceR2", 'F'),
    ];
    for (piece, name, letter) in pieces {
        let (piece, board) = (piece.parse().unwrap(), "1x1".parse().unwrap());
        let diagram = Diagram::route(&piece, &board, [square("a1")]).unwrap();
        assert_eq!(diagram.to_string(), format!("1 | {letter}\n  +--\n    a\n"));
        assert!(says(&diagram, name), "{name}");
        assert!(says(&Diagram::board(&board).with_piece_name(&piece), name));
    }
    let long = "(7,8)(7,9)(7,10)(7,11)(7,12)(7,13)".parse().unwrap();
    let named = words(&Diagram::board(&Board::standard()).with_piece_name(&long));
    assert!(named.last().unwrap().ends_with("..."));
}

#[test]
fn a_crowded_route_is_a_line_and_repeats_are_listed() {
    let board = Board::standard();
    let path = |squares: Vec<Square>| Diagram::route(&Piece::knight(), &board, squares).unwrap();
    let short = path(["a1", "b3", "c5", "b3", "c5", "b3", "b3"].map(square).to_vec());
    assert_eq!(commands(&short, "fill", RED, 'z'), 5);
    assert!(says(&short, "1..6") && says(&short, "2,4"));
    let long = path(board.bounds().unwrap().squares().take(61).collect());
    assert_eq!((commands(&long, "fill", RED, 'z'), commands(&long, "stroke", RED, 'L')), (0, 60));
    assert!((1..=60).all(|number| says(&long, &number.to_string())));
}

fn tour(piece: &str, board: Board, from: &str, kind: TourKind) -> destrier::Result<Diagram> {
    let graph = Graph::new(&Navigator::new(piece.parse().unwrap(), board).unwrap());
    let TourOutcome::Found(tour) = graph.tour(Some(square(from)), kind).unwrap() else {
        panic!("there is a tour");
    };
    Diagram::tour(graph.piece(), graph.board(), &tour)
}

#[test]
fn a_tour_is_a_table_of_visits_from_1() {
    let board = Board::rectangle(8, 2).unwrap().with_blocked_range("b2:g2".parse().unwrap());
    assert_eq!(
        tour("W", board.unwrap(), "a2", TourKind::Open).unwrap().to_string(),
        "2 |  1  #  #  #  #  #  # 10\n\
         1 |  2  3  4  5  6  7  8  9\n  \
           +------------------------\n     \
              a  b  c  d  e  f  g  h\n"
    );
}

#[test]
fn a_tour_is_a_line_with_numbers_while_they_fit() {
    for (kind, moves) in [(TourKind::Open, 35), (TourKind::Closed, 36)] {
        let diagram = tour("N", "6x6".parse().unwrap(), "a1", kind).unwrap();
        check_svg(&diagram);
        assert_eq!(commands(&diagram, "stroke", BLUE, 'L'), moves);
        assert!(says(&diagram, "36") && !says(&diagram, "start"));
    }
    let strip = |board: &str| tour("W", board.parse().unwrap(), "a1", TourKind::Open).unwrap();
    let long = strip("4000x1");
    assert_eq!(commands(&long, "stroke", BLUE, 'L'), 3999);
    assert!(says(&long, "start") && says(&long, "end") && !says(&long, "3999"));
    assert_eq!(strip("4001x1").to_svg().unwrap_err().kind(), ErrorKind::Limit);
    check_svg(&strip("1x1"));
}

#[test]
fn opposite_arrows_make_one_line() {
    let [a1, b3, c5] = ["a1", "b3", "c5"].map(square);
    let arrows = [(a1, b3), (b3, c5), (b3, a1), (a1, b3), (b3, c5)];
    let diagram = Diagram::board(&Board::standard()).with_arrows(arrows);
    assert_eq!(commands(&diagram, "stroke", BLUE, 'L'), 1);
    assert_eq!(commands(&diagram, "fill", BLUE, 'z'), 1);
}

#[test]
fn a_picture_has_the_chosen_width() {
    for (window, width) in [("0,0:7,7", 64), ("0,0:7,7", 777), ("0,0:300,200", 501)] {
        let map = knight_map(Board::infinite(), "0,0", window);
        let diagram = Diagram::map(&map).with_width(width).unwrap();
        let svg = diagram.to_svg().unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let size =
            |name| document.root_element().attribute(name).unwrap().parse::<usize>().unwrap();
        assert_eq!(size("width"), width as usize);
        #[cfg(feature = "png")]
        {
            let mut png = Vec::new();
            diagram.write_png(&mut png).unwrap();
            let (png_width, pixels) = decode(&png);
            assert_eq!((png_width, pixels.len() / png_width), (size("width"), size("height")));
        }
    }
    let tall = Diagram::board(&Board::rectangle(1, 100).unwrap());
    for width in [0, 63, 16_385] {
        assert_eq!(tall.clone().with_width(width).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(tall.with_width(16_384).unwrap().to_svg().unwrap_err().kind(), ErrorKind::Limit);
}

/// Takes so many bytes, and then fails.
struct Full(usize);

impl Write for Full {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_writer_that_fails_early_or_at_the_last_byte_is_reported() {
    let map = knight_map(Board::infinite(), "0,0", "0,0:200,3");
    let diagram = Diagram::map(&map);
    let error = diagram.write_text(Full(100), TextStyle::Plain).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
    for room in [0, 500, diagram.to_svg().unwrap().len() - 1] {
        assert_eq!(diagram.write_svg(Full(room)).unwrap_err().kind(), ErrorKind::Io);
    }
    #[cfg(feature = "png")]
    {
        let mut png = Vec::new();
        diagram.write_png(&mut png).unwrap();
        for room in [0, 500, png.len() - 20, png.len() - 1] {
            assert_eq!(diagram.write_png(Full(room)).unwrap_err().kind(), ErrorKind::Io);
        }
    }
}
