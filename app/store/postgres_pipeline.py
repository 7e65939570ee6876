"""Sends several statements to PostgreSQL in one round trip.

Waking the server and waiting for it costs more than most of an answer's statements do. The driver's own pipeline mode
saves the waiting, but costs more CPU than it saves, so this uses the libpq layer beneath it.
"""

from collections.abc import Generator, Sequence
from itertools import count
from typing import Any

from psycopg import Connection, Error, OperationalError, errors, generators
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

MAX_WAITING = 500


class Pipeline:
    """A statement waits here until a later one's rows are needed. The server runs them in order, up to the first error.

    Each takes its own snapshot, just as if it had been sent alone. Parameters are written `$1`.
    """

    def __init__(self, driver: Connection[Any]) -> None:
        self._driver, self._transformer = driver, Transformer(driver)
        self._waiting: list[tuple[str, Sequence[Any]]] = []
        self._prepared: dict[str, bytes] = {}
        self._names = (b"pipelined_%d" % number for number in count())
        self._result: PGresult

    @property
    def may_prepare(self) -> bool:
        """False behind a pooler."""
        return self._driver.prepare_threshold is not None

    def add(self, sql: str, arguments: Sequence[Any] = ()) -> None:
        if len(self._waiting) >= MAX_WAITING:
            self.send()
        self._waiting.append((sql, self._transformer.dump_sequence(arguments, [PyFormat.TEXT] * len(arguments))))

    def send(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        try:
            with self._driver.lock:
                result = self._driver.wait(self._exchange(waiting))
        except BaseException:
            self._driver.close()  # nobody knows which replies are still to come
            raise
        if result.status != ExecStatus.FATAL_ERROR:
            self._result = result
        elif isinstance(error := _error(result), errors.InvalidSqlStatementName):
            self._driver.close()
            raise OperationalError("the connection has lost its prepared statements") from error
        else:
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

    @property
    def description(self) -> list[tuple[str, int]]:
        """The name and type of each column of the last statement sent, as a cursor has them."""
        result = self._result
        return [((result.fname(at) or b"").decode(), result.ftype(at)) for at in range(result.nfields)]

    def fetchall(self) -> list[tuple[Any, ...]]:
        self._transformer.set_pgresult(self._result)
        return self._transformer.load_rows(0, self._result.ntuples, tuple)

    def _exchange(self, statements: Sequence[tuple[str, Sequence[Any]]]) -> Generator[Any, Any, PGresult]:
        """Gives the first error, or else the last statement's result."""
        server, prepared = self._driver.pgconn, self._prepared
        new: dict[str, bytes] = {}
        expected: list[str | None] = []  # for each reply, the statement that it says is prepared, if it does
        server.enter_pipeline_mode()
        for sql, arguments in statements:
            if not self.may_prepare:
                server.send_query_params(sql.encode(), arguments)
            else:
                if sql not in prepared and sql not in new:
                    new[sql] = next(self._names)
                    server.send_prepare(new[sql], sql.encode())
                    expected.append(sql)
                server.send_query_prepared(prepared.get(sql) or new[sql], arguments)
            expected.append(None)
        server.pipeline_sync()
        yield from generators.send(server)

        for preparing in expected:
            reply = (yield from generators.fetch_many(server))[0]
            if self._driver.closed:
                raise _error(reply)
            if reply.status != ExecStatus.PIPELINE_ABORTED:
                outcome = reply
            if preparing and reply.status == ExecStatus.COMMAND_OK:
                prepared[preparing] = new[preparing]
        yield from generators.fetch_many(server)  # the end of the pipeline
        server.exit_pipeline_mode()
        return outcome


def _error(result: PGresult) -> Exception:
    """One without a code is not the server's, but says that the connection is lost."""
    if result.error_field(DiagnosticField.SQLSTATE):
        return errors.error_from_result(result)
    return OperationalError(result.error_message.decode(errors="replace") or "the connection is lost")
