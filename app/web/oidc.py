"""Logging in through OpenID Connect."""

from fastapi import APIRouter

router = APIRouter()
