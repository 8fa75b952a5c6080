package dev.loam.functions;

import static dev.loam.functions.Definitions.neverNull;
import static dev.loam.functions.Definitions.onTexts;
import static dev.loam.functions.Definitions.undefined;

import dev.loam.hcl.eval.Function;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Functions of RFC 3339 timestamps. */
final class TimeFunctions {
  private TimeFunctions() {}

  static Function create(String name, FunctionContext context) {
    return switch (name) {
      case "formatdate" ->
          onTexts(
              "Writes a timestamp in another layout.",
              "format",
              "time",
              (format, time) -> DateLayout.format(format, Timestamps.parse(time, 1)));
      case "timeadd" ->
          Function.builder("Adds a duration, such as 1h30m, to a timestamp.")
              .parameter("timestamp", Type.STRING)
              .parameter("duration", Type.STRING)
              .returns(Type.STRING)
              .build((arguments, _) ->
                  Value.of(
                      Timestamps.format(
                          Timestamps.parse(arguments.get(0).asString(), 0)
                              .plusNanos(Timestamps.nanoseconds(arguments.get(1).asString(), 1)))));
      case "timecmp" ->
          neverNull("Gives -1, 0 or 1 as the first timestamp is before, at or after the second.")
              .parameter("timestamp_a", Type.STRING)
              .parameter("timestamp_b", Type.STRING)
              .returns(Type.NUMBER)
              .build((arguments, _) ->
                  Value.of(
                      Integer.signum(
                          Timestamps.parseLeniently(arguments.get(0).asString(), 0)
                              .compareTo(
                                  Timestamps.parseLeniently(arguments.get(1).asString(), 1)))));
      case "timestamp" ->
          clock(
              "Gives the current time, which is unknown until apply.",
              () -> context.pure() ? null : Instant.now());
      case "plantimestamp" ->
          clock("Gives the time at which the plan was made.", context::planTimestamp);
      default -> throw undefined(name);
    };
  }

  private static Function clock(String description, Supplier<@Nullable Instant> clock) {
    return neverNull(description)
        .returns(Type.STRING)
        .build((_, type) -> {
          Instant time = clock.get();
          return time == null
              ? Value.unknown(type)
              : Value.of(
                  Timestamps.format(
                      new Timestamp(LocalDateTime.ofInstant(time, ZoneOffset.UTC), 0)));
        });
  }
}
