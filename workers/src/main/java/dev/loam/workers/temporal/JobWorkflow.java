package dev.loam.workers.temporal;

import io.temporal.activity.ActivityOptions;
import io.temporal.api.enums.v1.TimeoutType;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.TimeoutFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** One try at one activity. With a workflow for each, no history grows with the estate. */
@WorkflowInterface
public interface JobWorkflow {
  String TYPE = "LoamJob";

  @WorkflowMethod(name = TYPE)
  Receipt run(Ticket ticket, boolean greeting);

  /** Temporal never repeats the activity: only the conductor can tell whether that is safe. */
  final class OneTry implements JobWorkflow {
    @Override
    public Receipt run(Ticket ticket, boolean greeting) {
      ActivityOptions.Builder options =
          RunWorkflow.watched(ticket)
              .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(1).build());
      if (ticket.waitMillis() > 0) {
        options.setScheduleToStartTimeout(Duration.ofMillis(ticket.waitMillis()));
      }
      Duties duties = Workflow.newActivityStub(Duties.class, options.build());
      try {
        return greeting ? duties.greet(ticket) : duties.work(ticket);
      } catch (ActivityFailure e) {
        return Receipt.of(
            e.getCause() instanceof TimeoutFailure timeout
                    && timeout.getTimeoutType() == TimeoutType.TIMEOUT_TYPE_SCHEDULE_TO_START
                ? Receipt.Ending.UNTAKEN
                : Receipt.Ending.SILENT);
      }
    }
  }
}
