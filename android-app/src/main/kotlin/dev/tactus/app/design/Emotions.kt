package dev.tactus.app.design

import androidx.compose.runtime.Composable
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.res.stringArrayResource
import androidx.compose.ui.res.stringResource
import dev.tactus.Emotion
import dev.tactus.ListeningContext
import dev.tactus.Mood
import dev.tactus.app.R

/** Three inks that go together, from dark to light. */
class Palette(val deep: Color, val main: Color, val light: Color)

private fun palette(deep: Long, main: Long, light: Long) = Palette(Color(deep), Color(main), Color(light))

// The hues go round as the emotions do, so that neighbours look alike.
private val Palettes = listOf(
    palette(0xFF6B3A0C, 0xFFE9A82B, 0xFFFCE9B4),
    palette(0xFF6E1F0E, 0xFFF0712F, 0xFFFFD9A8),
    palette(0xFF560D1E, 0xFFDD3B45, 0xFFFFC4AE),
    palette(0xFF3D0F3A, 0xFFB23C82, 0xFFF7BFD0),
    palette(0xFF1F163F, 0xFF6F52B5, 0xFFD3C2F0),
    palette(0xFF101F45, 0xFF3C67B8, 0xFFBDD2F2),
    palette(0xFF0B333D, 0xFF2B8F9B, 0xFFC2E8E2),
    palette(0xFF1A3A25, 0xFF66A05A, 0xFFE4EFC0),
)
private val Unheard = palette(0xFF372E25, 0xFF978770, 0xFFE9DDC9)

val Emotion?.palette get() = if (this == null) Unheard else Palettes[ordinal]

/** Said of a track, in the words that the engine's reasons use. */
val Emotion.label: String
    @Composable get() = stringArrayResource(R.array.emotions_of_tracks)[ordinal]

/** Said of the listener. */
val Emotion.feeling: String
    @Composable get() = stringArrayResource(R.array.emotions_of_people)[ordinal]

fun Emotion.mood(strength: Float) = with(direction) { Mood(strength * valence, strength * arousal) }

val ListeningContext.timeLabel: String
    @Composable get() {
        val parts = if (weekend) R.array.weekend_parts else R.array.weekday_parts
        return stringArrayResource(parts)[dayPart.ordinal]
    }

val ListeningContext.movementLabel: String
    @Composable get() = stringResource(if (moving) R.string.moving else R.string.still)

val ListeningContext.label: String
    @Composable get() = stringResource(R.string.pair_of, timeLabel, movementLabel)
