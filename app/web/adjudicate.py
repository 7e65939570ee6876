"""The adjudication queue."""

from fastapi import APIRouter

router = APIRouter()
