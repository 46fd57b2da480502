"""The documents that a person may read."""

from fastapi import APIRouter

router = APIRouter()
