"""Store results by item and annotator"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "annotator_result",
        sa.Column("variable", sa.Text(), nullable=False),
        sa.Column("annotator_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["annotator_id"], ["annotator.id"], name=op.f("fk_annotator_result_annotator_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("variable", "annotator_id", name=op.f("pk_annotator_result")),
    )
    op.create_table(
        "item_result",
        sa.Column("item_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("variable", sa.Text(), nullable=False),
        sa.Column("n_labels", sa.Integer(), nullable=False),
        sa.Column("contested", sa.Double(), nullable=True),
        sa.Column("given", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["item_id"], ["item.id"], name=op.f("fk_item_result_item_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("item_id", "variable", name=op.f("pk_item_result")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "workload",
        sa.Column("annotator_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("items", sa.Integer(), nullable=False),
        sa.Column("median_seconds", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["annotator_id"], ["annotator.id"], name=op.f("fk_workload_annotator_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("annotator_id", name=op.f("pk_workload")),
    )
    # Made afresh so that the long body stays the last column. The next analysis fills it again.
    op.drop_table("report")
    op.create_table(
        "report",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("data_version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("complete", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("summaries", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_report")),
        sqlite_autoincrement=True,
    )
