package dev.loam.views.run;

import dev.loam.model.Phrase;
import dev.loam.model.event.Event;
import dev.loam.values.ObjectValue;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.views.value.ValueText;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The words of progress lines, which text and JSON share. */
final class Wording {
  /** The attribute by which a reader knows an object. */
  record Label(String key, String value) {
    @Override
    public String toString() {
      return key + "=" + value;
    }
  }

  private Wording() {}

  /** The id or else the name, unless it is sensitive. */
  static @Nullable Label label(Value object) {
    if (!(object instanceof ObjectValue known)) {
      return null;
    }
    for (String key : List.of("id", "name")) {
      if (known.entries().get(key) instanceof StringValue(String text) && !text.isEmpty()) {
        return new Label(key, text);
      }
    }
    return null;
  }

  static String identity(Value identity) {
    return identity.entries().entrySet().stream()
        .filter(entry -> !entry.getValue().isNull())
        .map(entry ->
            entry.getKey()
                + "="
                + (entry.getValue() instanceof StringValue(String text)
                    ? text
                    : ValueText.of(entry.getValue())))
        .collect(Collectors.joining(","));
  }

  static String suffix(@Nullable Label label) {
    return label == null ? "" : " [" + label + "]";
  }

  static String doing(Event.Operation operation) {
    return switch (operation) {
      case REFRESH -> Phrase.REFRESHING.toString();
      case IMPORT -> "Preparing import";
      case READ -> "Reading";
      case CREATE -> "Creating";
      case UPDATE -> "Modifying";
      case DELETE -> "Destroying";
      case FORGET -> "Removing";
      case OPEN -> "Opening";
      case RENEW -> "Renewing";
      case CLOSE -> "Closing";
      case INVOKE -> "Invoking";
    };
  }

  static String noun(Event.Operation operation) {
    return switch (operation) {
      case REFRESH -> "Refresh";
      case IMPORT -> "Import";
      case READ -> "Read";
      case CREATE -> "Creation";
      case UPDATE -> "Modifications";
      case DELETE -> "Destruction";
      case FORGET -> "Removal";
      case OPEN, RENEW, CLOSE, INVOKE -> doing(operation);
    };
  }

  /** Whether the operation's duration is reported, while it runs and when it ends. */
  static boolean isTimed(Event.Operation operation) {
    return operation != Event.Operation.REFRESH
        && operation != Event.Operation.IMPORT
        && operation != Event.Operation.FORGET;
  }

  static boolean isEphemeral(Event.Operation operation) {
    return operation == Event.Operation.OPEN
        || operation == Event.Operation.RENEW
        || operation == Event.Operation.CLOSE;
  }

  static long seconds(Duration elapsed) {
    return elapsed.plusMillis(500).toSeconds();
  }

  /** Such as 5s, 1m0s or 2h0m5s. */
  static String duration(Duration elapsed) {
    long seconds = seconds(elapsed);
    return (seconds >= 3600 ? seconds / 3600 + "h" : "")
        + (seconds >= 60 ? seconds / 60 % 60 + "m" : "")
        + seconds % 60
        + "s";
  }
}
