"""The rule editor."""

from fastapi import APIRouter

router = APIRouter()
