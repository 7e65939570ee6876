"""Index the submissions that followed a suggestion, so that finding none takes no scan."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    shown = sa.text("suggestions IS NOT NULL")
    op.create_index(
        "ix_submission_assignment_id", "submission", ["assignment_id"], sqlite_where=shown, postgresql_where=shown
    )
