package dev.tactus.app.music

import android.content.Context
import androidx.work.Constraints
import androidx.work.CoroutineWorker
import androidx.work.ExistingWorkPolicy
import androidx.work.OneTimeWorkRequestBuilder
import androidx.work.WorkManager
import androidx.work.WorkerParameters
import androidx.work.workDataOf
import dev.tactus.TactusException
import dev.tactus.app.graph
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.withContext

/** Analyses the library. Android stops a worker after ten minutes, and the next run goes on from there. */
class AnalysisWorker(context: Context, parameters: WorkerParameters) : CoroutineWorker(context, parameters) {
    override suspend fun doWork(): Result = try {
        val catalog = withContext(Dispatchers.Main) { applicationContext.graph.catalog }
        catalog.analyse(sample = ON_BATTERY.takeIf { inputData.getBoolean(SAMPLE, false) })
        Result.success()
    } catch (_: TactusException.Storage) {
        Result.retry()
    }

    companion object {
        const val NOW = "analysis now"
        const val CHARGING = "analysis on the charger"

        /** This many songs are analysed without waiting for the charger: enough for good picks on the first day. */
        const val ON_BATTERY = 150
        private const val SAMPLE = "sample"

        fun schedule(context: Context, music: Music, renewing: Boolean) {
            val pending = music.songs.size - if (renewing) 0 else music.analysed
            if (pending <= ON_BATTERY) return start(context)
            if (music.analysed < ON_BATTERY / 2) start(context, sample = true)
            startOnCharger(context)
        }

        fun startOnCharger(context: Context) {
            val charging = Constraints(requiresCharging = true)
            val request = OneTimeWorkRequestBuilder<AnalysisWorker>().setConstraints(charging)
            WorkManager.getInstance(context).enqueueUniqueWork(CHARGING, ExistingWorkPolicy.KEEP, request.build())
        }

        fun start(context: Context, sample: Boolean = false) {
            val request = OneTimeWorkRequestBuilder<AnalysisWorker>().setInputData(workDataOf(SAMPLE to sample))
            val policy = if (sample) ExistingWorkPolicy.KEEP else ExistingWorkPolicy.REPLACE
            WorkManager.getInstance(context).enqueueUniqueWork(NOW, policy, request.build())
        }
    }
}
