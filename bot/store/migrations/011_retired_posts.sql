-- A post that needs no more edits is kept for a while, so that an undo can strike out what it told.
ALTER TABLE posts ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;
