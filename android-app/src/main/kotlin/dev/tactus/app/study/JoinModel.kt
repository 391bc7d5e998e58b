package dev.tactus.app.study

import android.app.Application
import android.net.Uri
import com.google.common.io.ByteStreams
import dev.tactus.TactusException
import dev.tactus.app.AppGraph
import dev.tactus.app.Engine
import dev.tactus.app.Messages
import dev.tactus.app.R
import dev.tactus.app.ScreenModel
import dev.tactus.app.music.Analysis
import dev.tactus.app.music.AnalysisWorker
import dev.tactus.app.music.Catalog
import dev.tactus.study.Invitation
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.withContext
import java.io.IOException
import java.nio.charset.CharacterCodingException

sealed interface JoinState {
    data class Choosing(val mistake: String? = null) : JoinState

    data class Invited(val invitation: Invitation, val analysis: Analysis?) : JoinState

    data object Joined : JoinState
}

/** Holds the study's file in memory alone until the listener consents. */
class JoinModel(
    messages: Messages,
    private val context: Application,
    tactus: Engine,
    catalog: Catalog,
    private val enrolment: Enrolment,
) : ScreenModel(messages) {
    private class Opened(val text: String? = null, val mistake: String? = null)

    private val file = MutableStateFlow(Opened())

    // Read again as analysis goes on, since that is what finds the study's own tracks.
    val state = combine(file, catalog.analysis.conflate(), enrolment.standing) { file, analysis, standing ->
        try {
            when {
                standing.hasStudy -> JoinState.Joined
                file.text == null -> JoinState.Choosing(file.mistake)
                else -> JoinState.Invited(tactus().study.read(file.text), analysis)
            }
        } catch (mistake: TactusException.Study) {
            JoinState.Choosing(mistake.message)
        }
    }.asState(JoinState.Choosing())

    fun open(uri: Uri) = act { file.value = withContext(Dispatchers.IO) { read(uri) } }

    fun join(shareContext: Boolean) {
        val text = file.value.text ?: return
        enrolment.change { join(text, shareContext) }
    }

    fun analyseNow() = AnalysisWorker.start(context)

    private fun read(uri: Uri): Opened {
        fun refuse(why: Int) = Opened(mistake = context.getString(why))
        return try {
            val stream = context.contentResolver.openInputStream(uri) ?: return refuse(R.string.file_unreadable)
            val bytes = stream.use { ByteStreams.limit(it, LARGEST_FILE + 1).readBytes() }
            if (bytes.size > LARGEST_FILE) return refuse(R.string.file_too_large)
            Opened(bytes.decodeToString(throwOnInvalidSequence = true))
        } catch (_: CharacterCodingException) {
            refuse(R.string.file_not_text)
        } catch (_: IOException) {
            refuse(R.string.file_unreadable)
        } catch (_: SecurityException) {
            refuse(R.string.file_unreadable)
        }
    }

    private companion object {
        const val LARGEST_FILE = 1L shl 20
    }
}

fun AppGraph.joinModel() = JoinModel(messages, context, tactus, catalog, enrolment)
