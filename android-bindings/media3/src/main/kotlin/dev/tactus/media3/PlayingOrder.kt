package dev.tactus.media3

import androidx.annotation.OptIn
import androidx.media3.common.C
import androidx.media3.common.Player
import androidx.media3.common.util.UnstableApi
import androidx.media3.exoplayer.ExoPlayer
import androidx.media3.exoplayer.source.ShuffleOrder.DefaultShuffleOrder
import kotlin.random.Random

/** The playlist's indices, in the order in which they play. */
internal fun Player.playingOrder(): List<Int> {
    val timeline = currentTimeline
    val shuffled = shuffleModeEnabled
    return generateSequence(timeline.getFirstWindowIndex(shuffled)) {
        if (it == C.INDEX_UNSET) null else timeline.getNextWindowIndex(it, Player.REPEAT_MODE_OFF, shuffled)
    }.filter { it != C.INDEX_UNSET }.toList()
}

/** Where Next leads from an item. */
internal fun Player.indexAfter(index: Int) =
    currentTimeline.getNextWindowIndex(index, buttonsRepeat, shuffleModeEnabled)

/** Where Previous leads from an item. */
internal fun Player.indexBefore(index: Int) =
    currentTimeline.getPreviousWindowIndex(index, buttonsRepeat, shuffleModeEnabled)

private val Player.buttonsRepeat get() = if (repeatMode ==
    Player.REPEAT_MODE_ONE
) {
    Player.REPEAT_MODE_OFF
} else {
    repeatMode
}

/** Only an ExoPlayer can be told. Any other player keeps the order that it chose. */
@OptIn(UnstableApi::class)
internal fun Player.shuffleAs(order: List<Int>) {
    (this as? ExoPlayer)?.setShuffleOrder(DefaultShuffleOrder(order.toIntArray(), Random.nextLong()))
}
