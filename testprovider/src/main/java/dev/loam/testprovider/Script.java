package dev.loam.testprovider;

import dev.loam.plugins.wire.Wire;
import dev.loam.values.NumberValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What an object's arguments tell the provider to do during one step, such as "create". */
final class Script {
  private static final int POLL_MILLISECONDS = 10;

  private final Value object;
  private final String step;
  private final CountDownLatch stopped;
  private final boolean active;
  private final List<Wire.Problem> problems = new ArrayList<>();

  /** Without a "during" argument, the script applies to {@code usualStep}. */
  Script(Value object, String step, String usualStep, CountDownLatch stopped) {
    this.object = object;
    this.step = step;
    this.stopped = stopped;
    String during = Wiring.text(object, "during");
    String condition = Wiring.text(object, "only_if");
    String steps =
        !during.isEmpty()
            ? during
            : Wiring.text(object, "fault").equals("invalid_plan") ? "plan" : usualStep;
    active =
        List.of(steps.split(",")).contains(step)
            && (condition.isEmpty() || Files.exists(Path.of(condition)));
  }

  boolean says(String fault) {
    return active && Wiring.text(object, "fault").equals(fault);
  }

  List<Wire.Problem> problems() {
    return problems;
  }

  /** Does what comes before the step's work, and says whether to go on to that. */
  boolean begin() {
    if (!active) {
      return true;
    }
    die("before");
    if (!pause()) {
      return refuse(Wiring.error("Stopped", "The " + step + " was cut short."));
    }
    if (says("rpc_error")) {
      throw new IllegalStateException("100% scripted + naïve");
    }
    if (says("error")) {
      return refuse(failure());
    }
    if (says("attribute_error")) {
      return refuse(failure().toBuilder().setPath(Wiring.path("value")).build());
    }
    if (says("warning")) {
      problems.add(failure().toBuilder().setSeverity(2).setSummary("Scripted warning").build());
    }
    return true;
  }

  /**
   * Puts the call off if told to, or fails where the client does not allow that. Says whether told.
   */
  boolean defer(Wire.ClientCapabilities client, Consumer<Wire.Deferred> answer) {
    if (says("defer_unasked") || (says("defer") && client.getDeferral())) {
      answer.accept(Wire.Deferred.newBuilder().setReason(3).build());
    } else if (says("defer")) {
      refuse(Wiring.error("Not there yet", "The " + step + " has to wait."));
    }
    return says("defer") || says("defer_unasked");
  }

  /** Does what comes after the work, and returns the value to answer with. */
  Value end(Value result) {
    die("after");
    if (says("hang_after")) {
      awaitStop(Long.MAX_VALUE);
    }
    if (says("partial")) {
      problems.add(failure());
    }
    if (result.isNull()) {
      return result;
    }
    if (says("invalid_plan") || says("inconsistent_result")) {
      return Wiring.with(result, "value", Value.of("not what was asked for"));
    }
    if (says("unknown_after_apply")) {
      return Wiring.with(result, "revision", Value.unknown(Type.NUMBER));
    }
    return says("wrong_type") ? Wiring.with(result, "value", Value.tuple(List.of())) : result;
  }

  boolean refuse(Wire.Problem problem) {
    problems.add(problem);
    return false;
  }

  private Wire.Problem failure() {
    return Wiring.error(
        "Scripted failure",
        "The " + step + " of " + Wiring.text(object, "name") + " was told to go wrong.");
  }

  /** Waits as told, and returns false if the provider was stopped meanwhile. */
  private boolean pause() {
    if (object.attribute("sleep_ms") instanceof NumberValue time
        && awaitStop(time.toLong().orElseThrow())) {
      return false;
    }
    String file = Wiring.text(object, "wait_for");
    while (!file.isEmpty() && !Files.exists(Path.of(file))) {
      if (awaitStop(POLL_MILLISECONDS)) {
        return false;
      }
    }
    return !(says("hang") && awaitStop(Long.MAX_VALUE));
  }

  private boolean awaitStop(long milliseconds) {
    try {
      return (says("ignore_stop") ? new CountDownLatch(1) : stopped)
          .await(milliseconds, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void die(String when) {
    if (says("panic_" + when)) {
      System.err.print(
          "panic: scripted panic during "
              + step
              + " "
              + Wiring.text(object, "secret")
              + "\n\ngoroutine 7 [running]:\n"
              + "main.work()\n\t/src/fake/main.go:12 +0x1d\n".repeat(50));
      Runtime.getRuntime().halt(2);
    }
    if (says("crash_" + when)) {
      Runtime.getRuntime().halt(3);
    }
  }
}
