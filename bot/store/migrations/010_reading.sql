-- A person's choice of the long form, and the hints that they have had: keys of data/hints.toml, with spaces
-- between. There is a row for each server, so that it leaves with that server's data, but all rows count.
CREATE TABLE reading_settings (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    long_form INTEGER NOT NULL DEFAULT 0,
    taught TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
