"""Keep every response of a study with `compare`. The next `apply` adds those of its data files."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.create_table(
        "response",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("prompt", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("prompt_id", sa.Text(), nullable=False),
        sa.Column("text_digest", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("fields", sa.Text(), nullable=False),
        sa.Column("given", sa.Text()),
        sa.Column("listed", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("alone", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("id", name="pk_response"),
    )
    for column in ("prompt", "text_digest", "alone"):
        op.create_index(f"ix_response_{column}", "response", [column])
    op.execute(
        "INSERT INTO response (prompt, system, prompt_id, text_digest, content, fields, alone) "
        "SELECT prompt, system, prompt, '', response, fields, alone FROM unpaired_response ORDER BY id"
    )
    op.drop_table("unpaired_response")
