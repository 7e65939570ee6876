"""Sends several statements to PostgreSQL in one round trip.

Waking the server and waiting for it costs more than most of an answer's statements do. The driver's own pipeline mode
saves the waiting, but costs more CPU than it saves, so this uses the libpq layer beneath it.
"""

from collections.abc import Generator, Sequence
from itertools import count
from typing import Any

from psycopg import Connection, Error, OperationalError, abc, errors, generators
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

MAX_WAITING = 500


class Request:
    """A statement in a pipeline. Once it has run, it can be read as a cursor is."""

    def __init__(self, sql: str, arguments: Sequence[Any], transformer: abc.Transformer) -> None:
        self.sql, self._transformer = sql, transformer
        self.arguments = transformer.dump_sequence(arguments, [PyFormat.TEXT] * len(arguments))
        self.is_sent = False
        self.result: PGresult

    @property
    def description(self) -> list[tuple[str, int]]:
        return [((self.result.fname(at) or b"").decode(), self.result.ftype(at)) for at in range(self.result.nfields)]

    def fetchall(self) -> list[tuple[Any, ...]]:
        self._transformer.set_pgresult(self.result)
        return self._transformer.load_rows(0, self.result.ntuples, tuple)


class Pipeline:
    """A statement waits here until its rows or a later one's are needed. The server runs them up to the first error.

    Each takes its own snapshot, just as if it had been sent alone. Parameters are written `$1`.
    """

    def __init__(self, driver: Connection[Any]) -> None:
        self._driver, self._transformer = driver, Transformer(driver)
        self._waiting: list[Request] = []
        self._prepared: dict[str, bytes] = {}
        self._names = (b"pipelined_%d" % number for number in count())

    @property
    def may_prepare(self) -> bool:
        """False behind a pooler."""
        return self._driver.prepare_threshold is not None

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= MAX_WAITING

    def add(self, sql: str, arguments: Sequence[Any] = ()) -> Request:
        self._waiting.append(Request(sql, arguments, self._transformer))
        return self._waiting[-1]

    def send(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        try:
            with self._driver.lock:
                error = self._driver.wait(self._exchange(waiting))
        except BaseException:
            self._driver.close()  # nobody knows which replies are still to come
            raise
        if isinstance(error, errors.InvalidSqlStatementName):
            self._driver.close()
            raise OperationalError("the connection has lost its prepared statements") from error
        if error:
            raise error

    def roll_back(self) -> bool:
        """False if the connection is of no more use. The driver's own rollback would drop every prepared statement."""
        self._waiting.clear()
        if self._driver.pgconn.transaction_status != TransactionStatus.IDLE:
            self.add("ROLLBACK")
            try:
                self.send()
            except Error:
                return False
        return True

    def _exchange(self, requests: Sequence[Request]) -> Generator[Any, Any, Exception | None]:
        """Gives the server's error, if there is one."""
        server, prepared, may_prepare = self._driver.pgconn, self._prepared, self.may_prepare
        new: dict[str, bytes] = {}
        expected: list[Request | str] = []  # what each reply is to: a request, or the preparing of a statement
        server.enter_pipeline_mode()
        for request in requests:
            sql, request.is_sent = request.sql, True
            if not may_prepare:
                server.send_query_params(sql.encode(), request.arguments)
            else:
                if sql not in prepared and sql not in new:
                    new[sql] = next(self._names)
                    server.send_prepare(new[sql], sql.encode())
                    expected.append(sql)
                server.send_query_prepared(prepared.get(sql) or new[sql], request.arguments)
            expected.append(request)
        server.pipeline_sync()
        yield from generators.send(server)

        error = None
        for subject in expected:
            replies = yield from generators.fetch_many(server)
            if not replies:
                raise error or OperationalError("the connection is lost")
            if replies[0].status == ExecStatus.FATAL_ERROR:
                error = error or _error(replies[0])
            if error:
                if self._driver.closed:
                    raise error
            elif isinstance(subject, Request):
                subject.result = replies[0]
            else:
                prepared[subject] = new[subject]
        yield from generators.fetch_many(server)  # the end of the pipeline
        server.exit_pipeline_mode()
        return error


def _error(result: PGresult) -> Exception:
    """One without a code is not the server's, but says that the connection is lost."""
    if result.error_field(DiagnosticField.SQLSTATE):
        return errors.error_from_result(result)
    return OperationalError(result.error_message.decode(errors="replace") or "the connection is lost")
