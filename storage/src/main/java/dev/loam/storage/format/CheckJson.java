package dev.loam.storage.format;

import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.CheckResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The {@code check_results} of format 4. */
public final class CheckJson {
  private CheckJson() {}

  private static String word(CheckResult.Kind kind) {
    return kind == CheckResult.Kind.VARIABLE ? "var" : word((Enum<?>) kind);
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static void write(JsonGenerator out, List<CheckResult> results) {
    writeList(
        out,
        results,
        result -> {
          out.writeStringProperty("object_kind", word(result.kind()))
              .writeStringProperty("config_addr", result.address())
              .writeStringProperty("status", word(result.status()));
          writeList(
              out.writeName("objects"),
              result.instances(),
              instance -> {
                out.writeStringProperty("object_addr", result.address(instance))
                    .writeStringProperty("status", word(instance.status()));
                if (!instance.failures().isEmpty()) {
                  ObjectJson.writeTexts(out, "failure_messages", instance.failures());
                }
              });
        });
  }

  private static <T> void writeList(JsonGenerator out, List<T> items, Consumer<T> fields) {
    if (items.isEmpty()) {
      out.writeNull();
      return;
    }
    out.writeStartArray();
    for (T item : items) {
      out.writeStartObject();
      fields.accept(item);
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private static final class Fields {
    String kind = "";
    String address = "";
    CheckResult.Status status = CheckResult.Status.UNKNOWN;
    List<Fields> objects = List.of();
    List<String> failures = List.of();
  }

  /**
   * Kinds of check that a later release may add are passed over: the next run works all of them out
   * again.
   */
  public static List<CheckResult> read(JsonReader in) {
    List<CheckResult> results = new ArrayList<>();
    for (Fields block : in.list(() -> fields(in))) {
      for (CheckResult.Kind kind : CheckResult.Kind.values()) {
        if (word(kind).equals(block.kind)) {
          // "output.name" and the like have the shape of a resource's address.
          InstanceAddress address = Addresses.instance(block.address);
          results.add(
              new CheckResult(
                  kind,
                  address.module().path(),
                  address.name().toString(),
                  block.status,
                  block.objects.stream().map(CheckJson::instance).toList()));
        }
      }
    }
    results.sort(Comparator.comparing(CheckResult::address));
    return results;
  }

  private static CheckResult.Instance instance(Fields object) {
    InstanceAddress address = Addresses.instance(object.address);
    return new CheckResult.Instance(
        address.module(), address.key(), object.status, object.failures);
  }

  private static Fields fields(JsonReader in) {
    Fields fields = new Fields();
    in.fields(name -> {
      switch (name) {
        case "object_kind" -> fields.kind = in.text();
        case "config_addr", "object_addr" -> fields.address = in.text();
        case "status" -> fields.status = in.constant(CheckResult.Status.class);
        case "objects" -> fields.objects = in.list(() -> fields(in));
        case "failure_messages" -> fields.failures = in.list(in::text);
        default -> in.skip();
      }
    });
    return fields;
  }
}
