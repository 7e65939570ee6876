"""Index assignments by item and state"""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    columns = ["item_id", "round", "state", "annotator_id"]
    op.create_index("ix_assignment_item_id_round_state_annotator_id", "assignment", columns)
