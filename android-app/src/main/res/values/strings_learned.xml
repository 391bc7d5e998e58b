<resources>
    <string name="learned_title">What it has learned</string>
    <string name="taste_title">What suits you, and when</string>
    <string name="taste_note">Tiles are what you heard; dots are guesses.</string>
    <string name="taste_row">%1$s. Liked most: %2$s. Least: %3$s.</string>
    <string name="taste_row_guessed">%1$s. Nothing heard yet. Best guess: %2$s. Worst: %3$s.</string>
    <string name="liked_less">Liked less</string>
    <string name="liked_more">Liked more</string>

    <string name="skips_title">Skips</string>
    <string name="skips_note">Each day’s plays, with the skipped ones in colour.</string>
    <string name="skips_none">Once you have listened for a while, this shows whether you skip less.</string>
    <string name="skips_day">%1$s. Skips: %2$d. Plays: %3$d.</string>
    <string name="today">Today</string>
    <string name="last_seven_days">Skipped in the last seven days</string>
    <string name="week_before">In the week before</string>

    <string name="learning">Learn from my listening</string>
    <string name="learning_note">Turn off when others listen.</string>
    <string name="rating_round_note">A minute that helps the picks along.</string>

    <string name="adventure">How far picks stray</string>
    <string name="familiar">Familiar</string>
    <string name="adventurous">Adventurous</string>

    <string name="import_history">Bring your listening history</string>
    <string name="import_note">An export from Spotify, Last.fm, ListenBrainz, Rockbox or iTunes. It stays on this phone.</string>
    <string name="import_done">Your history is in</string>
    <string name="import_known">Nothing in it was new</string>
    <string name="import_counts">Listens: %1$,d. Matched to your music: %2$,d.</string>
    <string name="import_unmatched">Of songs that are not on this phone: %,d. They teach about their artists, and pass to the songs if you add them.</string>
    <string name="import_left_out">Records left out, such as repeats, podcasts and private sessions: %,d.</string>
    <string name="import_hindsight">Tried on your own recent listening, the track that Tactus would have put first was skipped %1$.2f times as often as the average one. A plain count of your finishes gets %2$.2f. Lower is better.</string>
    <string name="import_no_hindsight">It has too few skips to tell how Tactus would have done.</string>
    <string name="undo_import">Delete the history from %s</string>
    <string name="undo_import_question">Delete this history?</string>
    <string name="undo_import_note">Tactus will unlearn all that it brought. You can import its file again.</string>
    <string name="import_undone">That history is gone.</string>
    <string-array name="history_sources">
        <item>Spotify</item>
        <item>Spotify account data</item>
        <item>Last.fm</item>
        <item>ListenBrainz</item>
        <item>Rockbox</item>
        <item>iTunes</item>
        <item>A table</item>
    </string-array>

    <string name="stored_title">What is stored</string>
    <string name="stored_note">%s, on this phone only, and in no cloud backup.</string>
    <string name="stored_tracks">Tracks</string>
    <string name="stored_listens">Listens and ratings</string>
    <string name="stored_moods">Moods</string>
    <string name="stored_minutes">Minutes of pulse and steps</string>
    <string name="stored_samples">Minutes with every second</string>
    <string name="kept">Until you erase them</string>
    <string name="kept_with_context">Each with its half hour of readings, until you erase them</string>
    <string name="kept_briefly">For two to three days</string>

    <string name="back_up">Back up to a file</string>
    <string name="back_up_note">The library, your listens and what was learned. Never readings or keys.</string>
    <string name="backup_name">tactus-backup-%s.jsonl</string>
    <string name="backed_up">The backup is saved.</string>
    <string name="restore">Restore from a file</string>
    <string name="restore_note">Adds to what is here.</string>
    <string name="restored">Restored. Listens added: %,d.</string>
    <string name="erase_everything">Erase everything</string>
    <string name="erase_question">Erase everything?</string>
    <string name="erase_note">Your listens, moods and readings, what was learned, the band’s key and any study will be gone for good. Your music files are not touched.</string>
    <string name="erase">Erase</string>
    <string name="erased">Everything is erased.</string>
</resources>
