//! The colours of land and sky for each look. All are dark enough for actors and marks to stand out.

use ratatui::style::Color;
use skyholm_content::Look;

use super::palette::rgb;

pub struct Theme {
    pub sky: Color,
    /// In sight and remembered. The nearest of the 256 would be a grey, like the ground's.
    pub sky_of_256: [u8; 2],
    pub cloud: Color,
    pub cliff: Color,
    pub rock: Color,
    /// The ground and its markings at each level: higher is paler.
    pub levels: [(Color, Color); 4],
}

/// Green turf under a noon sky.
pub const MEADOW: Theme = Theme {
    sky: rgb(0x12_3a66),
    sky_of_256: [24, 17],
    cloud: rgb(0x4f_7fb0),
    cliff: rgb(0x70_5038),
    rock: rgb(0x8a_8a90),
    levels: [
        (rgb(0x1a_2e1c), rgb(0x5a_9458)),
        (rgb(0x2e_4020), rgb(0x8c_b060)),
        (rgb(0x46_4a28), rgb(0xb8_b870)),
        (rgb(0x58_5644), rgb(0xdc_d8b8)),
    ],
};

/// Ochre sand and red stone under a turquoise haze.
const DUNES: Theme = Theme {
    sky: rgb(0x0e_484e),
    sky_of_256: [23, 233],
    cloud: rgb(0x5a_a8a0),
    cliff: rgb(0x96_583a),
    rock: rgb(0xb8_8a60),
    levels: [
        (rgb(0x38_2a14), rgb(0xb0_8c48)),
        (rgb(0x4a_381a), rgb(0xcc_a458)),
        (rgb(0x5c_4622), rgb(0xe0_c078)),
        (rgb(0x6c_5834), rgb(0xf4_e0a8)),
    ],
};

/// Blue snow and ice under a polar night.
const FROST: Theme = Theme {
    sky: rgb(0x14_164a),
    sky_of_256: [18, 17],
    cloud: rgb(0x6a_70c0),
    cliff: rgb(0x58_88a8),
    rock: rgb(0xa8_c0d4),
    levels: [
        (rgb(0x22_2e3a), rgb(0x78_98b4)),
        (rgb(0x30_404e), rgb(0x98_b8d0)),
        (rgb(0x40_5464), rgb(0xbc_d8e8)),
        (rgb(0x54_6878), rgb(0xe8_f4fc)),
    ],
};

/// Ash and cinders under a violet dusk. Red is kept for marked cells.
const EMBER: Theme = Theme {
    sky: rgb(0x38_163e),
    sky_of_256: [53, 233],
    cloud: rgb(0x94_548c),
    cliff: rgb(0xa0_4c20),
    rock: rgb(0x78_6c6c),
    levels: [
        (rgb(0x30_2826), rgb(0x94_644c)),
        (rgb(0x3e_3430), rgb(0xb4_7c54)),
        (rgb(0x4c_403a), rgb(0xd0_9c68)),
        (rgb(0x5c_4e46), rgb(0xe8_c498)),
    ],
};

impl Theme {
    pub const ALL: [&Self; 4] = [&MEADOW, &DUNES, &FROST, &EMBER];

    pub fn of(look: Look) -> &'static Self {
        match look {
            Look::Meadow => &MEADOW,
            Look::Dunes => &DUNES,
            Look::Frost => &FROST,
            Look::Ember => &EMBER,
        }
    }
}
