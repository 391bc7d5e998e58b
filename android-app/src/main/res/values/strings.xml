<resources>
    <string name="app_name" translatable="false">Tactus</string>

    <string name="tab_playing">Playing</string>
    <string name="tab_library">Library</string>
    <string name="tab_band">Band</string>
    <string name="tab_learned">Learned</string>
    <string name="tab_study">Study</string>

    <string name="back">Back</string>
    <string name="cancel">Cancel</string>
    <string name="not_now">Not now</string>
    <string name="number">%,d</string>
    <string name="pair_of">%1$s · %2$s</string>
    <string name="count_of">%1$,d of %2$,d</string>
    <string name="step_of">Step %1$d of %2$d</string>
    <string name="failed">That did not work: %s</string>
    <string name="permission_refused">Android did not allow it. You can change that in the app’s settings.</string>
    <string name="open_settings">Open settings</string>
    <string name="store_unopened">Tactus cannot open its data</string>
    <string name="store_repaired">Tactus’s data was damaged, and has been repaired. Nothing was lost.</string>
    <string name="store_lost_listens">Tactus’s data was damaged. Listens saved: %1$,d. Lost: %2$,d. The old file was kept.</string>
    <string name="store_damaged">Tactus’s data was damaged, and some of it may be lost. Listens saved: %,d. The old file was kept.</string>

    <!-- Russell's pleasure, excitement, arousal, distress, displeasure, depression, sleepiness and relaxation. -->
    <string-array name="emotions_of_tracks">
        <item>Cheerful</item>
        <item>Upbeat</item>
        <item>Energetic</item>
        <item>Tense</item>
        <item>Dark</item>
        <item>Melancholy</item>
        <item>Quiet</item>
        <item>Mellow</item>
    </string-array>
    <string-array name="emotions_of_people">
        <item>Happy</item>
        <item>Excited</item>
        <item>Alert</item>
        <item>Tense</item>
        <item>Unhappy</item>
        <item>Low</item>
        <item>Sleepy</item>
        <item>Relaxed</item>
    </string-array>
    <string name="neutral">Neutral</string>
    <string-array name="weekday_parts">
        <item>Weekday morning</item>
        <item>Weekday afternoon</item>
        <item>Weekday evening</item>
    </string-array>
    <string-array name="weekend_parts">
        <item>Weekend morning</item>
        <item>Weekend afternoon</item>
        <item>Weekend evening</item>
    </string-array>
    <string name="still">still</string>
    <string name="moving">moving</string>

    <string name="welcome_title">Press play.\nIt follows your day.</string>
    <string name="welcome_picks">Tactus picks from your own music, and learns from what you skip and finish.</string>
    <string name="welcome_band">With a wristband, it also follows your pulse and your pace.</string>
    <string name="welcome_private">It all stays on this phone. The app has no access to the internet.</string>
    <string name="music_reason">To play your music and hear what it sounds like, Tactus needs to read your audio files.</string>
    <string name="find_music">Find my music</string>
    <string name="rating_round">A few ratings</string>
    <string name="rate_question">How do you like it right now?</string>
    <string name="rating_pass">Pass on this one</string>
    <plurals name="stars">
        <item quantity="one">%d star</item>
        <item quantity="other">%d stars</item>
    </plurals>
</resources>
