"""The views that a study can be downloaded as."""

from .views import Pieces, View, export, export_bundle, offered, table_pieces

__all__ = ["Pieces", "View", "export", "export_bundle", "offered", "table_pieces"]
