/// What stands on a cell, as four flags. Every file format converts to and from this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub const FLOOR: Self = Self(0);
    pub const WALL: Self = Self(0x01);
    pub const BOX: Self = Self(0x02);
    pub const GOAL: Self = Self(0x04);
    pub const KEEPER: Self = Self(0x08);
    pub const BOX_ON_GOAL: Self = Self::BOX.with(Self::GOAL);
    pub const KEEPER_ON_GOAL: Self = Self::KEEPER.with(Self::GOAL);

    /// Whether any of `flags` is set.
    pub const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    pub const fn with(self, flags: Self) -> Self {
        Self(self.0 | flags.0)
    }

    pub const fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    pub const fn from_char(symbol: char) -> Option<Self> {
        Some(match symbol {
            '#' => Self::WALL,
            ' ' | '-' | '_' | '=' => Self::FLOOR,
            '.' => Self::GOAL,
            '$' | 'b' => Self::BOX,
            '*' | 'B' => Self::BOX_ON_GOAL,
            '@' | 'p' => Self::KEEPER,
            '+' | '%' | 'P' => Self::KEEPER_ON_GOAL,
            _ => return None,
        })
    }

    /// The usual XSB character.
    pub const fn to_char(self) -> char {
        match self {
            Self::FLOOR => ' ',
            Self::GOAL => '.',
            Self::BOX => '$',
            Self::BOX_ON_GOAL => '*',
            Self::KEEPER => '@',
            Self::KEEPER_ON_GOAL => '+',
            _ => '#',
        }
    }
}
