package dev.tactus

/**
 * How Tactus would have done on the listener's own history, had it met their newest 4,000 listens as a new listener's.
 *
 * @property count how a plain count of past finishes does on the same listens
 */
public data class Hindsight(val tactus: Score, val count: Score)

/**
 * How well a history was foretold, in blocks of up to ten plays that are each predicted from earlier plays alone.
 *
 * @property concordance the share of (finished, skipped) pairs that were put in the right order; chance is 0.5
 * @property topPickSkips how often a block's best-predicted track was skipped, over how often its average track was
 * @property calibrationError the mean gap between the chances that were given and the share that was finished
 * @property blocks how many blocks had both a finish and a skip
 */
public data class Score(
    val concordance: Double,
    val topPickSkips: Double,
    val calibrationError: Double,
    val blocks: Int,
)
