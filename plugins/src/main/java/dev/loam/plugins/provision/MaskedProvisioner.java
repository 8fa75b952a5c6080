package dev.loam.plugins.provision;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Secrets;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.NameMap;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/**
 * Masks secrets in what a provisioner's errors quote: its output, and the machine that it went to.
 */
public record MaskedProvisioner(Provisioner provisioner, Secrets secrets) implements Provisioner {
  private static final List<String> QUOTED =
      List.of("host", "user", "bastion_host", "bastion_user");

  public static Provisioners all(Provisioners plain, Secrets secrets) {
    return new Provisioners(
        plain.byName().mapValues((_, each) -> new MaskedProvisioner(each, secrets)),
        plain.connection());
  }

  @Override
  public ObjectSchema schema() {
    return provisioner.schema();
  }

  @Override
  public List<Diagnostic> validate(Value config) {
    return provisioner.validate(config);
  }

  @Override
  public void run(
      Value config, Value connection, Consumer<String> output, Cancellation cancellation) {
    Map<String, String> masked =
        new ConcurrentSkipListMap<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(NameMap.ORDER));
    Consumer<String> note =
        text -> {
          String shown = secrets.mask(text);
          if (!shown.equals(text)) {
            masked.put(text, shown);
          }
        };
    for (String name : QUOTED) {
      if (!connection.isNull()
          && connection.entries().get(name) instanceof StringValue(String text)) {
        note.accept(text);
      }
    }
    try {
      provisioner.run(config, connection, note.andThen(output), cancellation);
    } catch (DiagnosticException e) {
      throw masked.isEmpty()
          ? e
          : new DiagnosticException(
              e.diagnostics().stream()
                  .map(error -> error.reworded(text -> replace(text, masked)))
                  .toList());
    }
  }

  private static String replace(String text, Map<String, String> masked) {
    String result = text;
    for (Map.Entry<String, String> entry : masked.entrySet()) {
      result = result.replace(entry.getKey(), entry.getValue());
    }
    return result;
  }
}
