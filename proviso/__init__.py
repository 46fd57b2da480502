"""Proviso as a library. These names are its whole public Python interface."""

from agent.domain.answers import Answer
from agent.errors import ProvisoError, Refusal, Unavailable
from proviso.client import Proviso

__all__ = ["Answer", "Proviso", "ProvisoError", "Refusal", "Unavailable"]
