package dev.loam.workers.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.run.project.RootContext;
import dev.loam.storage.store.LockInfo;
import dev.loam.workers.job.Pause;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.enums.v1.TaskQueueType;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.api.taskqueue.v1.PollerInfo;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeTaskQueueRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A connection to one namespace of a Temporal service. */
public final class Cluster implements AutoCloseable {
  /** Held here, since a logger that nothing refers to forgets its level. */
  private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

  /** The first call also loads the protocol's classes, which is slow on a busy machine. */
  private static final Duration LONGEST_CALL = Duration.ofMinutes(1);

  private final String address;
  private final WorkflowClient client;

  private Cluster(String address, WorkflowClient client) {
    this.address = address;
    this.client = client;
  }

  /**
   * All but the address comes from Temporal's own variables and configuration file. A server that
   * is starting has {@code grace} to come up.
   */
  public static Cluster connect(String address, RootContext context, Duration grace) {
    if (!address.matches("(\\[[0-9A-Fa-f:.]+]|[\\w.-]+):\\d{1,5}")) {
      throw new DiagnosticException(
          "Invalid address for Temporal", "Write HOST:PORT, as in 127.0.0.1:7233.");
    }
    GRPC_LOG.setLevel(Level.OFF);
    System.setProperty("io.grpc.netty.shaded.io.netty.jfr.enabled", "false");
    // The package leaves Netty's native libraries out.
    System.setProperty("io.grpc.netty.shaded.io.netty.transport.noNative", "true");
    System.setProperty("io.grpc.netty.shaded.io.netty.handler.ssl.noOpenSsl", "true");
    Cluster cluster;
    try {
      ClientConfigProfile profile = profile(address, context);
      Stream.ofNullable(profile.getApiKey()).forEach(context.secrets()::add);
      cluster =
          new Cluster(
              address,
              WorkflowClient.newInstance(
                  WorkflowServiceStubs.newServiceStubs(
                      WorkflowServiceStubsOptions.newBuilder(
                              profile.toWorkflowServiceStubsOptions())
                          .setTarget(address)
                          .setConnectionBackoffResetFrequency(Duration.ofSeconds(2))
                          .build()),
                  WorkflowClientOptions.newBuilder(profile.toWorkflowClientOptions())
                      .setIdentity(LockInfo.user())
                      .build()));
    } catch (IOException | RuntimeException e) {
      // A parser's message may quote the file, with a key in it.
      throw new DiagnosticException(
          "Cannot use the settings for Temporal",
          "Check the TEMPORAL_ variables, the files that they name, and temporal.toml: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
    for (long started = System.nanoTime(); ; Pause.of(Duration.ofMillis(250))) {
      try {
        cluster.ask(() ->
            cluster
                .service(LONGEST_CALL)
                .describeNamespace(
                    DescribeNamespaceRequest.newBuilder()
                        .setNamespace(cluster.namespace())
                        .build()));
        return cluster;
      } catch (DiagnosticException e) {
        if (Pause.since(started).compareTo(grace) > 0) {
          cluster.close();
          throw e;
        }
      }
    }
  }

  private static ClientConfigProfile profile(String address, RootContext context)
      throws IOException {
    Map<String, String> environment = new HashMap<>(context.environment());
    environment.values().removeIf(String::isEmpty);
    environment.put("TEMPORAL_ADDRESS", address);
    String usual =
        System.getProperty("os.name").startsWith("Mac")
            ? context.variable("HOME") + "/Library/Application Support"
            : requireNonNullElse(
                context.variable("XDG_CONFIG_HOME"), context.variable("HOME") + "/.config");
    Path file =
        context.resolve(
            environment.getOrDefault("TEMPORAL_CONFIG_FILE", usual + "/temporalio/temporal.toml"));
    environment.remove("TEMPORAL_CONFIG_FILE");
    return ClientConfigProfile.load(
        LoadClientConfigProfileOptions.newBuilder()
            .setEnvOverrides(environment)
            .setConfigFileData(
                Files.exists(file) ? Files.readAllBytes(file) : "[profile.default]".getBytes(UTF_8))
            .build());
  }

  public WorkflowClient client() {
    return client;
  }

  String namespace() {
    return client.getOptions().getNamespace();
  }

  /** For calls that are made once, without the SDK's retries. */
  WorkflowServiceGrpc.WorkflowServiceBlockingStub service(Duration limit) {
    return client
        .getWorkflowServiceStubs()
        .blockingStub()
        .withDeadlineAfter(limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Turns the service's failure into a message. */
  public <T> T ask(Supplier<T> call) {
    try {
      return call.get();
    } catch (WorkflowNotFoundException e) {
      throw new DiagnosticException(
          "No such run",
          "Temporal has no "
              + e.getExecution().getWorkflowId()
              + " in the namespace "
              + namespace()
              + ". \"loam all runs\" lists those that it has.");
    } catch (StatusRuntimeException | WorkflowException e) {
      Status status = Status.fromThrowable(e);
      throw new Unanswered(
          "Cannot use Temporal at " + address,
          status.getCode()
              + ": "
              + requireNonNullElse(
                  status.getCause() instanceof Throwable cause ? cause.getMessage() : null,
                  status.getDescription() + ""));
    }
  }

  /** The service failed, or could not be reached. */
  public static final class Unanswered extends DiagnosticException {
    private static final long serialVersionUID = 1;

    Unanswered(String summary, String detail) {
      super(summary, detail);
    }
  }

  /**
   * The identities that have polled the queue lately. Temporal remembers one for some minutes after
   * it has gone.
   */
  public List<String> pollers(String queue) {
    return ask(() ->
        service(LONGEST_CALL)
            .describeTaskQueue(
                DescribeTaskQueueRequest.newBuilder()
                    .setNamespace(namespace())
                    .setTaskQueue(TaskQueue.newBuilder().setName(queue))
                    .setTaskQueueType(TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY)
                    .build())
            .getPollersList()
            .stream()
            .map(PollerInfo::getIdentity)
            .distinct()
            .toList());
  }

  /** Starts a workflow, unless one with its id has been started. */
  public void start(String type, WorkflowOptions.Builder options, Object... arguments) {
    ask(() -> {
      try {
        client
            .newUntypedWorkflowStub(
                type,
                options
                    .setWorkflowIdReusePolicy(
                        WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE)
                    .setWorkflowTaskTimeout(Duration.ofSeconds(5))
                    .build())
            .start(arguments);
        return true;
      } catch (WorkflowExecutionAlreadyStarted e) {
        return false;
      }
    });
  }

  /** It may have ended by itself. */
  public void terminate(String id, String reason) {
    ask(() -> {
      try {
        client.newUntypedWorkflowStub(id).terminate(reason);
        return true;
      } catch (WorkflowNotFoundException e) {
        return false;
      }
    });
  }

  public static WorkflowOptions.Builder workflow(String id, String queue) {
    return WorkflowOptions.newBuilder().setWorkflowId(id).setTaskQueue(queue);
  }

  /** Waits for a workflow's end. One that was terminated or timed out counts as silent. */
  public Receipt receipt(String id) {
    return ask(() -> {
      try {
        return client.newUntypedWorkflowStub(id).getResult(Receipt.class);
      } catch (WorkflowFailedException e) {
        return Receipt.of(Receipt.Ending.SILENT);
      }
    });
  }

  @Override
  public void close() {
    client.getWorkflowServiceStubs().shutdownNow();
  }
}
