//! The GPU back end, on candle's processor device.

use sensedrift_encoder::Device;

use super::*;

#[test]
fn a_device_that_is_not_there_is_an_error() {
    let device = "cuda:99".parse().unwrap();
    let load = Load {
        device,
        ..Load::default()
    };
    let error = Encoder::load(&open("tiny-bert"), load).err().unwrap();
    assert!(error.to_string().contains("device"), "{error}");
    assert!("gpu".parse::<Device>().is_err());
}

#[cfg(feature = "candle")]
mod candle {
    use super::*;
    use crate::accuracy::agreement;
    use crate::marked::largest_gap;

    fn on_candle(precision: Precision) -> Load {
        Load {
            precision,
            device: Device::CandleCpu,
            ..Load::default()
        }
    }

    #[test]
    fn meets_the_bars_of_the_processor() {
        for model in [
            TINY_MODELS[0],
            TINY_MODELS[1],
            "FacebookAI/xlm-roberta-base",
        ] {
            for (precision, bar) in [(Precision::Exact, 0.9999), (Precision::Fast, 0.997)] {
                let cosine = agreement(model, on_candle(precision));
                assert!(cosine >= bar, "{model}, {precision:?}: {cosine}");
            }
        }
    }

    #[test]
    fn padding_changes_nothing() {
        let text = |words: usize| {
            format!(
                "{}[a] b{}",
                "c ".repeat(words % 45),
                " [d]".repeat(words % 4)
            )
        };
        let passages: Vec<_> = (0..120).map(|words| passage(&text(words * 7))).collect();
        let request = request("0,1+2", Window::Full);
        for model in ["tiny-xlm-roberta", "tiny-marked"] {
            let batched = Encoder::load(&open(model), on_candle(Precision::Exact)).unwrap();
            let [ours, exact] = [batched, load(model, Precision::Exact)]
                .map(|encoder| vectors(&encoder, &passages, &request).concat());
            assert!(largest_gap(&ours, &exact) < 1e-3, "{model}");
        }
    }
}
