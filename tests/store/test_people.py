from bot.store import people


async def test_a_hint_shown_again_for_a_newcomer_is_stored_once(club):
    async with club.bot.db.transaction() as tx:
        for key in ("whole-board", "board", "whole-board", "board"):
            await people.note_taught(tx, 1, [7], key)
    assert await club.bot.db.rows("SELECT taught FROM reading_settings") == [("whole-board board",)]
