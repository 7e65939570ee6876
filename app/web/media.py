"""The study's own images, sound and video."""

from fastapi import APIRouter

router = APIRouter()
