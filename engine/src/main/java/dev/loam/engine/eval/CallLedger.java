package dev.loam.engine.eval;

import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionException;
import dev.loam.hcl.eval.Parameter;
import dev.loam.model.plan.Plan;
import dev.loam.values.NameMap;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.codec.Hashes;
import dev.loam.values.codec.ValueMessagePack;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds the functions that look outside the configuration, at files or through a provider, to one
 * result for the same arguments, from the start of a plan to the end of its apply.
 */
public final class CallLedger {
  /** Holds no function to anything. */
  public static final CallLedger NONE = new CallLedger(Map.of(), false);

  private final Map<String, String> results;
  private final boolean recording;

  private CallLedger(Map<String, String> results, boolean recording) {
    this.results = results;
    this.recording = recording;
  }

  public static CallLedger recording() {
    return new CallLedger(new ConcurrentHashMap<>(), true);
  }

  /** A call that the plan could not make is free: a template may hold {@code uuid()}. */
  public static CallLedger heldTo(Plan plan) {
    return new CallLedger(plan.functionResults(), false);
  }

  /** The digest of each call, with that of its result. */
  public NameMap<String> results() {
    return NameMap.copyOf(results);
  }

  /** Takes over the calls behind a value that is used again. */
  void include(CallLedger earlier) {
    if (recording) {
      earlier.results.forEach(results::putIfAbsent);
    }
  }

  public Function watch(String written, Function function) {
    if (!recording && results.isEmpty()) {
      return function;
    }
    String name = written.startsWith("core::") ? written.substring("core::".length()) : written;
    if (!name.startsWith("file")
        && !name.equals("templatefile")
        && !name.startsWith("provider::")) {
      return function;
    }
    Function.Builder watched = Function.builder(function.description());
    function.parameters().forEach(parameter -> watched.parameter(open(parameter)));
    if (function.variadic() != null) {
      watched.variadic(open(function.variadic()));
    }
    return watched.build((arguments, _) -> check(name, arguments, function.call(arguments)));
  }

  /** The function itself deals with unknowns and marks. */
  private static Parameter open(Parameter parameter) {
    return parameter.orUnknown().orDynamicType().orMarked();
  }

  private Value check(String name, List<Value> arguments, Value result) {
    Value call = Value.tuple(List.of(Value.of(name), Value.tuple(arguments)));
    // A digest in a saved plan would let an ephemeral value be guessed at.
    if (!call.isWhollyKnown() || !result.isWhollyKnown() || call.deepMarks().ephemeral()) {
      return result;
    }
    String now = digest(result);
    String before = recording ? results.putIfAbsent(digest(call), now) : results.get(digest(call));
    if (before != null && !before.equals(now)) {
      throw FunctionException.quotingNothing(
          -1,
          "it gave another result "
              + (recording ? "earlier in this plan" : "when the plan was made")
              + ", so what it reads has changed since; plan again");
    }
    return result;
  }

  private static String digest(Value value) {
    return Base64.getEncoder()
        .withoutPadding()
        .encodeToString(Hashes.sha256(ValueMessagePack.encode(value.unmarkedDeep(), Type.ANY)));
  }
}
