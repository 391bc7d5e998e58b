package dev.tactus.app

import android.app.Application
import dev.tactus.Recovery
import dev.tactus.StorePart
import dev.tactus.Tactus
import dev.tactus.app.band.Wristband
import dev.tactus.app.music.Catalog
import dev.tactus.app.playback.Playback
import dev.tactus.app.study.Enrolment
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.MainScope
import kotlinx.coroutines.async
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.filterNotNull
import kotlinx.coroutines.launch
import kotlinx.coroutines.plus

/** The engine, once it has opened. */
typealias Engine = suspend () -> Tactus

/** What the activity, the services and the worker share for as long as the process lives. */
class AppGraph(val context: Application, private val options: Tactus.Options = Tactus.Options()) {
    val messages = Messages(context)
    val scope = MainScope() + messages.failures
    val clock = options.clock
    val onScreen = MutableStateFlow(false)

    private val opening = scope.async(Dispatchers.IO) { Tactus.open(context, options) }

    val tactus: Engine = { opening.await() }
    val preferences = Preferences(context)
    val catalog = Catalog(this)
    val playback = Playback(this)
    val wristband = Wristband(this)
    val enrolment = Enrolment(this)

    init {
        scope.launch { tactus().store.recovery.filterNotNull().collect(::announce) }
    }

    private fun announce(recovery: Recovery) {
        // Lost tracks come back from MediaStore, so the listener is told of what they cannot get again.
        catalog.refresh()
        val lostListens = recovery.losses.find { it.part == StorePart.LISTENS }?.rows
        when {
            recovery.losses.isEmpty() -> messages.say(R.string.store_repaired)
            lostListens != null -> messages.say(R.string.store_lost_listens, recovery.listens, lostListens)
            else -> messages.say(R.string.store_damaged, recovery.listens)
        }
    }

    /** Returns the app to its first run. Everything that writes is stopped before the store is emptied. */
    fun erase() = scope.launch {
        playback.reset()
        preferences.clear()
        catalog.whileIdle { tactus().store.erase() }
        enrolment.deleteSharedFiles()
        enrolment.refresh()
        messages.say(R.string.erased)
    }
}
