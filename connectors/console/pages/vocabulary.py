"""The names that rules are made of."""

from fastapi import APIRouter

router = APIRouter()
