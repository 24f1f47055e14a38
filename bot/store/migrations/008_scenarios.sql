CREATE TABLE scenarios (
    guild_id INTEGER NOT NULL,
    title TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (guild_id, title)
);
