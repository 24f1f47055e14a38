-- What /settings has set. With no row, anyone may open a game anywhere.
CREATE TABLE server_settings (
    guild_id INTEGER PRIMARY KEY,
    body TEXT NOT NULL
);

-- The rosters and the server's map that a game began with, as packed JSON, for a rematch.
CREATE TABLE setups (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- Who won, copied from a finished game's snapshot when a record first needs it.
CREATE TABLE results (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,  -- the game's; after an undo or a restore the row no longer counts
    title TEXT NOT NULL,  -- the scenario's
    winner INTEGER  -- a side; NULL for a draw
);
