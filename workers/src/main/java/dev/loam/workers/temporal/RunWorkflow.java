package dev.loam.workers.temporal;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Async;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** Keeps some worker conducting the run until it is over, and then has the store emptied. */
@WorkflowInterface
public interface RunWorkflow {
  String TYPE = "LoamRun";
  String SEEN = "seen";

  /** How long the output of a run that ended unwatched is kept. */
  Duration KEPT = Duration.ofDays(1);

  /** The reason of a receipt that is {@code DONE} is the exit status. */
  @WorkflowMethod(name = TYPE)
  Receipt run(Ticket order);

  /** A client has shown the run to its end. */
  @SignalMethod(name = SEEN)
  void seen();

  /** Only the heartbeat limits an activity, since an apply may take any time. */
  static ActivityOptions.Builder watched(Ticket ticket) {
    return ActivityOptions.newBuilder()
        .setTaskQueue(ticket.queue())
        .setDisableEagerExecution(true)
        .setStartToCloseTimeout(Duration.ofDays(365))
        .setHeartbeatTimeout(Duration.ofMillis(ticket.patienceMillis()));
  }

  final class Conducted implements RunWorkflow {
    private boolean seen;

    @Override
    public Receipt run(Ticket order) {
      RetryOptions again =
          RetryOptions.newBuilder().setMaximumInterval(Duration.ofSeconds(5)).build();
      Duties conductor =
          Workflow.newActivityStub(Duties.class, watched(order).setRetryOptions(again).build());
      Duties chores =
          Workflow.newActivityStub(
              Duties.class,
              ActivityOptions.newBuilder()
                  .setStartToCloseTimeout(Duration.ofMinutes(5))
                  .setRetryOptions(again)
                  .build());
      // Cancelling the workflow stops the run in good order, so none of this may be cut short by
      // it.
      Promise<String> cancelled =
          io.temporal.workflow.CancellationScope.current().getCancellationRequest();
      CompletablePromise<Receipt> end = Workflow.newPromise();
      Workflow.newDetachedCancellationScope(
              () -> {
                Promise<Receipt> conducted = Async.function(conductor::conduct, order);
                Promise.anyOf(conducted, cancelled).get();
                if (!conducted.isCompleted()) {
                  chores.stop(order);
                }
                if (conducted.get().ending() == Receipt.Ending.DONE) {
                  if (!seen) {
                    chores.tidy(order, false);
                    Workflow.await(KEPT, () -> seen);
                  }
                  chores.tidy(order, true);
                }
                end.complete(conducted.get());
              })
          .run();
      return end.get();
    }

    @Override
    public void seen() {
      seen = true;
    }
  }
}
