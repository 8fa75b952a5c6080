package dev.loam.engine.eval;

import dev.loam.config.tree.ProvisionerBlock;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.schema.AttributeSchema;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.Consumer;

/** Evaluates, validates and runs one provisioner block. */
public final class Provisioning {
  private final Phase phase;
  private final ProvisionerBlock block;
  private final Provisioner provisioner;
  private final Value config;
  private final Value connection;

  public Provisioning(ProvisionerBlock block, ModuleScope scope) {
    this.phase = scope.phase();
    this.block = block;
    Provisioners all = phase.services().provisioners();
    Provisioner named = all.byName().get(block.type());
    if (named == null) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Unknown provisioner",
              "There is no provisioner \"%s\", only: %s."
                  .formatted(block.type(), String.join(", ", all.byName().keySet())),
              block.range()));
    }
    provisioner = named;
    config = phase.decode(block.body(), named.schema(), scope);
    // Either block may leave out what the other sets, so each is read with nothing required.
    ObjectSchema partial =
        block.connections().size() < 2
            ? all.connection()
            : ObjectSchema.of(
                all.connection()
                    .attributes()
                    .mapValues((_, attribute) -> AttributeSchema.optional(attribute.type())));
    connection =
        block.connections().stream()
            .map(body -> phase.decode(body, partial, scope))
            .reduce((outer, inner) ->
                Value.object(
                    inner
                        .entries()
                        .mapValues(
                            (name, value) -> value.isNull() ? outer.attribute(name) : value)))
            .orElse(Value.NULL);
  }

  public void validate() {
    phase.accept(locate(provisioner.validate(config.unmarkedDeep())));
  }

  public void run(ObjectAddress address) {
    Listener listener = phase.services().listener();
    listener.on(new Event.ProvisionerStarted(address, block.type()));
    boolean secret = config.containsMarks();
    Consumer<String> output =
        line -> listener.on(new Event.ProvisionerOutput(address, block.type(), line));
    if (secret) {
      output.accept("(output hidden, since the provisioner has a sensitive or ephemeral argument)");
    }
    try {
      if (!config.isWhollyKnown() || !connection.isWhollyKnown()) {
        throw new DiagnosticException(
            "Provisioner has an unknown argument",
            "It refers to an object that this run left out.");
      }
      provisioner.run(
          config.unmarkedDeep(),
          connection.unmarkedDeep(),
          secret ? _ -> {} : output,
          phase.services().cancellation());
      listener.on(new Event.ProvisionerEnded(address, block.type(), true));
    } catch (DiagnosticException e) {
      listener.on(new Event.ProvisionerEnded(address, block.type(), false));
      if (block.continueOnFailure() && !phase.isStopping()) {
        return;
      }
      // The details quote the command and its output, in which a secret may have been transformed.
      throw new DiagnosticException(
          locate(
              !secret
                  ? e.diagnostics()
                  : e.diagnostics().stream()
                      .map(failure ->
                          Diagnostic.error(
                              failure.summary(),
                              "The details are hidden, since the provisioner has a sensitive or"
                                  + " ephemeral argument."))
                      .toList()));
    }
  }

  private List<Diagnostic> locate(List<Diagnostic> found) {
    return found.stream()
        .map(diagnostic ->
            Subject.locate(diagnostic, block.body(), provisioner.schema(), block.range()))
        .toList();
  }
}
