package dev.tactus.media3

import android.net.Uri
import androidx.media3.common.MediaItem
import androidx.media3.common.MediaMetadata
import dev.tactus.Recommendation

/** An item that plays this track from its location. */
public fun Recommendation.toMediaItem(): MediaItem = MediaItem.Builder()
    .setMediaId(trackId)
    .setUri(location.orEmpty())
    .setMediaMetadata(MediaMetadata.Builder().setTitle(title).setArtist(artist).build())
    .build()

/**
 * Why Tactus queued this item, or null if it did not. It is the item's tag, which a media session does not publish,
 * because a reason tells of the listener's mood and movement. So read it from the player, not from a `MediaController`.
 * If your items have tags of their own, or are ever rebuilt, use [TactusQueue.recommendationAt].
 */
public val MediaItem.recommendation: Recommendation? get() = localConfiguration?.tag as? Recommendation

/** Fills in what the host left out, and overwrites nothing by which it knows the item. */
internal fun MediaItem.carrying(pick: Recommendation, trackId: (MediaItem) -> String?): MediaItem = buildUpon()
    .setMediaId(if (trackId(this) == pick.trackId) mediaId else pick.trackId)
    // An item without a URI would drop its tag.
    .setUri(localConfiguration?.uri ?: Uri.EMPTY)
    .setTag(localConfiguration?.tag ?: pick)
    .build()
