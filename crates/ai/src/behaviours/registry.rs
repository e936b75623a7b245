//! Turns the list of behaviours into enums, so that any of them can be run and saved by its name.

/// Defines `AnyBehaviour`, `AnyState` and `BehaviourId`, each with a variant for each line, and the
/// constants `FIRST`, `LAST` and `CREW`.
macro_rules! behaviours {
    (
        FIRST: [$($first_in:ident::$first:ident,)+]
        LISTED: [$($listed_in:ident::$listed:ident $({ $($parameter:ident),+ })?,)+]
        LAST: [$($last_in:ident::$last:ident,)+]
        CREW: [$($crew_in:ident::$crew:ident,)+]
    ) => {
        const FIRST: &[AnyBehaviour] = &[$(AnyBehaviour::$first($first_in::$first)),+];
        const LAST: &[AnyBehaviour] = &[$(AnyBehaviour::$last($last_in::$last)),+];
        const CREW: &[AnyBehaviour] = &[$(AnyBehaviour::$crew($crew_in::$crew)),+];

        impl From<skyholm_content::BehaviourSpec> for AnyBehaviour {
            fn from(spec: skyholm_content::BehaviourSpec) -> Self {
                match spec {$(
                    skyholm_content::BehaviourSpec::$listed $({ $($parameter),+ })? => {
                        Self::$listed($listed_in::$listed $({ $($parameter),+ })?)
                    }
                )+}
            }
        }

        registry::behaviours!(@enums
            $($first_in::$first,)+ $($listed_in::$listed,)+ $($last_in::$last,)+ $($crew_in::$crew,)+
        );
    };

    (@enums $($module:ident::$name:ident,)+) => {
        use skyholm_content::Rules;
        use skyholm_core::Ticks;
        use skyholm_protocol::decision_trace::Unmet;

        use crate::behaviour::{Behaviour, Controls, Flow, Stack};
        use crate::blackboard::Blackboard;
        use crate::context::BehaviourContext;

        skyholm_core::words! {
            pub enum BehaviourId { $($name),+ }
        }

        /// A behaviour with its parameters.
        pub enum AnyBehaviour {
            $($name($module::$name)),+
        }

        /// A behaviour's own state.
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum AnyState {
            $($name(<$module::$name as Behaviour>::State)),+
        }

        impl AnyBehaviour {
            pub fn id(&self) -> BehaviourId {
                match self { $(Self::$name(_) => BehaviourId::$name),+ }
            }

            pub fn stack(&self) -> Stack {
                match self { $(Self::$name(_) => $module::$name::STACK),+ }
            }

            pub fn is_urgent(&self) -> bool {
                match self { $(Self::$name(_) => $module::$name::IS_URGENT),+ }
            }

            pub fn fresh_state(&self) -> AnyState {
                match self { $(Self::$name(_) => AnyState::$name(Default::default())),+ }
            }

            pub fn check(
                &self,
                context: &BehaviourContext<'_>,
                blackboard: &Blackboard,
            ) -> Result<(), Unmet> {
                match self { $(Self::$name(behaviour) => behaviour.check(context, blackboard)),+ }
            }

            pub fn run(
                &self,
                state: &mut AnyState,
                context: &BehaviourContext<'_>,
                controls: &mut Controls<'_>,
            ) -> Flow {
                match (self, state) {
                    $((Self::$name(behaviour), AnyState::$name(state)) => {
                        behaviour.run(state, context, controls)
                    })+
                    _ => Flow::Over(Ticks::ZERO),
                }
            }
        }

        impl AnyState {
            pub fn id(&self) -> BehaviourId {
                match self { $(Self::$name(_) => BehaviourId::$name),+ }
            }

            pub fn clean_up(&self, context: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
                match self {
                    $(Self::$name(state) => $module::$name::clean_up(state, context, blackboard)),+
                }
            }

            pub fn cooldown(&self, rules: &Rules) -> Ticks {
                match self { $(Self::$name(state) => $module::$name::cooldown(state, rules)),+ }
            }

            pub fn keep(self) -> Option<Self> {
                match self { $(Self::$name(state) => $module::$name::keep(state).map(Self::$name)),+ }
            }
        }
    };
}

pub(super) use behaviours;
