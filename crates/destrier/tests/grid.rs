//! Grid files, clean and as people save them.

use destrier::input::{read_grid, read_grid_with_walls};
use destrier::{Board, Error, ErrorKind, Square};

fn expected() -> Board {
    let blocked = ["c3", "a2", "d1"].map(|name| name.parse::<Square>().unwrap());
    Board::rectangle(4, 3).unwrap().with_blocked(blocked).unwrap()
}

fn refusal(text: &str) -> Error {
    read_grid(text.as_bytes()).unwrap_err()
}

#[test]
fn harmless_forms_give_the_same_board_without_a_warning() {
    for text in [
        "..#.\n#...\n...#\n",
        "\u{feff}..#.\r\n#...\r\n...#",
        "\n  ..#.  \n\n  #...\t\n  ...#\n\n",
        ". . # .\n# . . .\n. . . #\n",
        ".;.;#;.;\n;;;;\n#;.;.;.;\n.;.;.;#;\n",
        "\".\",\".\",\"#\",\".\"\n#,.,.,.\n.,.,.,#\n",
        "type octile\nheight 3\nwidth 4\nmap\n.G@S\nT...\n...W\n",
        "TYPE OCTILE\r\nWIDTH 4\r\nHEIGHT 3\r\n\r\nMAP\r\n.go.\r\nt...\r\n...#\r\n",
    ] {
        assert_eq!(read_grid(text.as_bytes()).unwrap(), (expected(), vec![]), "{text:?}");
    }
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    for title in ["My maze.", "3", "4 3", "# abc", "### Level one ###", "Map"] {
        let (board, notes) = read_grid(format!("{title}\n..#.\n#...\n...#").as_bytes()).unwrap();
        assert_eq!(board, expected());
        assert_eq!(notes[0].to_string(), format!("line 1: skipped '{title}' above the grid"));
    }
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, message) in [
        ("....\n\n...\n", "line 3: this row has 3 squares, but the rows above have 4"),
        ("....\n.....", "line 2: this row has 5 squares, but the rows above have 4"),
        ("....\n..*.\n", "line 2: '*' in column 3 is not a square"),
        ("x...\n..x.\n", "line 2: 'x' in column 3 is not a square, and a mark stands only once"),
        (".xxx\n....\n", "line 1: 'x' in column 3 is not a square, and a mark stands only once"),
        ("Maze.\n.....\n", "line 1: 'Maze.' could be a title or a row"),
        ("0010\n1000\n", "line 1: '0' in column 1 is not a square"),
        ("#,,#\n#,,#\n", "line 1: this row has an empty cell"),
        (",#\n#,\n", "line 2: this row has an empty cell"),
        ("height 1\nwidth 3\nmap\n..\n", "line 4: this row has 2 squares, but the header says 3"),
        ("height 1\nwidth 2\nmap\n..\n..", "line 5: the header says 1 row, but there are more"),
        ("height 3\nwidth 2\nmap\n..\n..", "the header says 3 rows, but there are 2"),
        ("\n \n", "the grid has no rows"),
    ] {
        assert_eq!(refusal(text).to_string(), message);
    }
}

#[test]
fn a_header_past_the_limit_is_refused_before_the_rows() {
    assert_eq!(refusal("type octile\nheight 16385\nwidth 16384\nmap\n").kind(), ErrorKind::Limit);
}

#[test]
fn endless_junk_is_refused() {
    assert_eq!(read_grid(std::io::repeat(0)).unwrap_err().line(), Some(1));
}

#[test]
fn rows_longer_than_a_read_keep_their_squares() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut text = String::new();
    let board = Board::from_fn(70_001, 3, |square| {
        let is_blocked = rng.bool();
        text.push(if is_blocked { '#' } else { '.' });
        text.push_str(if square.x() == 70_001 { "\r\n" } else { "" });
        is_blocked
    });
    assert_eq!(read_grid(text.as_bytes()).unwrap().0, board.unwrap());
}

#[test]
fn packed_rows_read_like_rows_with_commas() {
    let mut rng = fastrand::Rng::with_seed(1);
    for width in (1..80).chain([30_001]) {
        let board = destrier::Board::from_fn(width, 5, |_| rng.bool()).unwrap();
        let marks = board.bounds().unwrap().squares();
        let marks: Vec<&str> = marks.map(|s| if board.is_blocked(s) { "#" } else { "." }).collect();
        for separator in ["", ","] {
            let rows = marks.chunks(width as usize).map(|row| row.join(separator) + "\n");
            let (read, _) = read_grid(rows.collect::<String>().as_bytes()).unwrap();
            assert_eq!(read, board, "{width} wide, separated by {separator:?}");
        }
    }
}

/// The size, the blocked squares and the marks.
fn shown(board: &Board) -> String {
    let mut blocked: Vec<Square> = board.blocked().collect();
    blocked.sort();
    format!("{board} {blocked:?} {:?}", board.marks())
}

#[test]
fn a_letter_that_stands_once_marks_a_free_square() {
    for (text, expected) in [
        ("K.#.\n#..T\n", "4x2 [a1, c2] [('K', a2), ('T', d1)]"),
        ("K.\n#T\n", "2x2 [a1] [('K', a2), ('T', b1)]"),
        ("K,#,T\n.,.,.\n", "3x2 [b2] [('K', a2), ('T', c2)]"),
        ("K.T", "3x1 [] [('K', a1), ('T', c1)]"),
        ("ABC.\n....\n", "4x2 [] [('A', a2), ('B', b2), ('C', c2)]"),
        ("...\naéA\n", "3x2 [] [('A', c1), ('a', a1), ('é', b1)]"),
        ("height 1\nwidth 2\nmap\nST\n", "2x1 [b1] []"),
    ] {
        for title in ["", "The King's Tour\n"] {
            let (board, notes) = read_grid(format!("{title}{text}").as_bytes()).unwrap();
            assert_eq!((shown(&board), notes.len()), (expected.into(), title.lines().count()));
        }
    }
}

#[test]
fn a_title_as_wide_as_the_grid_is_no_row_of_marks() {
    for title in ["Maze", "MAZE", "# abc"] {
        let (board, notes) = read_grid(format!("{title}\n..#.\n#...\n...#").as_bytes()).unwrap();
        assert_eq!((shown(&board), notes.len()), (shown(&expected()), 1));
    }
}

#[test]
fn the_refusal_of_other_characters_names_the_walls() {
    for text in ["0010\n1000\n", "XXXX\nX..X\n", "0 1\n1 0\n", "###\n# #\n###\n"] {
        assert!(refusal(text).help().unwrap().contains("--walls"), "{text:?}");
    }
}

#[test]
fn named_walls_leave_all_else_free() {
    for (text, walls) in [
        ("0010\n1000\n0001\n", "1"),
        ("  0010 \n  1000\n\n  0001\n", "1"),
        ("0 0 1 0\n1 0 0 0\n0 0 0 1\n", "1"),
        ("0,0,1,3\n2,0,0,0\n0,0,0,1\n", "1,2"),
        ("0.0,0.0,1.0,0.0\n1.0,0.0,0.0,0.0\n0.0,0.0,0.0,1.0\n", "1"),
        ("0.0e+00 0. 1.0e+00 0.\n1. 0. 0. 0.\n0. 0. 0. 1.00E+00\n", "1"),
        ("```\n0010\n1000\n0001\n```\n", "1"),
        ("ooxo\nxooo\nooox\n", "x"),
        ("#.X.\nX...\n...X\n", "X"),
        (". . X .\nX . . .\n. . . X\n", "X"),
        ("  | \n+   \n   -\n", "+-|"),
        (". # \n# . \n. .#\n", "#"),
        ("⬜⬜⬛⬜\n⬛⬜⬜⬜\n⬜⬜⬜⬛\n", "⬛"),
        ("type octile\nheight 3\nwidth 4\nmap\n.T@S\n@...\n...@\n", "@"),
    ] {
        for title in ["", "My first maze\n", "Maze\n"] {
            let read = read_grid_with_walls(format!("{title}{text}").as_bytes(), walls);
            let (board, notes) = read.unwrap_or_else(|error| panic!("{title}{text}: {error}"));
            assert_eq!(shown(&board), shown(&expected()), "{title}{text}");
            assert_eq!(notes.len(), title.lines().count(), "{title}{text}");
        }
    }
}

#[test]
fn named_walls_keep_marks_and_refuse_longer_cells() {
    let read = |text: &str, walls| read_grid_with_walls(text.as_bytes(), walls);
    let marked = "3x2 [b1] [('K', a2), ('T', c1)]";
    assert_eq!(shown(&read("K  \n XT\n", "X").unwrap().0), marked);
    assert_eq!(shown(&read("3 2\nKoooo\nooXoo\n", "X").unwrap().0), "5x2 [c1] [('K', a2)]");
    for text in ["0.5,1.0\n1.0,0.0\n", "10.0 1.0\n1.0 0.0\n", "10 1\n1 10\n", "NaN,0,1\n0,1,0\n"] {
        let error = read(text, "1").unwrap_err();
        assert_eq!(error.to_string(), "line 1: this row has a cell of several characters");
    }
    assert_eq!(read("00\n00\n", "").unwrap_err().kind(), ErrorKind::Invalid);
    let notes = read("X X \nXXX \n", "X").unwrap().1;
    assert!(notes[0].message().starts_with("the spaces at the ends of the rows"));
    let notes = read("..\n.x\n", "X").unwrap().1;
    assert_eq!(notes[0].to_string(), "no square is blocked: the grid has none of 'X'");
}

#[test]
fn every_way_to_make_a_grid_blocks_the_same_squares() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let (width, height) = (rng.u64(1..400), rng.u64(1..20));
        let kinds = &b".@TG"[..rng.usize(1..=4)];
        let cells: Vec<u8> = (0..width * height).map(|_| *rng.choice(kinds).unwrap()).collect();
        let mask: Vec<u8> = cells.iter().map(|&c| if b"@T".contains(&c) { c } else { 0 }).collect();
        let empty = Board::rectangle(width, height).unwrap();
        let squares = empty.bounds().unwrap().squares().zip(&mask);
        let listed = empty.with_blocked(squares.filter(|s| *s.1 != 0).map(|s| s.0)).unwrap();

        assert_eq!(Board::from_mask(width, height, &mask).unwrap(), listed);
        assert_eq!(Board::from_fn(width, height, |s| listed.is_blocked(s)).unwrap(), listed);
        let rows = cells.chunks(width as usize).collect::<Vec<_>>().join(&b'\n');
        let map = [format!("height {height}\nwidth {width}\nmap\n").as_bytes(), &rows].concat();
        assert_eq!(read_grid(&map[..]).unwrap().0, listed);
        assert_eq!(read_grid_with_walls(&map[..], "T@").unwrap().0, listed);
    }
    assert_eq!(Board::from_mask(2, 2, &[0; 3]).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_row_too_long_for_a_title_keeps_its_marks() {
    let text = format!("Long\nK{}#T", ".".repeat(1 << 21));
    let (board, notes) = read_grid(text.as_bytes()).unwrap();
    assert_eq!(shown(&board), "2097155x1 [2097154,1] [('K', a1), ('T', 2097155,1)]");
    assert_eq!(notes.len(), 1);
}

fn walled(text: &str, walls: &str) -> Result<(String, usize), String> {
    let read = read_grid_with_walls(text.as_bytes(), walls).map_err(|error| error.to_string());
    read.map(|(board, notes)| (shown(&board), notes.len()))
}

#[test]
fn walls_are_read_as_they_are_meant() {
    for (text, spellings) in [
        ("0 1 0\n0 0 2\n", ["1 2", "1, 2,", " 12 "]),
        ("0;1;0\n0;0;2\n", ["1;2", "12", "1.0 2.0"]),
        ("0.0 1.0 0.0\n0.0 0.0 1.0\n", ["1.0", "1.000e+00", "1"]),
        ("⬜\u{fe0f}⬛\u{fe0f}⬜\u{fe0f}\n⬜⬜⬛\n", ["⬛", "⬛\u{fe0f}", "⬛\u{fe0e}"]),
    ] {
        for walls in spellings {
            // The second copy has rows past those that are sampled.
            let tall = read_grid_with_walls(text.repeat(3000).as_bytes(), walls).unwrap().0;
            assert_eq!((tall.to_string(), tall.blocked_count()), ("3x6000".into(), 6000));
            assert_eq!(walled(text, walls), walled("010\n001\n", "1"), "{walls:?}");
        }
    }
    assert_eq!(walled(". .\n.. \n", " ").unwrap().0, walled("010\n001\n", "1").unwrap().0);
    for walls in ["0.5", "1.", "10.0", "1.05"] {
        assert!(walled("0 1\n", walls).unwrap_err().contains("a number or several characters"));
    }
}

#[test]
fn a_column_of_decimals_is_one_file_with_a_note() {
    for text in ["0.0\n1.0\n0.0\n", "0.000e+00\n1.000e+00\n0.000e+00\n", "0.0,\n1.0,\n0.0,\n"] {
        assert_eq!(walled(text, "1"), Ok(("1x3 [a2] []".into(), 1)), "{text:?}");
        assert_eq!(walled(text, "0").unwrap().0, walled("#\n.\n#\n", "#").unwrap().0, "{text:?}");
    }
    // The last row is past those that are sampled.
    let tall = |last: &str| "0.0\n".repeat(5000) + last;
    let board = read_grid_with_walls(tall("1.0").as_bytes(), "0").unwrap().0;
    assert_eq!((board.to_string(), board.blocked_count()), ("1x5001".into(), 5000));
    assert!(walled(&tall("0.5"), "0").unwrap_err().contains("a cell of several characters"));

    for (text, walls, drawing) in [
        ("1.1\n1.2\n", "1", "#.#\n#..\n"),
        ("1.\n2.\n", "1", "#.\n..\n"),
        ("0.0\n0.0\n", ".", ".#.\n.#.\n"),
        ("height 2\nwidth 3\n1.0\n0.0\n", "1", "#..\n...\n"),
    ] {
        assert_eq!(walled(text, walls), walled(drawing, "#"), "{text:?}");
    }
}

#[test]
fn with_walls_a_header_is_no_rank() {
    for (header, rows, walls) in [
        ("3 3", ".#.\n...\n...\n", "#"),
        ("3x3", ".#.\n...\n...\n", "#"),
        ("3 3", "# #\n#  \n###\n", "#"),
        ("3 3", "010\n000\n000\n", "1"),
        ("2 2", "0 1\n0 0\n", "1"),
        ("012", ".#.\n...\n", "#"),
        ("A,B,C", "0,1,0\n0,0,0\n", "1"),
        ("a b", "0 1\n0 0\n", "1"),
    ] {
        let bare = walled(rows, walls).unwrap().0;
        assert_eq!(walled(&format!("{header}\n{rows}"), walls), Ok((bare, 1)), "{header}");
    }
    for text in ["0,1,2,3\n0,0,0,0\n0,1,1,0\n", "1 2 3\n0 1 0\n", ",0,1,2\n0,0,0,0\n1,0,1,0\n"] {
        let error = walled(text, "1").unwrap_err();
        assert!(error.starts_with("line 1") && error.contains("column numbers"), "{error}");
    }
    assert_eq!(walled("height 2\n0 1 2\n0 0 0\n", "1"), Ok(("3x2 [b2] []".into(), 0)));
    for text in ["K T\n# #\n", "K T\n.#.\n", "222\n0#0\n"] {
        assert!(walled(text, "#").unwrap().0.starts_with("3x2"), "{text:?}");
    }
}

#[test]
fn a_map_without_its_map_line_has_no_walls_as_marks() {
    let error = refusal("type octile\nheight 2\nwidth 3\n...\n.T.\n");
    assert_eq!(error.to_string(), "line 5: 'T' in column 2 could be a mark or a map's wall");
}
