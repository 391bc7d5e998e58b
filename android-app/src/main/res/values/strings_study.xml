<resources>
    <string name="join_study">Join a study</string>
    <string name="join_study_note">If a researcher has given you a study’s file.</string>
    <string name="join_title">Nothing leaves without you</string>
    <string name="join_note">A study asks you, a few times a day, to hear a track and say how you feel. At its end you see exactly what it recorded, and decide whether to send it.\n\nYour pulse, steps, places and exact times are never part of it. Nothing is recorded before you agree.</string>
    <string name="choose_file">Choose the study’s file</string>
    <string name="file_refused">This file cannot be used</string>
    <string name="file_unreadable">It could not be opened.</string>
    <string name="file_too_large">It is larger than 1 MB, so it is not a study’s file.</string>
    <string name="file_not_text">A study’s file is text, saved as UTF-8, and this one is not.</string>
    <string name="study_dates">%1$s to %2$s\nContact: %3$s</string>
    <string name="pool">The study’s tracks</string>
    <string name="pool_note">Copy the researcher’s audio to the Music folder. Each track is found once it is analysed.</string>
    <string name="consent">Consent</string>
    <string name="consent_agree">I have read this, and agree</string>
    <string name="context_consent">Optional: your context</string>
    <string name="context_agree">I agree to this too</string>
    <string name="prompts_reason">The study’s prompts come as notifications, so Android may ask you to allow them.</string>
    <string name="join">Join</string>

    <string name="channel_prompts">Study prompts</string>
    <string name="channel_study_end">End of a study</string>
    <string name="prompt_title">Time for a track</string>
    <string name="prompt_text">Your mood, one track, and your mood again.</string>
    <string name="open_until">This prompt is open until %s.</string>
    <string name="no_prompt">No prompt just now</string>
    <string name="no_prompt_note">A notification will tell you of the next.</string>
    <string name="study_day">Day %1$d of %2$d</string>
    <string name="study_waiting">You have joined</string>
    <string name="begins_on">The study begins on %s.</string>
    <string name="study_paused">Paused</string>
    <string name="study_paused_note">Nothing is asked or recorded until you resume.</string>
    <string name="study_ended">The study is over</string>
    <string name="study_ended_note">Thank you. Nothing has been sent: look at what would go, then decide.</string>
    <string name="alarms_inexact">Prompts may come late</string>
    <string name="alarms_inexact_note">Android holds back an app’s reminders unless you allow it to set alarms.</string>
    <string name="allow_alarms">Allow alarms</string>
    <string name="notifications_off">Notifications are off</string>
    <string name="notifications_off_note">You will see prompts only on this screen, and may miss them.</string>
    <string name="allow_notifications">Allow notifications</string>
    <string name="study_identity">Your pseudonym: %1$s\nContact: %2$s</string>

    <string name="coverage">So far</string>
    <string name="coverage_note">Sharing this lets the researcher spot a silent band early. It holds no readings, but its counts can be matched to your export.</string>
    <string-array name="coverage_columns">
        <item>Day</item>
        <item>Hours worn</item>
        <item>Prompts</item>
        <item>Tasks</item>
    </string-array>
    <string name="coverage_share">Share this summary</string>

    <string name="your_part">Your part</string>
    <string name="study_pause">Pause the study</string>
    <string name="stop_context">Stop sharing my context</string>
    <string name="stop_context_question">Stop sharing your context?</string>
    <string name="stop_context_note">It is also taken out of the records so far, and cannot be put back.</string>
    <string name="stop">Stop</string>
    <string name="finish_early">Finish early</string>
    <string name="finish_question">Finish the study now?</string>
    <string name="finish_note">There will be no more prompts. Your records stay, and you can then share them.</string>
    <string name="finish">Finish</string>
    <string name="withdraw_and_delete">Withdraw and delete</string>
    <string name="withdraw_question">Withdraw from the study?</string>
    <string name="withdraw_note">All its records on this phone are deleted. To withdraw a file that you have already sent, give the researcher your pseudonym, so note it first.</string>
    <string name="withdraw">Withdraw</string>

    <string name="task">Listening task</string>
    <string name="task_begin">Start a task</string>
    <string name="task_open">A task is under way</string>
    <string name="task_continue">Go on with it</string>
    <string name="mood_before">How do you feel right now?</string>
    <string name="mood_after">And how do you feel now?</string>
    <string name="mood_instruction">Tap the map. Further right is more pleasant, and higher is more awake.</string>
    <string name="task_listen">Play the track</string>
    <string name="next">Next</string>
    <string name="task_abandon">Leave this task</string>
    <string name="task_track_gone">This task’s track is no longer on the phone.</string>
    <string name="task_done">Thank you. The task is done.</string>

    <string name="records">Your records</string>
    <string name="records_note">Review or delete any of them.</string>
    <string name="no_records">No records.</string>
    <string name="records_privacy">Titles and times are here to jog your memory. They are never exported.</string>
    <string name="moods">Before: %1$s. After: %2$s.</string>
    <string name="unanswered">no answer</string>
    <string name="delete_record">Delete the record of %s</string>
    <string name="delete_question">Delete this record?</string>
    <string name="delete_note">It will not be exported, and Tactus unlearns its rating.</string>
    <string name="delete">Delete</string>

    <string name="preview_export">See what would be sent</string>
    <string name="export_title">What would be sent</string>
    <string name="export_note">This is all of it, character for character. It is encrypted so that only the researcher can read it, and you choose how it travels.</string>
    <string name="export_share">Encrypt and share</string>
</resources>
