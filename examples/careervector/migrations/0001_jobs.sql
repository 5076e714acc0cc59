-- Everything here is private to its workspace.
CREATE TABLE jobs (
  workspace_id TEXT NOT NULL,
  job_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  status_id TEXT NOT NULL,
  notes TEXT NOT NULL,
  -- The user's edits: the workspace job's level of the payload tree.
  payload TEXT NOT NULL,
  -- The page as it was captured. It stands in for the shared ad while there is none.
  capture TEXT NOT NULL,
  -- NULL if the capture was not shared.
  ad_id TEXT,
  PRIMARY KEY (workspace_id, job_id)
);
