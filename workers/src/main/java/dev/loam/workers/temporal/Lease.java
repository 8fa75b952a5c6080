package dev.loam.workers.temporal;

import com.google.protobuf.ByteString;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.workers.job.Pause;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.activity.ActivityInfo;
import io.temporal.api.workflowservice.v1.RecordActivityTaskHeartbeatRequest;
import io.temporal.common.converter.DefaultDataConverter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * The right to start things, which lasts for as long as Temporal is sure to count this worker as
 * alive. The SDK's own heartbeat is delayed and does not say when it was accepted, so this sends
 * its own.
 */
public final class Lease {
  private final Cluster cluster;
  private final Duration patience;
  private volatile long renewed;
  private volatile boolean ended;

  public Lease(Cluster cluster, Duration patience) {
    this.cluster = cluster;
    this.patience = patience;
    renewed = System.nanoTime() - patience.toNanos();
  }

  public Duration interval() {
    return Collections.min(List.of(patience.dividedBy(5), Duration.ofSeconds(2)));
  }

  /** Sends one heartbeat, and says false if Temporal has given the activity up. */
  public boolean renew(ActivityInfo activity, String doing) {
    long sent = System.nanoTime();
    try {
      cluster
          .service(patience)
          .recordActivityTaskHeartbeat(
              RecordActivityTaskHeartbeatRequest.newBuilder()
                  .setNamespace(cluster.namespace())
                  .setTaskToken(ByteString.copyFrom(activity.getTaskToken()))
                  .setDetails(
                      DefaultDataConverter.STANDARD_INSTANCE.toPayloads(doing).orElseThrow())
                  .build());
      renewed = sent;
      return true;
    } catch (StatusRuntimeException e) {
      return e.getStatus().getCode() != Status.Code.NOT_FOUND;
    }
  }

  public Duration silence() {
    return Pause.since(renewed);
  }

  public boolean isFresh() {
    return !ended && silence().compareTo(patience) < 0;
  }

  public void end() {
    ended = true;
  }

  public boolean hasEnded() {
    return ended;
  }

  /** Waits while the heartbeat is missing, and throws if it will not come back. */
  public void require() {
    for (long started = System.nanoTime(); !isFresh(); Pause.after(started)) {
      if (ended) {
        throw new DiagnosticException(
            "This worker has lost its heartbeat",
            "The run goes on without it, so it starts nothing new.");
      }
    }
  }
}
