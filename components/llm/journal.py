"""The run's record of LLM replies and of money spent, in SQLite. It has one writer."""

import asyncio
import json
import secrets
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from components.llm.calls import MALFORMED, Reply
from components.runs.summaries import CallTotal
from components.storage.bucket import Bucket

JOURNAL_FILE = "journal.sqlite"
# Exclusive locking lets the write-ahead log work without shared memory, so also on NFS.
SETUP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, text TEXT, fault TEXT, model TEXT);
CREATE TABLE IF NOT EXISTS charges (
    id INTEGER PRIMARY KEY, role TEXT, cost REAL, outcome TEXT, time TEXT DEFAULT CURRENT_TIMESTAMP
);
"""
SECONDS_FOR_OLD_WRITER = 60

# Triggers, so that a change and the note to send it are one transaction.
MIRROR_SETUP = """
CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, change TEXT);
CREATE TABLE IF NOT EXISTS merged (name TEXT PRIMARY KEY);
"""
CHARGE = "json_array('charge', new.id, new.role, new.cost, new.outcome, new.time)"
NOTED = {
    "INSERT ON replies": "json_array('reply', new.key, new.text, new.fault, new.model)",
    "INSERT ON charges": CHARGE,
    "UPDATE ON charges": CHARGE,
}
MERGE = {
    "reply": f"INSERT OR IGNORE INTO replies SELECT ?, ?, ?, ? WHERE ?3 IS NOT '{MALFORMED}'",
    "charge": """INSERT INTO charges VALUES (?, ?, ?, ?, ?) ON CONFLICT (id)
        DO UPDATE SET cost = excluded.cost, outcome = excluded.outcome WHERE outcome = 'lost'""",
}


class Journal:
    def __init__(self, path: Path) -> None:
        # Left to SQLite, its mode would be 644 at most, whatever the umask.
        path.touch()
        self.database = sqlite3.connect(path, SECONDS_FOR_OLD_WRITER, check_same_thread=False)
        self.database.executescript(SETUP)
        with self.database:
            # A journal of 0.5.0 can hold a proxy's error page as if it were the LLM's reply.
            self.database.execute("DELETE FROM replies WHERE fault = ?", [MALFORMED])
        self.count_spending()

    def count_spending(self) -> None:
        self.spent: float = self.database.execute("SELECT total(cost) FROM charges").fetchone()[0]

    def reply(self, key: str) -> Reply | None:
        query = "SELECT text, fault, model FROM replies WHERE key = ?"
        found = self.database.execute(query, [key]).fetchone()
        return Reply(*found) if found else None

    def reserve(self, role: str, cost: float) -> int:
        """Charged before the call, so that one lost in a crash still counts towards the cap."""
        # At random, so that journals from several machines can be merged.
        charge = secrets.randbits(62)
        with self.database:
            query = "INSERT INTO charges (id, role, cost, outcome) VALUES (?, ?, ?, 'lost')"
            self.database.execute(query, [charge, role, cost])
        self.spent += cost
        return charge

    def settle(self, charge: int, cost: float, reply: Reply, kept: Mapping[str, Reply]) -> None:
        """`kept` is what to keep for good, by key: the reply, its parts, or nothing."""
        query = "SELECT cost FROM charges WHERE id = ?"
        (reserved,) = self.database.execute(query, [charge]).fetchone()
        with self.database:
            query = "UPDATE charges SET cost = ?, outcome = ? WHERE id = ?"
            self.database.execute(query, [cost, reply.fault or "answered", charge])
            self.database.executemany(
                "INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?)",
                ([key, part.text, part.fault, part.model] for key, part in kept.items()),
            )
        self.spent += cost - reserved

    def totals(self) -> list[CallTotal]:
        """Over every rerun."""
        query = "SELECT role, outcome, count(*), total(cost) FROM charges GROUP BY 1, 2"
        return [
            {"role": role, "outcome": outcome, "calls": calls, "cost": cost}
            for role, outcome, calls, cost in self.database.execute(query)
        ]

    def close(self) -> None:
        self.database.close()


class JournalMirror:
    """A journal's copy on object storage: small files of changes, which merge in any order."""

    def __init__(self, journal: Journal, run: str) -> None:
        self.database = journal.database
        self.store = Bucket(run) / "journal"
        self.database.executescript(MIRROR_SETUP)
        self._merge()
        journal.count_spending()
        for number, (event, change) in enumerate(NOTED.items()):
            self.database.execute(
                f"CREATE TEMP TRIGGER noted_{number} AFTER {event} "
                f"BEGIN INSERT INTO outbox (change) VALUES ({change}); END"
            )

    async def send(self) -> None:
        """What fails to go stays in the outbox, also for a later command on this machine."""
        if unsent := self.database.execute("SELECT id, change FROM outbox ORDER BY id").fetchall():
            name, lines = f"{uuid4().hex}.jsonl", "".join(f"{change}\n" for _, change in unsent)
            await asyncio.to_thread(self.store.write, name, lines.encode())
            with self.database:
                self.database.execute("DELETE FROM outbox WHERE id <= ?", [unsent[-1][0]])
                self.database.execute("INSERT INTO merged VALUES (?)", [name])

    def _merge(self) -> None:
        merged = {name for (name,) in self.database.execute("SELECT name FROM merged")}
        for name in self.store.listing().keys() - merged:
            with self.database:
                for kind, *values in map(json.loads, (self.store.read(name) or b"").splitlines()):
                    self.database.execute(MERGE[kind], values)
                self.database.execute("INSERT INTO merged VALUES (?)", [name])
