"""Compress the report"""

import zlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    report = sa.table("report", sa.column("id"), sa.column("body"))
    stored = op.get_bind().execute(sa.select(report)).all()
    op.drop_column("report", "body")
    op.add_column("report", sa.Column("body", sa.LargeBinary(), nullable=False, server_default=""))
    for id, body in stored:
        op.execute(report.update().where(report.c.id == id).values(body=zlib.compress(body.encode())))
