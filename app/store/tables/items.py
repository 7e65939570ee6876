"""What the lead did to items while the study ran, and the files that wait to be loaded."""

from sqlalchemy import Column, Double, Index, Integer, LargeBinary, Table, Text

from .columns import Json, belongs_to, flag, metadata, serial

# Append-only.
item_correction = Table(
    "item_correction",
    metadata,
    serial(),
    belongs_to("item"),
    Column("earlier_fields", Json, nullable=False),
    Column("choice", Text, nullable=False),  # keep_answers or ask_again
    Column("created_at", Double, nullable=False),
    Index(None, "item_id"),
)

# Where the lead has overruled an item's row in a data file, so that loading the file again undoes nothing.
item_override = Table(
    "item_override",
    metadata,
    belongs_to("item", primary_key=True),
    Column("listed_fields", Json, nullable=False),  # the row as it was last loaded
    flag("retired"),
)

# With `compare`, what the pairs are made from. A pair's fields hold copies of its two responses.
response = Table(
    "response",
    metadata,
    serial(),
    Column("prompt", Text, nullable=False),  # the id that its row gave
    Column("system", Text, nullable=False),
    Column("prompt_id", Text, nullable=False),  # which prompts with one text share
    Column("text_digest", Text, nullable=False),  # of what annotators see of the prompt
    Column("content", Json, nullable=False),
    Column("fields", Json, nullable=False),  # the rest of its row
    Column("given", Json),  # its row as it was listed or first sent, if it has been corrected since
    flag("listed"),  # in a data file
    flag("alone"),  # the only response to its prompt
    Index(None, "prompt"),
    Index(None, "text_digest"),
    Index(None, "alone"),
)

upload = Table(
    "upload",
    metadata,
    serial(),
    Column("file_name", Text, nullable=False),
    Column("job_id", Integer),  # NULL until every piece is stored
    flag("adding"),  # it has passed its checks and is partly loaded, so it must be completed
    Column("n_items", Integer),
    Column("added", Integer, nullable=False, server_default="0"),
    Column("warnings", Json),
    Column("created_at", Double, nullable=False),
)

# In the database, since the worker may share no disk with the web process.
upload_piece = Table(
    "upload_piece",
    metadata,
    belongs_to("upload", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)
