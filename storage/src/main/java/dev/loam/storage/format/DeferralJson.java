package dev.loam.storage.format;

import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Deferral;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;

/** A saved plan's deferrals. */
final class DeferralJson {
  private static final Pattern DEPOSED = Pattern.compile("(?s)(.*) \\(deposed object (\\w+)\\)");

  private DeferralJson() {}

  static void write(JsonGenerator out, Deferral deferral) {

    out.writeStartObject()
        .writeStringProperty("kind", deferral.subject().kind().name())
        .writeStringProperty("subject", deferral.subject().toString())
        .writeStringProperty("cause", deferral.cause().name())
        .writeStringProperty("reason", deferral.reason())
        .writeEndObject();
  }

  /** Versions 1 and 2 also list values, which follow from the rest. */
  static Optional<Deferral> read(String kind, String text, String cause, String reason) {
    Deferral.Subject subject =
        switch (kind) {
          case "RESOURCE" -> new Deferral.OfResource(Addresses.instance(text).resource().config());
          case "INSTANCE" -> new Deferral.OfInstance(Addresses.instance(text));
          case "MODULE" ->
              new Deferral.OfModule(Addresses.module(text.replace(" (its instances)", "")).path());
          case "PROVIDER" -> new Deferral.OfProvider(Addresses.provider(text));
          case "OUTPUT" -> new Deferral.OfOutput(text.substring("output.".length()));
          case "DELETION" -> new Deferral.OfDeletion(object(text));
          case "VALUE" -> null;
          default -> throw new FormatException("it defers something of an unknown kind");
        };
    return Optional.ofNullable(subject)
        .map(found -> new Deferral(found, Deferral.Cause.valueOf(cause), reason));
  }

  private static ObjectAddress object(String text) {
    Matcher deposed = DEPOSED.matcher(text);
    return deposed.matches()
        ? new ObjectAddress(Addresses.instance(deposed.group(1)), deposed.group(2))
        : Addresses.instance(text).current();
  }
}
