package dev.tactus.media3

import androidx.media3.common.MediaItem
import androidx.media3.common.Player
import dev.tactus.Recommendation
import java.util.IdentityHashMap

/**
 * Knows which of a player's items are picks, through whatever the host and the listener do to its playlist.
 * It marks no item, since a `MediaController` strips tags and a saved queue keeps only ids.
 */
internal class Playlist(private val player: Player, private val trackId: (MediaItem) -> String?) {
    enum class Role {
        /** The listener put it there, or moved it. */
        OWN,

        /** A pick to come, which may be replaced. */
        WAITING,

        /** A pick whose turn has come. */
        REACHED,
    }

    class Entry(var item: MediaItem, val id: String?, var role: Role, val pick: Recommendation? = null)

    private var known = emptyList<Entry>()
    private var knownCurrent: Entry? = null
    private var isStale = true

    /** The picks of an earlier process, to be looked for in the first playlist that the host sets. */
    private var saved = emptySet<String>()

    /** The picks that the listener took out, oldest first. */
    val removedPicks = LinkedHashSet<String>()

    /** Whether the host has emptied it, and so wants silence. */
    var wasCleared = false

    /** One for each of the player's items. */
    val entries: List<Entry>
        get() {
            if (isStale || known.size != player.mediaItemCount) follow()
            return known
        }

    val current: Entry? get() = entries.getOrNull(player.currentMediaItemIndex)

    val waiting: List<Entry> get() = entries.filter { it.role == Role.WAITING }

    /** What follows the current item, in playing order. */
    val upcoming: List<Entry> get() = with(inPlayingOrder()) { drop(indexOf(current) + 1) }

    fun onChanged() {
        isStale = true
    }

    fun expect(savedPicks: List<String>) {
        saved = savedPicks.toSet()
        onChanged()
    }

    fun add(picks: List<Pair<Recommendation, MediaItem>>) {
        if (picks.isEmpty()) return
        known = entries + picks.map { (pick, item) -> Entry(item, pick.trackId, Role.WAITING, pick) }
        player.addMediaItems(picks.map { it.second })
    }

    fun remove(unwanted: Collection<Entry>) {
        for (entry in unwanted) {
            val index = entries.indexOf(entry).takeIf { it >= 0 } ?: continue
            known = known - entry
            player.removeMediaItem(index)
        }
    }

    /** Keeps the picks behind the listener's own items, and drops those played long ago, or it would only grow. */
    fun tidy() {
        val queuedByHand = upcoming.plus(listOfNotNull(current)).filter { it.role == Role.OWN }.map { it.id }.toSet()
        remove(waiting.filter { it.id in queuedByHand })
        remove(inPlayingOrder().dropLast(upcoming.size + 1 + KEPT_BEHIND).filter { it.role == Role.REACHED })
        if (player.shuffleModeEnabled) return shufflePicksLast()
        val lastOwn = entries.indexOfLast { it.role == Role.OWN }
        if (waiting.any { entries.indexOf(it) < lastOwn }) waiting.forEach(::moveToEnd)
    }

    private fun shufflePicksLast() {
        val order = player.playingOrder()
        val (picks, others) = order.partition { entries[it].role == Role.WAITING }
        val wanted = others + picks.sorted()
        if (wanted != order) player.shuffleAs(wanted)
    }

    private fun moveToEnd(entry: Entry) {
        val index = entries.indexOf(entry)
        known = known - entry + entry
        player.moveMediaItem(index, known.lastIndex)
    }

    private fun inPlayingOrder() = player.playingOrder().map(entries::get)

    private fun follow() {
        isStale = false
        val before = known
        known = match(List(player.mediaItemCount, player::getMediaItemAt))
        val index = player.currentMediaItemIndex
        val now = known.getOrNull(index)
        if (now != null && now === knownCurrent) noteRemoved(before - known.toSet())
        wasCleared = known.isEmpty() && (wasCleared || before.isNotEmpty())
        knownCurrent = now

        adoptSaved()
        keepMoved(before)
        val passed = if (player.shuffleModeEnabled) listOfNotNull(now) else known.take(index + 1)
        passed.filter { it.role == Role.WAITING }.forEach { it.role = Role.REACHED }
    }

    /** An item is known as the very same object, or else by its id if the host has only rebuilt its playlist. */
    private fun match(items: List<MediaItem>): List<Entry> {
        val byItem = known.associateByTo(IdentityHashMap<MediaItem, Entry>()) { it.item }
        val same = items.map { byItem.remove(it) }
        val lost = (known - same.filterNotNull().toSet()).groupByTo(HashMap()) { it.id }
        val isRebuilt = player.currentMediaItem?.let(trackId) == knownCurrent?.id ||
            items.indices.all { same[it] != null || trackId(items[it]) in lost }
        return items.zip(same) { item, entry ->
            val id = entry?.id ?: trackId(item)
            val found = entry ?: lost[id]?.takeIf { isRebuilt }?.removeFirstOrNull()
            found?.also { it.item = item } ?: Entry(item, id, Role.OWN)
        }
    }

    private fun noteRemoved(gone: List<Entry>) {
        removedPicks += gone.filter { it.role == Role.WAITING }.mapNotNull { it.id }
        while (removedPicks.size > REMOVALS_REMEMBERED) removedPicks -= removedPicks.first()
    }

    private fun adoptSaved() {
        if (known.isEmpty()) return
        known.takeLastWhile { it.id in saved }.forEach { it.role = Role.WAITING }
        saved = emptySet()
    }

    /** A pick that now stands ahead of something that it used to follow was put there by the listener. */
    private fun keepMoved(before: List<Entry>) {
        val oldPlaces = before.withIndex().associate { it.value to it.index }
        var earliestBehind = Int.MAX_VALUE
        for (entry in known.asReversed()) {
            val oldPlace = oldPlaces[entry] ?: continue
            if (entry.role == Role.WAITING && earliestBehind < oldPlace) entry.role = Role.OWN
            earliestBehind = minOf(earliestBehind, oldPlace)
        }
    }

    private companion object {
        const val KEPT_BEHIND = 50

        /** Enough that none comes back in the same sitting, and too few to starve a library. */
        const val REMOVALS_REMEMBERED = 50
    }
}
