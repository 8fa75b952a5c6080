package dev.loam.cli.workers;

import dev.loam.cli.context.Context;
import dev.loam.cli.context.Host;
import dev.loam.cli.context.Keyboard;
import dev.loam.cli.estate.AllApplyCommand;
import dev.loam.cli.estate.AllPlanCommand;
import dev.loam.cli.estate.EstateFlags;
import dev.loam.cli.estate.WorkforceCommand;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flags;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Product;
import dev.loam.model.event.EstateObserver;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.InternalErrors;
import dev.loam.run.estate.Workforce;
import dev.loam.run.project.Whereabouts;
import dev.loam.run.work.EstateSite;
import dev.loam.views.run.EstateView;
import dev.loam.workers.EstateWorker;
import dev.loam.workers.job.Frontend;
import dev.loam.workers.job.OutputCollector;
import dev.loam.workers.job.RunBrief;
import dev.loam.workers.store.SharedStore;
import dev.loam.workers.temporal.Queues;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives a worker the command's flags and views. */
final class WorkerFrontend implements Frontend {
  private WorkerFrontend() {}

  static void serve(Context context, Arguments arguments, String pool, int roots) {
    WorkerFlags.required(context, arguments, WorkerFlags.TEMPORAL);
    SharedStore stores = WorkerClient.stores(context, arguments);
    EstateWorker worker =
        new EstateWorker(
            WorkerClient.cluster(context, arguments, Duration.ofSeconds(20)),
            stores,
            new Queues(Product.VERSION, pool),
            roots,
            context,
            new WorkerFrontend(),
            context.terminal()::println);
    Cancellation stop = new Cancellation();
    context
        .host()
        .signals()
        .onStop(() -> {
          if (stop.isRequested()) {
            context.host().signals().exitNow();
          }
          stop.request();
          context
              .terminal()
              .errorLine(
                  "Stopping once the running roots are done. Interrupt again to end at once; the"
                      + " journal keeps track either way.");
        });
    worker.serve(stop);
  }

  @Override
  public Sitting open(
      RunBrief brief,
      Path directory,
      Map<String, String> environment,
      Whereabouts whereabouts,
      InputStream in,
      OutputCollector output) {
    WorkforceCommand command =
        switch (brief.command()) {
          case "all plan" -> new AllPlanCommand();
          case "all apply" -> new AllApplyCommand(false);
          case "all destroy" -> new AllApplyCommand(true);
          default -> throw new IllegalArgumentException(brief.command());
        };
    Arguments arguments = Arguments.parse(brief.command(), command.usage(), brief.words());
    Context context =
        new Context(
                new Host(
                    directory,
                    environment,
                    in,
                    output.stream(false),
                    output.stream(true),
                    Keyboard.NONE,
                    Host.Signals.NONE),
                directory,
                brief.colour())
            .away(whereabouts);
    context.follow(arguments);
    EstateView view =
        arguments.isOn(Flags.JSON)
            ? EstateView.json(context.terminal())
            : EstateView.text(context.terminal(), false);
    return new Seated(command, arguments, context, view);
  }

  private record Seated(
      WorkforceCommand called, Arguments arguments, Context context, EstateView view)
      implements Sitting {
    @Override
    public EstateSite site(EstateObserver observer) {
      return EstateFlags.site(context, arguments, observer);
    }

    @Override
    public int command(Function<EstateSite, Workforce> hire) {
      int status = 1;
      try {
        status = called.run(context, arguments, hire);
      } catch (DiagnosticException e) {
        context.report(e.diagnostics());
      } catch (RuntimeException | Error e) {
        context.report(List.of(InternalErrors.describe(e, "conducting the run", context.log())));
      }
      return context.release() ? status : 1;
    }

    @Override
    public void atRest(Runnable action) {
      synchronized (context.terminal()) {
        context.terminal().flush();
        action.run();
      }
    }

    @Override
    public void close() {
      view.close();
      context.release();
      context.close();
    }
  }
}
