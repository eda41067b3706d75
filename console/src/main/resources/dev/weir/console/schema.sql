-- The console's index. It holds ids, digests and positions, and no screened content.
-- "part" and "pos" are a row's place in its topic: the row goes when Kafka drops that record.
-- Times are in milliseconds since the epoch, and '' is "no scope".
-- "sources" is what Filter searches, and "made" ties a grant to its review: see GrantRows.

CREATE TABLE progress (
  topic TEXT, part INTEGER, topic_id TEXT NOT NULL, next INTEGER NOT NULL,
  PRIMARY KEY (topic, part)
);

-- From the audit topic: each verdict and decision, and where its content lies.
-- "in_part" and "in_pos" are its request's place in the inbound topic.
CREATE TABLE entries (
  part INTEGER, pos INTEGER, at INTEGER, key TEXT, kind TEXT, id TEXT, scope TEXT,
  decision TEXT, reason TEXT, source TEXT, score REAL, screener TEXT, elapsed_ms INTEGER,
  items TEXT, sources TEXT, outage TEXT, in_part INTEGER, in_pos INTEGER, action TEXT,
  granted TEXT, grant_key TEXT,
  UNIQUE (part, pos)
);
CREATE INDEX entries_by_id ON entries (id, key, at);
CREATE INDEX entries_by_key ON entries (key);
CREATE INDEX entries_by_time ON entries (at, scope);
CREATE INDEX entries_by_request ON entries (in_part, in_pos);

-- Entries by the minute, so that the overview's cost does not grow with traffic.
CREATE TABLE tallies (
  minute INTEGER, scope TEXT, kind TEXT, decision TEXT, reason TEXT, count INTEGER,
  PRIMARY KEY (minute, scope, kind, decision, reason)
) WITHOUT ROWID;
CREATE TRIGGER tally AFTER INSERT ON entries BEGIN
  INSERT INTO tallies
  VALUES (new.at / 60000, new.scope, new.kind, new.decision, ifnull(new.reason, ''), 1)
  ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER untally AFTER DELETE ON entries BEGIN
  UPDATE tallies SET count = count - 1
  WHERE (minute, scope, kind, decision, reason)
      = (old.at / 60000, old.scope, old.kind, old.decision, ifnull(old.reason, ''));
  DELETE FROM tallies WHERE minute = old.at / 60000 AND count = 0;
END;

CREATE TABLE readings (
  part INTEGER, pos INTEGER, at INTEGER, id TEXT, scope TEXT, reader TEXT,
  UNIQUE (part, pos)
);
CREATE INDEX readings_by_id ON readings (id, at);

-- What was flagged, or got no valid answer, when it was screened again after an outage.
CREATE TABLE rescreenings (
  part INTEGER, pos INTEGER, at INTEGER, key TEXT, reason TEXT, screener TEXT, version TEXT,
  UNIQUE (part, pos)
);
CREATE INDEX rescreenings_by_key ON rescreenings (key);

-- What a route did with a record that was approved.
CREATE TABLE releases (
  part INTEGER, pos INTEGER, at INTEGER, key TEXT, stays_held TEXT,
  UNIQUE (part, pos)
);
CREATE INDEX releases_by_key ON releases (key);

CREATE TABLE revocations (
  part INTEGER, pos INTEGER, at INTEGER, key TEXT, scope TEXT, sources TEXT, made TEXT,
  since INTEGER, reviewer TEXT, record BLOB,
  UNIQUE (part, pos)
);
CREATE INDEX revocations_by_review ON revocations (made);

-- From the verdicts and decisions topics, which may outlast the content in the audit topic.
CREATE TABLE holds (
  part INTEGER, pos INTEGER, at INTEGER, key TEXT PRIMARY KEY, kind TEXT, id TEXT, scope TEXT,
  decision TEXT, reason TEXT, source TEXT, score REAL, items TEXT, sha256 TEXT, ticket TEXT,
  sources TEXT, action TEXT, routed INTEGER, cut INTEGER, reviewed INTEGER
);
CREATE INDEX holds_by_place ON holds (kind, part, pos);
CREATE INDEX holds_by_id ON holds (id);
CREATE INDEX holds_waiting ON holds (reviewed, at, key, scope);

-- Only the first review of each key.
CREATE TABLE reviews (
  part INTEGER, pos INTEGER, at INTEGER, key TEXT PRIMARY KEY, id TEXT, scope TEXT, record BLOB,
  made TEXT
);
CREATE INDEX reviews_by_place ON reviews (part, pos);
CREATE INDEX reviews_by_id ON reviews (id);
CREATE INDEX reviews_by_maker ON reviews (made);
CREATE TRIGGER settle AFTER INSERT ON reviews BEGIN
  UPDATE holds SET reviewed = 1 WHERE key = new.key;
END;
CREATE TRIGGER unsettle AFTER DELETE ON reviews BEGIN
  UPDATE holds SET reviewed = iif(cut, 2, 0) WHERE key = old.key;
END;

-- "replaced" is the record that was under that key before.
CREATE TABLE grants (
  key TEXT PRIMARY KEY, at INTEGER, scope TEXT, sources TEXT, made TEXT, since INTEGER,
  record BLOB, replaced BLOB
);

CREATE TABLE labels (
  key TEXT PRIMARY KEY, at INTEGER, id TEXT, scope TEXT, label TEXT, record BLOB
);
CREATE INDEX labels_by_id ON labels (id);

-- Every record, replays included. "pair" stands for both names and versions, and "counted" is a
-- PackedRow, of format 1.
CREATE TABLE comparisons (
  part INTEGER, pos INTEGER, at INTEGER, pair TEXT, key TEXT, id TEXT, scope TEXT, counted BLOB,
  record BLOB,
  UNIQUE (part, pos)
);
CREATE INDEX comparisons_by_id ON comparisons (id, at);
-- It holds all that counting reads, in the order in which that is read.
CREATE INDEX comparisons_in_order ON comparisons (pair, key, part, pos, scope, counted);

CREATE TABLE pairs (
  pair TEXT, scope TEXT, count INTEGER, latest INTEGER,
  PRIMARY KEY (pair, scope)
) WITHOUT ROWID;
CREATE TRIGGER pair AFTER INSERT ON comparisons BEGIN
  INSERT INTO pairs VALUES (new.pair, new.scope, 1, new.at)
  ON CONFLICT DO UPDATE SET count = count + 1, latest = max(latest, new.at);
END;
CREATE TRIGGER unpair AFTER DELETE ON comparisons BEGIN
  UPDATE pairs SET count = count - 1 WHERE (pair, scope) = (old.pair, old.scope);
  DELETE FROM pairs WHERE (pair, scope) = (old.pair, old.scope) AND count = 0;
END;
