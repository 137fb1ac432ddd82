"""Carries the library's tasks to Dask workers, and their answers back."""

from __future__ import annotations

import queue
import uuid
from typing import Any

from . import _native


def _run(task: bytes) -> bytes:
    return _native.run_task(task)


class DaskCluster:
    """The compiled library calls `slots`, `submit` and `finished`."""

    def __init__(self, client: Any) -> None:
        if not (hasattr(client, "submit") and hasattr(client, "nthreads")):
            raise TypeError(f"client must be a distributed.Client, not {type(client).__name__}")
        if client.asynchronous:
            raise ValueError("client must not be asynchronous")
        self._client = client
        self._running: dict[int, Any] = {}
        self._done: queue.SimpleQueue[int] = queue.SimpleQueue()

    def slots(self) -> int:
        if self._client.status == "closed":
            raise RuntimeError("the Dask client is closed")
        return sum(self._client.nthreads().values())

    def submit(self, number: int, task: bytes) -> None:
        future = self._client.submit(_run, task, key=f"sensedrift-{uuid.uuid4().hex}")
        self._running[number] = future
        future.add_done_callback(lambda _: self._done.put(number))

    def finished(self) -> list[tuple[int, bytes]]:
        try:
            number = self._done.get(timeout=0.1)
        except queue.Empty:
            return []
        # If its worker has just been lost, this waits while Dask does the task again.
        answer = self._running[number].result()
        del self._running[number]
        return [(number, answer)]

    def close(self) -> None:
        """Withdraws the tasks that an error or Ctrl-C left waiting."""
        for future in list(self._running.values()):
            future.release()
