<resources>
    <string name="start_title">Music for right now</string>
    <plurals name="start_note">
        <item quantity="one">Picked from your %,d track</item>
        <item quantity="other">Picked from your %,d tracks</item>
    </plurals>
    <string name="start_ratings">Rate a few tracks first</string>

    <string name="play">Play</string>
    <string name="pause">Pause</string>
    <string name="skip">Skip</string>
    <string name="replay">Replay</string>
    <string name="rate">Rate</string>
    <string name="ban">Never pick this</string>
    <string name="unban">Pick this again</string>
    <string name="banned">Never picked</string>
    <string name="undo">Undo</string>
    <string name="position">Position</string>
    <string name="cannot_play">“%s” cannot be played.</string>
    <string name="verdict_ban">Banned “%s”</string>
    <string name="verdict_finish">Finished “%s”</string>
    <string name="verdict_replay">Replayed “%s”</string>
    <string name="verdict_skip">Skipped “%s”</string>
    <string name="verdict_left">Left “%s”</string>
    <string name="verdict_not_now">Put off “%s”</string>
    <plurals name="verdict_rating">
        <item quantity="one">%1$d star for “%2$s”</item>
        <item quantity="other">%1$d stars for “%2$s”</item>
    </plurals>

    <string name="mood_question">How do you feel?</string>
    <string name="mood_note">Tap the map, and choose where to go.</string>
    <string name="mood_pad">Mood map</string>
    <string name="goal_calm">Calm me</string>
    <string name="goal_keep">Keep it</string>
    <string name="goal_lift">Lift me</string>
    <string name="goal_stride">Match my step</string>

    <string name="pulse">Pulse</string>
    <string name="pulse_simulated">Simulated pulse</string>
    <string name="bpm">%d bpm</string>
    <string name="pulse_chart">Pulse over the last half hour. Lowest: %1$d. Highest: %2$d.</string>
    <string name="pulse_silent">Nothing from the band in the last half hour</string>
    <string name="pulse_no_band">Add a band</string>
    <string name="pulse_no_band_note">Without one, picks go by the time of day and your mood.</string>
    <string name="half_hour_ago">30 min ago</string>
    <string name="now">Now</string>

    <string name="next_by">Up next · %s</string>
    <string name="queue">Queue</string>
    <string name="queue_own">Queued by you</string>
    <string name="queue_picks">Picked by Tactus</string>
    <string name="queue_note">Picks change as Tactus learns. Move one up to keep it.</string>
    <string name="queued">Added to the queue.</string>
    <string name="move_up">Move %s up</string>
    <string name="remove">Remove %s</string>
    <string name="play_next">Play next</string>
    <string name="play_similar">Play, then more like it</string>
    <string name="enqueue">Add to queue</string>
    <string name="play_album">Play album</string>
    <string name="more_for">More for %s</string>

    <string name="tracks">Tracks</string>
    <string name="albums">Albums</string>
    <string name="folders">Folders</string>
    <string name="folders_note">Tactus neither shows nor picks music in a folder that is switched off. Folders that seem to hold voice messages or recordings start off.</string>
    <string name="search">Title, artist or album</string>
    <string name="clear">Clear</string>
    <string name="nothing_found">Nothing matches.</string>
    <string name="unknown_artist">Unknown artist</string>
    <string name="unknown_album">Unknown album</string>
    <string name="various_artists">Various artists</string>
    <plurals name="track_count">
        <item quantity="one">%,d track</item>
        <item quantity="other">%,d tracks</item>
    </plurals>

    <string name="finding_music">Looking for your music</string>
    <string name="music_hidden">Tactus cannot see your music</string>
    <string name="no_music">No music yet</string>
    <string name="no_music_note">Copy audio files to this phone’s Music folder, and they will appear here.</string>
    <string name="all_excluded">Every folder is switched off in the library.</string>
    <string name="analysing">Analysing your music</string>
    <string name="analysis_waiting">Analysis waits for the charger</string>
    <string name="analyse_now">Start now</string>
</resources>
