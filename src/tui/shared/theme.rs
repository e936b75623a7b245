//! The colours of land and sky for each look. All are dark enough for actors and marks to stand out.

use ratatui::style::Color;
use skyholm_content::Look;

use super::palette::rgb;

pub struct Theme {
    /// From the depths to the haze round a cloud.
    pub sky: [Color; 3],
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
    sky: [rgb(0x2a_5890), rgb(0x38_6aa4), rgb(0x4c_80b8)],
    sky_of_256: [25, 17],
    cloud: rgb(0xc4_d8ec),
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
    sky: [rgb(0x24_6478), rgb(0x34_7888), rgb(0x4c_9098)],
    sky_of_256: [23, 233],
    cloud: rgb(0xec_e0c0),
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
    sky: [rgb(0x14_164a), rgb(0x1e_225e), rgb(0x2c_3274)],
    sky_of_256: [18, 17],
    cloud: rgb(0x9c_a4dc),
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
    sky: [rgb(0x38_163e), rgb(0x4a_204c), rgb(0x60_2e58)],
    sky_of_256: [53, 233],
    cloud: rgb(0xd8_9490),
    cliff: rgb(0xa0_4c20),
    rock: rgb(0x78_6c6c),
    levels: [
        (rgb(0x30_2826), rgb(0x94_644c)),
        (rgb(0x3e_3430), rgb(0xb4_7c54)),
        (rgb(0x4c_403a), rgb(0xd0_9c68)),
        (rgb(0x5c_4e46), rgb(0xe8_c498)),
    ],
};

/// White salt under a hard blue noon.
const SALT: Theme = Theme {
    sky: [rgb(0x1e_4a96), rgb(0x2c_5caa), rgb(0x42_74be)],
    sky_of_256: [26, 17],
    cloud: rgb(0xe4_ecf8),
    cliff: rgb(0xb0_aca4),
    rock: rgb(0x4a_4848),
    levels: [
        (rgb(0x8c_8c88), rgb(0xff_ffff)),
        (rgb(0x98_9894), rgb(0xff_ffff)),
        (rgb(0xa4_a4a0), rgb(0xff_ffff)),
        (rgb(0xb0_b0ac), rgb(0xff_ffff)),
    ],
};

impl Theme {
    pub const ALL: [&Self; 5] = [&MEADOW, &DUNES, &FROST, &EMBER, &SALT];

    pub fn of(look: Look) -> &'static Self {
        match look {
            Look::Meadow => &MEADOW,
            Look::Dunes => &DUNES,
            Look::Frost => &FROST,
            Look::Ember => &EMBER,
            Look::Salt => &SALT,
        }
    }
}
