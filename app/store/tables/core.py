"""The study, its items and people, and what they answered."""

import secrets
from enum import StrEnum

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, UniqueConstraint, text

from .columns import Json, belongs_to, counter, flag, metadata, serial


class ItemKind(StrEnum):
    REGULAR = "regular"
    ATTENTION = "attention"
    GOLD = "gold"
    TRAINING = "training"
    REPEAT = "repeat"


class ItemSource(StrEnum):
    FILE = "file"
    IMPORT = "import"


class State(StrEnum):
    HELD = "held"
    SUBMITTED = "submitted"
    SKIPPED = "skipped"
    EXPIRED = "expired"


NO_CONSENT = "Declined consent"
"""The `exclusion_reason` of someone who declined after they had answered."""


class Outcome(StrEnum):
    """How a person's part in the study ended."""

    FINISHED = "finished"
    DECLINED = "declined"
    SCREENED_OUT = "screened_out"
    FAILED = "failed"
    TIMED_OUT = "timed_out"
    NO_WORK = "no_work"


class Availability(StrEnum):
    """Whether the study takes answers."""

    OPEN = "open"
    PAUSED = "paused"
    CLOSED = "closed"


# One row.
study = Table(
    "study",
    metadata,
    serial(),
    Column("token", Text, nullable=False),  # tells this study's cookies from another's on the same host
    Column("seed", Text, nullable=False, default=lambda: secrets.token_hex(16)),  # of draws that nobody may foresee
    Column("round", Integer, nullable=False),
    counter("data_version"),  # rises by one with each submission, and with whatever else changes a result
    counter("item_count"),  # regular items in this round
    Column("data_digest", Text),  # of the item files as last loaded
    Column("queue_digest", Text),  # of the settings that the slots were laid out by
    Column("worker_seen_at", Double),
    counter("definition_stamp"),  # rises with each change of the definition or the roster, so that processes notice
    Column("config_name", Text),  # of the file that was last applied, from the project's folder
    Column("config_place", Text),  # that file's whole path, or in a backup its digest
    Column("moved_to", Text),  # set in a file that was left behind when the study moved to another database
    Column("served_at", Text),  # the address at which it was last started
    Column("erasing", Integer),  # the id of an erased annotator, until no file holds a copy of their rows
    Column("restore_mark", Text),  # drawn anew by each restore, so that cursors from before it are refused
    Column("availability", Text, nullable=False, server_default=Availability.OPEN.value),
    Column("halted_at", Double),  # since when it has not been open
)

# Each time that the study was paused or closed, and then reopened.
pause = Table(
    "pause",
    metadata,
    serial(),
    Column("started_at", Double, nullable=False),
    Column("ended_at", Double, nullable=False),
)

# What a config says about named people, and its completion codes. Unlike a version, these can be erased.
roster = Table(
    "roster",
    metadata,
    serial(),
    Column("key", Text, nullable=False),
    Column("name", Text),
    Column("value", Json),
)

# Each definition that was applied. It holds no name and no secret, and is never edited.
config_version = Table(
    "config_version",
    metadata,
    serial(),
    Column("config", Json, nullable=False),
    Column("guidelines", Text, nullable=False),
    Column("guideline_version", Integer, nullable=False),  # rises only when the guidelines change
    Column("created_at", Double, nullable=False),
)

item = Table(
    "item",
    metadata,
    serial(),
    Column("key", Text, nullable=False, unique=True),  # the id in the lead's file
    Column("alias", Text, unique=True),  # the id that annotators see for a check, which must not give it away
    Column("kind", Text, nullable=False, server_default=ItemKind.REGULAR.value),
    Column("round", Integer, nullable=False),  # the latest round that asked about it
    flag("retired"),  # gone from the file: no longer handed out, but its answers stay
    flag("sampled"),  # in the overlap sample
    flag("boosted"),  # split, so adaptive assignment asks for more
    Column("digest", Text, nullable=False),
    Column("fields", Json, nullable=False),
    Column("source", Text, nullable=False, server_default=ItemSource.FILE.value),  # a data file retires only its own
    Column("original_id", Integer),  # the item that this twin stands for when it is asked a second time
    Index(None, "original_id", "alias"),  # so that finding the checks reads no twins
)

annotator = Table(
    "annotator",
    metadata,
    serial(),
    Column("name", Text, nullable=False, unique=True),
    Column("folded_name", Text, nullable=False, index=True),  # "Bo" and "bo" are one person at the login form
    Column("pseudonym", Text, nullable=False, unique=True),
    Column("source", Text, nullable=False),  # form, link, invitation, oidc, import or simulation
    flag("is_model"),
    flag("is_admin"),
    flag("is_adjudicator"),
    flag("deactivated"),
    Column("password_hash", Text),
    Column("subject", Text, unique=True),  # their identity at an OpenID Connect provider
    counter("failed_logins"),
    Column("locked_until", Double),
    Column("excluded_at", Double),
    Column("exclusion_reason", Text),
    Column("outcome", Text),
    Column("link_parameters", Json),  # what a crowd platform put in their link
    Column("attributes", Json),  # uploaded by the lead, for the group analysis
    counter("answered"),  # regular items submitted in this round, or in their participation if they have one
    counter("shown"),  # items ever put before them
    Column("cursor", Double, nullable=False, server_default="0"),  # they have every item with a slot before this
    Column("lease_until", Double, index=True),  # when the items that they hold return to the pool
    Column("created_at", Double, nullable=False),
    Column("seen_at", Double),
    Column("participation_id", Integer),  # their latest, whose `share` and `outcome` this row repeats
    Column("share", Integer),
    flag("lapsed"),  # items that they held returned to the pool while they were away
    Column("kept_at", Double),  # when the lead reviewed their answers and chose to keep them
    flag("has_chosen"),  # items that the lead chose for them may be waiting
    sqlite_autoincrement=True,  # an erased person's id is never given to another
)

# One person's paid sitting. It never changes once it has an outcome.
participation = Table(
    "participation",
    metadata,
    serial(),
    belongs_to("annotator"),
    Column("link_parameters", Json),
    Column("replaced_sessions", Json),  # those that it ran under before the one in its link
    Column("round", Integer, nullable=False),  # in which it began
    Column("full_share", Integer),  # their limit when it began
    Column("share", Integer),  # the items that earn the code; NULL until that is known
    Column("started_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("outcome", Text),
    Column("code", Text),  # the config key of the completion code that it earned
    flag("cut_short"),  # it finished early because the study was paused or closed
    Index(None, "annotator_id"),
)

# Session cookies, one-off links, generated admin keys and API tokens, by their hash. No annotator means the admin.
login = Table(
    "login",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("purpose", Text, nullable=False),
    belongs_to("annotator", nullable=True),
    Column("expires_at", Double, nullable=False, index=True),
    Column("name", Text),  # of an API token
    Column("created_at", Double),  # of an API token
)

# A row for each item that has room for another annotator, with its place in the queue.
slot = Table(
    "slot",
    metadata,
    belongs_to("item", primary_key=True),
    Column("position", Double, nullable=False, index=True),
)

_IS_REPEAT = text("first_revision IS NOT NULL")
assignment = Table(
    "assignment",
    metadata,
    serial(),
    belongs_to("item"),
    belongs_to("annotator"),
    Column("round", Integer, nullable=False),
    Column("state", Text, nullable=False),
    counter("revision"),  # of the submission that counts; 0 if there is none, or the answer was withdrawn
    Column("sequence", Integer),  # its place in what the annotator can go back to; NULL until it is shown
    Column("shown_at", Double),
    flag("extra"),  # asked for because the item was split
    Column("targeted", Boolean),  # as an imported export states it; otherwise `current.is_targeted` works it out
    flag("over_quota"),  # submitted after its place had gone to someone else
    flag("outdated"),  # the item was edited after it was last put before them
    Column("passed", Boolean),  # a check's score, from its first submission
    Column("draft", Json),
    Column("draft_version_id", Integer),  # of the definition that the draft was made under
    Column("skip_reason", Text),
    Column("guideline_gap", Text),  # the comment, perhaps empty, of "the guidelines don't cover this"
    counter("stamp"),  # rises each time that the annotator submits, skips or withdraws it
    Column("request_id", Text),  # of the request that last raised the stamp
    Column("draft_guideline_gap", Text),
    Column("participation_id", Integer),
    flag("set_aside"),  # skipped by a paid worker, who still holds it
    Column("first_revision", Integer),  # of a repeat: the revision of the first answer that stood when it was shown
    Column("chosen", Integer),  # its rank among the items that the lead chose for them
    Column("swapped", Boolean),  # they see a pair's second response on the left; NULL if its sides were not shuffled
    UniqueConstraint("item_id", "annotator_id", "round"),
    Index(None, "item_id", "round", "state", "annotator_id"),  # so that counting an item's answers reads no rows
    Index(None, "annotator_id", "state"),
    Index(None, "annotator_id", "sequence"),
    Index(None, "annotator_id", "first_revision", sqlite_where=_IS_REPEAT, postgresql_where=_IS_REPEAT),
)

# Append-only: an edit is a new revision.
_HAS_SUGGESTIONS = text("suggestions IS NOT NULL")

submission = Table(
    "submission",
    metadata,
    serial(),
    belongs_to("assignment"),
    Column("revision", Integer, nullable=False),
    Column("source", Text, nullable=False),  # annotator, import or rename
    Column("request_id", Text),
    Column("config_version_id", Integer, ForeignKey("config_version.id"), nullable=False),
    Column("guideline_version", Integer),  # unknown for answers from another tool
    Column("suggestions", Json),  # what a model had suggested on the page
    Column("seconds", Double),  # spent on the item up to this revision
    Column("created_at", Double, nullable=False),
    UniqueConstraint("assignment_id", "revision"),
    Index(None, "assignment_id", sqlite_where=_HAS_SUGGESTIONS, postgresql_where=_HAS_SUGGESTIONS),
)

answer = Table(
    "answer",
    metadata,
    belongs_to("submission", primary_key=True),
    Column("scheme", Text, primary_key=True),
    Column("value", Json, nullable=False),
    sqlite_with_rowid=False,
)

# The feed of changes. Append-only, and its ids are in the order of their commits.
change = Table(
    "change",
    metadata,
    serial(),
    Column("item_id", Integer, nullable=False),
    Column("mark", Integer),  # random, so that two copies of a database that went separate ways can be told apart
)

# A consent, instruction or survey page that someone has passed, or training that they have finished.
page_visit = Table(
    "page_visit",
    metadata,
    belongs_to("annotator", primary_key=True),
    Column("page", Text, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("config_version_id", Integer),  # whose wording they saw; unknown for a page from another tool
)

# Apart from the labels, so that they can be withheld.
page_answer = Table(
    "page_answer",
    metadata,
    belongs_to("annotator", primary_key=True),
    Column("page", Text, primary_key=True),
    Column("scheme", Text, primary_key=True),
    Column("value", Json, nullable=False),
    Column("given_value", Json),  # what they sent, if a label has been renamed since
)

training_attempt = Table(
    "training_attempt",
    metadata,
    serial(),
    belongs_to("annotator"),
    Column("question", Text, nullable=False),
    Column("request_id", Text),
    Column("answers", Json, nullable=False),
    Column("passed", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    Index(None, "annotator_id"),
)

job = Table(
    "job",
    metadata,
    serial(),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False, index=True),
    counter("attempts"),  # only the worker on the latest attempt may write
    Column("lease_until", Double),
    Column("error", Text),
    Column("created_at", Double, nullable=False),
    Column("started_at", Double),
    Column("finished_at", Double),
    Column("payload", Json, nullable=False, server_default="{}"),
    Column("step", Text),
    Column("progress", Double),  # from 0 to 1
    Column("remarks", Json),  # the sentences in which an erasure says how it went
)

audit_event = Table(
    "audit_event",
    metadata,
    serial(),
    Column("actor", Text, nullable=False),
    Column("action", Text, nullable=False),
    belongs_to("annotator", nullable=True),  # whom it was about, so that erasing them erases it
    Column("details", Json, nullable=False),
    Column("created_at", Double, nullable=False),
)
