"""The admin routes that Potato's users have scripts for."""

from fastapi import APIRouter

router = APIRouter()
