-- The orders on offer in the snapshot, a line each. NULL if they must be worked out again.
ALTER TABLE games ADD COLUMN offered TEXT;
