use super::Piece;

/// A piece that is known by name.
///
/// ```
/// use destrier::piece::NamedPiece;
///
/// let gnu = NamedPiece::find("Wildebeest").unwrap();
/// assert_eq!((gnu.name(), gnu.betza()), ("gnu", "NC"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedPiece {
    name: &'static str,
    betza: &'static str,
    aliases: &'static [&'static str],
    description: &'static str,
}

impl NamedPiece {
    /// Every named piece.
    pub fn all() -> &'static [Self] {
        PIECES
    }

    /// The piece with this name or alias. Case, spaces, hyphens and underscores do not matter.
    pub fn find(name: &str) -> Option<&'static Self> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| !" -_".contains(*c)).map(|c| c.to_ascii_lowercase())
        }
        PIECES.iter().find(|piece| piece.known_as().any(|known| letters(known).eq(letters(name))))
    }

    /// The named piece that moves and captures as `piece` does.
    pub fn of(piece: &Piece) -> Option<&'static Self> {
        PIECES.iter().find(|named| named.piece() == *piece)
    }

    /// The name, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Other names of the same piece.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// The definition, in Betza notation.
    pub fn betza(&self) -> &'static str {
        self.betza
    }

    /// The definition, in words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The piece itself.
    pub fn piece(&self) -> Piece {
        Piece::from_betza(self.betza).expect("a test reads every built-in definition")
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        PIECES.iter().flat_map(Self::known_as)
    }

    fn known_as(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

const fn named(
    name: &'static str,
    betza: &'static str,
    aliases: &'static [&'static str],
    description: &'static str,
) -> NamedPiece {
    NamedPiece { name, betza, aliases, description }
}

#[rustfmt::skip]
const PIECES: &[NamedPiece] = &[
    named("king", "K", &["commoner", "mann"], "one step in any direction"),
    named("queen", "Q", &[], "rook and bishop"),
    named("rook", "R", &["chariot"], "rides along files and ranks"),
    named("bishop", "B", &[], "rides along diagonals"),
    named("knight", "N", &[], "the (2,1)-leaper"),
    named("pawn", "fmWfceFifmnD", &[], "steps forward, captures diagonally forward"),

    named("wazir", "W", &[], "the (1,0)-leaper"),
    named("ferz", "F", &["fers", "advisor"], "the (1,1)-leaper"),
    named("dabbaba", "D", &["dabbabah"], "the (2,0)-leaper"),
    named("alfil", "A", &[], "the (2,2)-leaper"),
    named("threeleaper", "H", &[], "the (3,0)-leaper"),
    named("camel", "C", &[], "the (3,1)-leaper"),
    named("zebra", "Z", &[], "the (3,2)-leaper"),
    named("tripper", "G", &[], "the (3,3)-leaper"),
    named("giraffe", "(4,1)", &[], "the (4,1)-leaper"),
    named("stag", "(4,2)", &[], "the (4,2)-leaper"),
    named("antelope", "(4,3)", &[], "the (4,3)-leaper"),
    named("flamingo", "(6,1)", &[], "the (6,1)-leaper"),

    named("gnu", "NC", &["wildebeest"], "knight and camel"),
    named("bison", "CZ", &[], "camel and zebra"),
    named("buffalo", "NCZ", &[], "knight, camel and zebra"),
    named("okapi", "NZ", &[], "knight and zebra"),
    named("alibaba", "DA", &[], "dabbaba and alfil"),
    named("squirrel", "DNA", &[], "leaps to any square two steps away"),
    named("centaur", "KN", &[], "king and knight"),
    named("champion", "WDA", &[], "wazir, dabbaba and alfil"),
    named("wizard", "FC", &[], "ferz and camel"),
    named("phoenix", "WA", &["waffle"], "wazir and alfil"),
    named("kirin", "FD", &[], "ferz and dabbaba"),
    named("frog", "FH", &[], "ferz and threeleaper"),
    named("fiveleaper", "(4,3)(5,0)", &[], "every leap of length 5"),
    named("crab", "ffbsN", &[], "the narrow forward and wide backward knight leaps"),

    named("archbishop", "BN", &["princess", "cardinal"], "bishop and knight"),
    named("chancellor", "RN", &["empress", "marshal"], "rook and knight"),
    named("amazon", "QN", &[], "queen and knight"),
    named("nightrider", "NN", &["knightrider"], "rides knight leaps in a line"),
    named("camelrider", "CC", &[], "rides camel leaps in a line"),
    named("zebrarider", "ZZ", &[], "rides zebra leaps in a line"),
    named("dabbabarider", "DD", &[], "rides dabbaba leaps in a line"),
    named("alfilrider", "AA", &[], "rides alfil leaps in a line"),
    named("grasshopper", "gQ", &[], "hops along queen lines to the square just past a hurdle"),

    named("griffin", "[F?R]", &["gryphon", "griffon", "eagle"], "one step diagonally, then on outward as a rook"),
    named("manticore", "[W?B]", &["rhinoceros", "aanca"], "one step straight, then on outward as a bishop"),
    named("osprey", "[D?B]", &[], "a dabbaba's leap, then on outward as a bishop"),
    named("ship", "v[F?R]", &[], "a griffin that rides along files only"),
    named("snake", "v[W?B]", &[], "a manticore that steps along a file first"),
    named("picket", "[F-B]", &[], "Tamerlane chess: a bishop that goes at least two squares"),
    named("tamerlane-giraffe", "[F-W-W-R]", &[], "one step diagonally, then at least three as a rook"),
    named("moa", "[F-W]", &[], "a knight that a diagonal neighbour can block"),
    named("rose", "qN", &[], "rides knight leaps round a circle"),
    named("crooked-bishop", "zB", &[], "rides diagonal steps, turning left and right in turn"),
    named("crooked-rook", "zR", &[], "rides straight steps, turning left and right in turn"),

    named("horse", "nN", &["mao", "xiangqi-horse"], "xiangqi: a knight that a neighbour can block"),
    named("elephant", "nA", &["xiangqi-elephant"], "xiangqi: an alfil that can be blocked midway"),
    named("cannon", "mRcpR", &["pao"], "xiangqi: moves as a rook, captures over a hurdle"),
    named("vao", "mBcpB", &[], "moves as a bishop, captures over a hurdle"),
    named("leo", "mQcpQ", &[], "moves as a queen, captures over a hurdle"),
    named("soldier", "fsW", &["xiangqi-soldier"], "xiangqi, past the river: forward or sideways"),
    named("janggi-cannon", "pR", &[], "janggi: moves and captures over a hurdle"),
    named("janggi-elephant", "nZ", &[], "janggi: a zebra that can be blocked"),

    named("gold-general", "WfF", &["gold"], "shogi: one step, but not diagonally back"),
    named("silver-general", "FfW", &["silver"], "shogi: one step diagonally or forward"),
    named("copper-general", "vWfF", &["copper"], "shogi: one step forward three ways, or back"),
    named("shogi-knight", "fN", &[], "shogi: the two narrow forward knight leaps"),
    named("shogi-pawn", "fW", &[], "shogi: one step forward"),
    named("lance", "fR", &[], "shogi: rides forward"),
    named("dragon-king", "RF", &["bers"], "shogi: rook and ferz"),
    named("dragon-horse", "BW", &[], "shogi: bishop and wazir"),
];
