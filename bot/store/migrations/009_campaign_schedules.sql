-- When a campaign next has something to do by itself, in Unix seconds. NULL if it has nothing.
ALTER TABLE campaigns ADD COLUMN due INTEGER;
CREATE INDEX campaigns_by_due ON campaigns (due) WHERE due NOT NULL;

-- The message that holds a campaign's pinned picture.
CREATE TABLE campaign_pins (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    shown TEXT NOT NULL -- a digest of what it shows
);
