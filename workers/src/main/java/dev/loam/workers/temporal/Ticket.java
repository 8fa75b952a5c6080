package dev.loam.workers.temporal;

import dev.loam.workers.store.BlobRef;

/**
 * All that Temporal is given of a run or a job.
 *
 * @param queue where its activity goes
 * @param waitMillis how long that may stay in the queue; 0 for any time
 */
public record Ticket(
    String version, String run, BlobRef item, String queue, long patienceMillis, long waitMillis) {}
