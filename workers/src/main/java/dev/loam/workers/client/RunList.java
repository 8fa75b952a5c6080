package dev.loam.workers.client;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.workers.temporal.Cluster;
import dev.loam.workers.temporal.Receipt;
import dev.loam.workers.temporal.RunWorkflow;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.client.WorkflowExecutionDescription;
import io.temporal.client.WorkflowExecutionMetadata;
import io.temporal.common.converter.DefaultDataConverter;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Temporal knows of the runs. None of it takes the store. */
public record RunList(Cluster cluster) {
  static final String COMMAND = "command";
  static final String VERSION = "version";
  static final String USER = "user";
  private static final int MOST_ENDED = 20;

  public record Listed(String run, Instant started, String user, String command, String standing) {}

  /** All that are open, and the latest of the others, oldest first. */
  public List<Listed> all() {
    String type = "WorkflowType = '" + RunWorkflow.TYPE + "' AND ExecutionStatus ";
    return cluster.ask(() ->
        Stream.concat(
                cluster.client().listExecutions(type + "= 'Running'"),
                cluster.client().listExecutions(type + "!= 'Running'").limit(MOST_ENDED))
            .map(each -> each.getExecution().getWorkflowId())
            .distinct()
            .map(this::describe)
            .sorted(Comparator.comparing(Listed::started))
            .toList());
  }

  private Listed describe(String run) {
    WorkflowExecutionDescription found = find(run);
    return new Listed(
        run, found.getStartTime(), memo(found, USER), memo(found, COMMAND), standing(run, found));
  }

  private String standing(String run, WorkflowExecutionDescription found) {
    if (!isOpen(found)) {
      Receipt end = cluster.receipt(run);
      return end.ending() == Receipt.Ending.DONE
          ? "ended with status " + end.reason()
          : end.ending() == Receipt.Ending.REFUSED ? "refused" : "terminated";
    }
    for (PendingActivityInfo activity : found.getRawDescription().getPendingActivitiesList()) {
      if (activity.getActivityType().getName().endsWith("Conduct")) {
        return activity.hasHeartbeatDetails()
                && activity.getState()
                    == io.temporal.api.enums.v1.PendingActivityState.PENDING_ACTIVITY_STATE_STARTED
            ? DefaultDataConverter.STANDARD_INSTANCE.fromPayloads(
                0, Optional.of(activity.getHeartbeatDetails()), String.class, String.class)
            : "waiting for a worker";
      }
    }
    return found.getHistoryLength() < 5 ? "waiting for a worker" : "ended; attach to see how";
  }

  WorkflowExecutionDescription find(String run) {
    return cluster.ask(() -> cluster.client().newUntypedWorkflowStub(run).describe());
  }

  static boolean isOpen(WorkflowExecutionDescription run) {
    return run.getStatus() == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING;
  }

  static String memo(WorkflowExecutionMetadata run, String name) {
    return String.valueOf(run.<String>getMemo(name, String.class));
  }

  /** Asks the run to stop in good order. False if it has ended. */
  public boolean cancel(String run) {
    WorkflowExecutionDescription found = find(run);
    if (!found.getWorkflowType().equals(RunWorkflow.TYPE)) {
      throw new DiagnosticException(
          "No such run", run + " is not one of loam's runs. \"loam all runs\" lists them.");
    }
    return isOpen(found)
        && cluster.ask(() -> {
          cluster.client().newUntypedWorkflowStub(run).cancel();
          return true;
        });
  }
}
