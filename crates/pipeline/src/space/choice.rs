//! Which space and layers a run uses.

use anyhow::{Result, ensure};
use sensedrift_analysis::calibration::Calibration;
use sensedrift_encoder::{LayerSet, Pooling};

use crate::head::Head;
use crate::model::Model;
use crate::preset;
use crate::session::Session;
use crate::settings::{Settings, SpaceKind};

/// The space and layers that a run will use, once the model is known.
pub struct SpaceChoice {
    pub kind: SpaceKind,
    pub layer_sets: Vec<LayerSet>,
    pub head: Option<Head>,
    pub calibration: Calibration,
}

impl SpaceChoice {
    /// Opens the model, with the adapter that its head needs. If the settings name no space and no
    /// head fits, it says so and takes `standard`.
    pub fn open(session: &Session) -> Result<(Model<'_>, Self)> {
        let settings = &session.settings;
        let is_plain = matches!(settings.space, Some(SpaceKind::Standard | SpaceKind::Raw));
        ensure!(
            !is_plain || settings.head.is_none(),
            "--head only works with --space sense"
        );
        let own_head = settings.head.as_deref().map(Head::read).transpose()?;
        let (mut head, mut calibration) = (own_head.clone(), Calibration::DEFAULT);
        let checkpoint = Model::checkpoint(session)?;
        if let Some((preset, own)) = preset::made_for(&checkpoint)? {
            calibration = preset.calibration;
            head.get_or_insert(own);
        }
        let is_used = !is_plain && (own_head.is_some() || checkpoint.pooling() == Pooling::Target);
        let reads = |head: &Head| {
            settings
                .layers
                .as_ref()
                .is_none_or(|layers| *layers == head.info.layers)
        };
        let needed = head.as_ref().filter(|head| is_used && reads(head));
        let model = Model::with(
            session,
            checkpoint,
            needed.and_then(|head| head.info.adapter.as_deref()),
        )?;
        let checkpoint = &model.checkpoint;
        // An adapter is read at the layers that it was trained for.
        let trained = head
            .as_ref()
            .filter(|head| head.info.adapter.is_some() && head.info.adapter == model.adapter_id());
        let layers = settings
            .layers
            .clone()
            .or(trained.map(|head| head.info.layers.clone()));
        let layers = layers.unwrap_or(checkpoint.usual_layers());
        // A marked model was trained so that its own distances mean sense.
        let is_marked = checkpoint.pooling() == Pooling::Marked && own_head.is_none();
        let wanted = settings.space.or(is_marked.then_some(SpaceKind::Raw));
        if let Some(kind @ (SpaceKind::Standard | SpaceKind::Raw)) = wanted {
            return Ok((model, Self::without_head(kind, vec![layers])));
        }
        let name = settings.model_name();
        let obstacle = match head {
            None => format!("A head is needed, and {name} has none (train-head makes one)"),
            Some(head)
                if !checkpoint.has_signature(&head.info.model_signature)?
                    || head.weights.width() != checkpoint.width() =>
            {
                format!(
                    "The head is for {}, not {name} (train-head makes one)",
                    head.info.model
                )
            }
            Some(head) if settings.layers.is_some() && layers != head.info.layers => {
                format!("The head is for layers {}, not {layers}", head.info.layers)
            }
            Some(head) if head.info.adapter != model.adapter_id() => match head.info.adapter {
                Some(id) => {
                    format!("The head needs the adapter {id} (train-head makes one for another)")
                }
                None => "The head is for the model without an adapter".into(),
            },
            Some(head) => {
                let choice = Self {
                    kind: SpaceKind::Sense,
                    layer_sets: vec![head.info.layers.clone()],
                    head: Some(head),
                    calibration,
                };
                return Ok((model, choice));
            }
        };
        ensure!(own_head.is_none() && wanted.is_none(), "{obstacle}");
        session
            .monitor
            .say(&format!("{obstacle}: using the standard space."));
        Ok((model, Self::without_head(SpaceKind::Standard, vec![layers])))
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
