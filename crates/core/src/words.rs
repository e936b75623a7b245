//! Enums that are written `LikeThis` in content files and `like_this` in traces and on screen.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, VariantAccess, Visitor};

/// Defines a field-less enum with a snake-case `word()`, which is also its `Display` and its
/// serialised form. Either spelling is read back. `strum::VariantArray` lists its values.
#[macro_export]
macro_rules! words {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),+ $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
            strum::VariantArray, strum::VariantNames,
        )]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            /// The snake-case name.
            pub const fn word(self) -> &'static str {
                <Self as strum::VariantNames>::VARIANTS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_unit_variant(stringify!($name), *self as u32, self.word())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                const BOTH: &[&str] = &[$(stringify!($variant), $name::$variant.word()),+];
                let spellings = $crate::Spellings(BOTH);
                let place = from.deserialize_enum(stringify!($name), BOTH, spellings)?;
                Ok(<Self as strum::VariantArray>::VARIANTS[place / 2])
            }
        }
    };
}

/// Reads one of these names, and gives its place. Every `words!` enum shares it, where a derived
/// reader would be compiled for each.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Spellings(pub &'static [&'static str]);

impl<'de> Visitor<'de> for Spellings {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a name such as `{}`", self.0[0])
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<usize, A::Error> {
        let (place, variant) = data.variant_seed(self)?;
        variant.unit_variant().map(|()| place)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let place = self.0.iter().position(|spelling| *spelling == name);
        place.ok_or_else(|| E::unknown_variant(name, self.0))
    }
}

impl<'de> DeserializeSeed<'de> for Spellings {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}
