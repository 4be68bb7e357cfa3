//! The lasting state that a unit's [`View`] has room for.

use crate::{Appearance, LookKind, Message, View, behaviour::Behaviour};

/// The most layers that a view keeps. The lowest are hidden by the rest.
const MAX_LAYERS: usize = 64;

/// Whether `message` changes a unit's shields, model or gaze.
pub(crate) fn is_in_view(message: &Message) -> bool {
    matches!(
        message,
        Message::ShieldAdded(_)
            | Message::AppearancePushed(_)
            | Message::AppearancePopped(_)
            | Message::AppearanceCleared(_)
            | Message::UnitLookAt(_)
    )
}

/// Changes `view` as such a message does.
pub(crate) fn follow_in_view(view: &mut View, message: &Message, rules: &Behaviour) {
    match message {
        Message::ShieldAdded(it) => {
            let mut shields = view.shields.take().unwrap_or_default();
            match (it.physical, it.magical) {
                (true, true) => shields.any = (shields.any + it.amount).max(0.0),
                (true, false) => shields.physical = (shields.physical + it.amount).max(0.0),
                (false, true) => shields.magic = (shields.magic + it.amount).max(0.0),
                (false, false) => {}
            }
            view.shields =
                (shields.any + shields.physical + shields.magic > 0.0).then_some(shields);
        }
        Message::AppearancePushed(it) => {
            view.appearance.retain(|old| old.layer != it.layer);
            if view.appearance.len() >= MAX_LAYERS {
                view.appearance.remove(0);
            }
            view.appearance.push(Appearance {
                asset: it.asset.clone(),
                skin: it.skin.cast_unsigned(),
                override_spells: it.override_spells,
                model_only: it.model_only,
                replace_package: it.replace_package,
                layer: it.layer,
                ..Appearance::default()
            });
        }
        Message::AppearancePopped(it) if rules.units.pop_clears_layers != Some(true) => {
            view.appearance.retain(|old| old.layer != it.layer);
        }
        Message::AppearancePopped(_) | Message::AppearanceCleared(_) => view.appearance.clear(),
        Message::UnitLookAt(it) => {
            (view.looking_at, view.look) = (it.target, it.look);
            view.look_kind = match it.kind {
                LookKind::Direction => 0,
                LookKind::Point => 1,
                LookKind::Unit => 2,
                LookKind::Other(kind) => kind,
            };
        }
        _ => {}
    }
}
