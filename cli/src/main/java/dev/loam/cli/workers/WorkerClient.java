package dev.loam.cli.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Prompts;
import dev.loam.cli.estate.EstateFlags;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.run.estate.Estate;
import dev.loam.run.estate.EstateChecks;
import dev.loam.views.terminal.Terminal;
import dev.loam.workers.client.RunFollower;
import dev.loam.workers.client.RunLauncher;
import dev.loam.workers.client.RunList;
import dev.loam.workers.job.RunBrief;
import dev.loam.workers.store.RunStore;
import dev.loam.workers.store.SharedStore;
import dev.loam.workers.temporal.Cluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The client's side of a run on workers. */
final class WorkerClient {
  private static final List<Flag> FILES =
      List.of(Flags.VAR_FILE, Flags.TARGET_FILE, Flags.EXCLUDE_FILE);

  private WorkerClient() {}

  private static Cluster cluster(Context context, Arguments arguments) {
    return cluster(context, arguments, Duration.ofSeconds(3));
  }

  static Cluster cluster(Context context, Arguments arguments, Duration grace) {
    return context.closeLater(
        Cluster.connect(
            WorkerFlags.required(context, arguments, WorkerFlags.TEMPORAL), context, grace));
  }

  static SharedStore stores(Context context, Arguments arguments) {
    // Stopping must not cut short the requests that tell the workers of it.
    Context apart =
        context.closeLater(new Context(context.host(), context.workingDirectory(), false));
    return SharedStore.open(WorkerFlags.required(context, arguments, WorkerFlags.STORE), apart);
  }

  static int start(String name, Context context, Arguments typed) {
    Arguments arguments = relative(context, typed);
    Cluster cluster;
    RunStore store;
    try {
      Duration patience =
          arguments.has(WorkerFlags.TIMEOUT)
              ? arguments.duration(WorkerFlags.TIMEOUT)
              : Duration.ofSeconds(30);
      if (patience.toSeconds() < 2 || patience.toMinutes() >= 5) {
        throw new DiagnosticException(
            "Invalid value for " + WorkerFlags.TIMEOUT,
            "It must be at least 2s, and less than 5m.");
      }
      WorkerFlags.required(context, arguments, WorkerFlags.TEMPORAL);
      SharedStore stores = stores(context, arguments);
      Estate estate = EstateFlags.load(EstateFlags.quietSite(context, arguments), arguments);
      List<String> chosen = null;
      if (arguments.operands().isEmpty()) {
        List<Diagnostic> errors = EstateChecks.of(estate);
        if (!errors.isEmpty()) {
          throw new DiagnosticException(errors);
        }
        chosen = EstateFlags.chosen(estate, arguments);
      }
      cluster = cluster(context, arguments);
      stopOnInterrupt(context);
      List<String> words =
          Stream.of(
                  arguments
                      .without(
                          List.of(WorkerFlags.TEMPORAL, WorkerFlags.STORE, WorkerFlags.TIMEOUT))
                      .given()
                      .stream()
                      .map(each -> each.flag() + "=" + each.value()),
                  Stream.of("--"),
                  arguments.operands().stream())
              .flatMap(each -> each)
              .toList();
      store =
          new RunLauncher(cluster, stores, Product.VERSION)
              .start(
                  new RunBrief(
                      name,
                      words,
                      context.workingDirectory().toString(),
                      RunBrief.sent(context.environment()),
                      context.terminal().colour(),
                      patience),
                  estate,
                  chosen,
                  Stream.concat(
                          FILES.stream().flatMap(flag -> arguments.all(flag).stream()),
                          arguments.operands().stream())
                      .map(context::resolve)
                      .filter(Files::isRegularFile)
                      .toList());
    } catch (DiagnosticException e) {
      if (arguments.isOn(Flags.JSON)) {
        context.startView(arguments);
      }
      throw e;
    }
    context
        .terminal()
        .errorLine(
            "Started "
                + store.run()
                + ". If this command dies, \"loam all attach "
                + store.run()
                + "\" shows it again.");
    return new RunFollower(cluster, store, context, screen(context), true).follow();
  }

  static int attach(Context context, Arguments arguments) {
    SharedStore stores = stores(context, arguments);
    RunFollower follower =
        new RunFollower(
            cluster(context, arguments),
            stores.of(arguments.operands().getFirst()),
            context,
            screen(context),
            false);
    follower.requireVersion(Product.VERSION);
    stopOnInterrupt(context);
    return follower.follow();
  }

  static int list(Context context, Arguments arguments) {
    List<RunList.Listed> runs = new RunList(cluster(context, arguments)).all();
    if (runs.isEmpty()) {
      context.terminal().errorLine("Temporal has no runs of loam.");
    }
    runs.forEach(run ->
        context
            .terminal()
            .println(
                "%s  %s  %-11s  %s  %s"
                    .formatted(
                        run.run(),
                        run.started().truncatedTo(ChronoUnit.SECONDS),
                        run.command(),
                        run.user(),
                        run.standing())));
    return 0;
  }

  static int cancel(Context context, Arguments arguments) {
    String run = arguments.operands().getFirst();
    context
        .terminal()
        .println(
            new RunList(cluster(context, arguments)).cancel(run)
                ? "Asked "
                    + run
                    + " to stop: nothing new will start. \"loam all attach "
                    + run
                    + "\" shows how it ends."
                : run + " has ended already.");
    return 0;
  }

  /** A worker's copy has the files only where they are from the estate's folder. */
  private static Arguments relative(Context context, Arguments arguments) {
    UnaryOperator<String> name =
        path ->
            path.startsWith("/")
                ? context.workingDirectory().relativize(context.resolve(path)).toString()
                : path;
    return new Arguments(
        arguments.given().stream()
            .map(each ->
                FILES.contains(each.flag())
                    ? new Arguments.Given(each.flag(), name.apply(each.value()))
                    : each)
            .toList(),
        arguments.operands().stream().map(name).toList());
  }

  /** A hang-up, as when a laptop's connection drops, ends only the client. */
  private static void stopOnInterrupt(Context context) {
    context
        .host()
        .signals()
        .onInterrupt(() -> {
          if (context.cancellation().isRequested()) {
            context.host().signals().exitNow();
          }
          context.cancellation().request();
          context
              .terminal()
              .errorLine(
                  "Stopping: nothing new will start. Interrupt again to leave the workers to wind"
                      + " up unwatched.");
        });
  }

  private static RunFollower.Screen screen(Context context) {
    Terminal terminal = context.terminal();
    return new RunFollower.Screen() {
      // The run must not stop because its client's output has been closed.
      @Override
      public void print(boolean error, byte[] bytes) {
        try {
          OutputStream stream = error ? context.host().err() : context.host().out();
          stream.write(bytes);
          stream.flush();
        } catch (IOException e) {
          throw new DiagnosticException(
              "Cannot print the run's output",
              "The run goes on, and \"loam all attach\" shows it again.");
        }
      }

      @Override
      public void remark(String text) {
        terminal.errorLine(text);
      }

      @Override
      public byte[] readLine() {
        return Prompts.readLine(context.host().in())
            .map(line -> (line + "\n").getBytes(UTF_8))
            .orElse(new byte[0]);
      }
    };
  }
}
