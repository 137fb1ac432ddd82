//! Which space and layers a run uses.

use anyhow::{Result, ensure};
use sensedrift_analysis::calibration::Calibration;
use sensedrift_encoder::{LayerSet, Pooling};

use crate::head::Head;
use crate::model::Model;
use crate::preset;
use crate::settings::{Settings, SpaceKind};

/// The space and layers that a run will use, once the model is known.
pub struct SpaceChoice {
    pub kind: SpaceKind,
    pub layer_sets: Vec<LayerSet>,
    pub head: Option<Head>,
    pub calibration: Calibration,
}

impl SpaceChoice {
    /// Follows the settings. If they name no space and no head fits, it says so and takes `standard`.
    pub fn of(model: &Model) -> Result<Self> {
        let (settings, checkpoint) = (&model.session.settings, &model.checkpoint);
        let layers = settings.layers.clone().unwrap_or(checkpoint.usual_layers());
        // A marked model was trained so that its own distances mean sense.
        let is_trained = checkpoint.pooling() == Pooling::Marked && settings.head.is_none();
        let wanted = settings.space.or(is_trained.then_some(SpaceKind::Raw));
        if let Some(kind @ (SpaceKind::Standard | SpaceKind::Raw)) = wanted {
            ensure!(
                settings.head.is_none(),
                "--head only works with --space sense"
            );
            return Ok(Self::without_head(kind, vec![layers]));
        }
        let head = settings
            .head
            .as_deref()
            .map_or_else(|| preset::DEFAULT.head(), Head::read)?;
        let info = &head.info;
        let obstacle = if !checkpoint.has_signature(&info.model_signature)?
            || head.weights.width() != checkpoint.width()
        {
            format!(
                "The head is for {}, and {} has none (train-head makes one)",
                info.model,
                settings.model_name()
            )
        } else if info.adapter != model.adapter_id() {
            match &info.adapter {
                Some(id) => format!("The head needs the adapter {id}, which --adapter must name"),
                None => {
                    "The head is for the model without an adapter (train-head makes one for it)"
                        .into()
                }
            }
        } else if settings
            .layers
            .as_ref()
            .is_some_and(|layers| *layers != info.layers)
        {
            format!("The head is for layers {}, not {layers}", info.layers)
        } else {
            return Ok(Self {
                kind: SpaceKind::Sense,
                layer_sets: vec![info.layers.clone()],
                head: Some(head),
                calibration: preset::DEFAULT.calibration,
            });
        };
        ensure!(settings.head.is_none() && wanted.is_none(), "{obstacle}");
        model
            .session
            .monitor
            .say(&format!("{obstacle}: using the standard space."));
        Ok(Self::without_head(SpaceKind::Standard, vec![layers]))
    }

    /// The settings, with this choice in place of the defaults.
    pub fn filled_in(&self, settings: &Settings) -> Settings {
        Settings {
            space: Some(self.kind),
            layers: self.layer_sets.first().cloned(),
            ..settings.clone()
        }
    }

    /// The raw or standard space, for any number of layer sets from one pass.
    pub fn without_head(kind: SpaceKind, layer_sets: Vec<LayerSet>) -> Self {
        let kind = if kind == SpaceKind::Raw {
            kind
        } else {
            SpaceKind::Standard
        };
        Self {
            kind,
            layer_sets,
            head: None,
            calibration: Calibration::DEFAULT,
        }
    }
}
