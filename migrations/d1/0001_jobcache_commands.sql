-- The queue of public ads that CareerVector hands to JobCache.
-- Times are epoch milliseconds by D1's clock, so the clocks of producers and drainers need not agree.

-- JobCache compares sequences only within one queue. A random name tells this database from any other,
-- and says nothing about whose it is.
CREATE TABLE IF NOT EXISTS jobcache_queue (
  only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
  name TEXT NOT NULL
);

INSERT OR IGNORE INTO jobcache_queue (only_row, name) VALUES (1, 'd1_' || lower(hex(randomblob(8))));

CREATE TABLE IF NOT EXISTS jobcache_commands (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT,
  -- A hash of the capture, its time included.
  command_id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL DEFAULT 'submit_observation',
  state TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'parked', 'finished')),
  created_at INTEGER NOT NULL DEFAULT (CAST(unixepoch('subsec') * 1000 AS INTEGER)),
  -- When a pending command may be claimed, or a finished one pruned.
  due_at INTEGER NOT NULL DEFAULT (CAST(unixepoch('subsec') * 1000 AS INTEGER)),
  -- Counts the claims, and so also tells the current claim from an expired one.
  attempts INTEGER NOT NULL DEFAULT 0,
  -- How the last attempt ended: applied, superseded, taken_down, or the code of a fault.
  outcome TEXT,
  message TEXT,
  -- The envelope as JSON, until the command is finished. It comes last so that no other column lies behind it.
  observation TEXT
);

-- D1 bills the rows that it scans: claims, counts and pruning each read their own range of this index.
CREATE INDEX IF NOT EXISTS jobcache_commands_due ON jobcache_commands (state, due_at);
