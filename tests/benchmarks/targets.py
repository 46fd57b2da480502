"""How a benchmark states its targets, and fails when it misses one. docs/speed.md lists them."""

import operator
import sys

_BOUNDS = {"at most": operator.le, "under": operator.lt, "at least": operator.ge, "over": operator.gt}


class Targets:
    """Prints each figure beside its target. A miss ends the process with 1, but only once all has been measured."""

    def __enter__(self):
        self._stated, self._missed = 0, []
        return self

    def __exit__(self, error, *details):
        if error is None and (self._missed or not self._stated):
            sys.exit("\n".join(["Missed:", *self._missed]) if self._missed else "No target was checked.")

    def check(self, what, value, bound, limit):
        """As in `check("leaks", 0, "at most", 0)`."""
        self.require(f"{what}: {value:.4g}, and must be {bound} {limit:.4g}", _BOUNDS[bound](value, limit))

    def require(self, what, holds):
        print(f"{'met   ' if holds else 'MISSED'}  {what}", flush=True)
        self._stated += 1
        if not holds:
            self._missed.append(what)
