"""The optimiser's loop, which can be stopped at any time and resumes exactly."""

import itertools
import signal
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from tagged import Text

WARM_UP = 40
# The rate is level until this share of the steps is left, so a run can be lengthened until then.
COOLING = 0.6
HEAD_RATE = 2e-3
SECONDS_BETWEEN_SAVES = 180
STEPS_BETWEEN_REPORTS = 20

# The named parts of the loss of one batch, given the step's number.
Losses = Callable[[list[Text], int], dict[str, Any]]


class Loop:
    """`model` has an `encoder`, which learns at `rate`, and anything else that is trained."""

    def __init__(self, model: Any, rate: float, checkpoint: Path) -> None:
        self.model, self.checkpoint = model, checkpoint
        rest = [p for name, p in model.named_parameters() if not name.startswith("encoder.")]
        groups = [{"params": list(model.encoder.parameters())}, {"params": rest}]
        self.rates = [rate, HEAD_RATE]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        self.step = self.uses = self.pieces = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            model.load_state_dict(saved["model"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.step, self.uses, self.pieces = saved["progress"]

    def run(self, batches: Iterator[list[Text]], losses: Losses, steps: int) -> None:
        stops: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _: stops.append(number))
        saved_at = time.monotonic()
        recent: dict[str, list[float]] = defaultdict(list)
        for batch in itertools.islice(batches, self.step, steps):
            for name, loss in self._learn(batch, losses, steps).items():
                recent[name].append(loss.item())
            if self.step % STEPS_BETWEEN_REPORTS == 0:
                self._report(recent, steps)
                recent.clear()
            if stops or self.step == steps or time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                self._save()
                saved_at = time.monotonic()
            if stops:
                raise SystemExit(f"Stopped after step {self.step}. The same command resumes.")

    def _learn(self, batch: list[Text], losses: Losses, steps: int) -> dict[str, Any]:
        share = min((self.step + 1) / WARM_UP, 1, (steps - self.step) / (COOLING * steps))
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = share * rate
        torch.manual_seed(self.step)
        parts = losses(batch, self.step)
        self.optimiser.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, error_if_nonfinite=True)
        self.optimiser.step()
        self.step += 1
        self.uses += sum(len(text.tags) for text in batch)
        self.pieces += sum(text.cost() for text in batch)
        return parts

    def _report(self, recent: dict[str, list[float]], steps: int) -> None:
        means = "  ".join(f"{name} {sum(v) / len(v):.3f}" for name, v in recent.items())
        clock = f"{time.strftime('%X')}  {time.process_time():.0f} s of CPU"
        print(f"{clock}  step {self.step}/{steps}  {self.pieces} pieces  {means}", flush=True)

    def _save(self) -> None:
        saved = {
            "model": self.model.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "progress": (self.step, self.uses, self.pieces),
        }
        partial = self.checkpoint.with_suffix(".partial")
        partial.parent.mkdir(parents=True, exist_ok=True)
        torch.save(saved, partial)
        partial.replace(self.checkpoint)
