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

/** Evaluates, validates and runs provisioner blocks. */
public record Provisioning(Services services, StrictEvaluator evaluation) {
  private record Prepared(
      ProvisionerBlock block, Provisioner provisioner, Value config, Value connection) {
    List<Diagnostic> locate(List<Diagnostic> found) {
      return found.stream()
          .map(diagnostic ->
              Subject.locate(diagnostic, block.body(), provisioner.schema(), block.range()))
          .toList();
    }
  }

  private Prepared prepare(ProvisionerBlock block, ModuleScope scope) {
    Provisioners all = services.provisioners();
    Provisioner named = all.byName().get(block.type());
    if (named == null) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Unknown provisioner",
              "There is no provisioner \"%s\", only: %s."
                  .formatted(block.type(), String.join(", ", all.byName().keySet())),
              block.range()));
    }
    Value config = evaluation.decode(block.body(), named.schema(), scope);
    // Either block may leave out what the other sets, so each is read with nothing required.
    ObjectSchema partial =
        block.connections().size() < 2
            ? all.connection()
            : ObjectSchema.of(
                all.connection()
                    .attributes()
                    .mapValues((_, attribute) -> AttributeSchema.optional(attribute.type())));
    Value connection =
        block.connections().stream()
            .map(body -> evaluation.decode(body, partial, scope))
            .reduce((outer, inner) ->
                Value.object(
                    inner
                        .entries()
                        .mapValues(
                            (name, value) -> value.isNull() ? outer.attribute(name) : value)))
            .orElse(Value.NULL);
    return new Prepared(block, named, config, connection);
  }

  public void validate(ProvisionerBlock block, ModuleScope scope) {
    Prepared prepared = prepare(block, scope);
    evaluation
        .supervisor()
        .accept(prepared.locate(prepared.provisioner().validate(prepared.config().unmarkedDeep())));
  }

  public void run(ProvisionerBlock block, ModuleScope scope, ObjectAddress address) {
    Prepared prepared = prepare(block, scope);
    Value config = prepared.config();
    Value connection = prepared.connection();
    Listener listener = services.listener();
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
      prepared
          .provisioner()
          .run(
              config.unmarkedDeep(),
              connection.unmarkedDeep(),
              secret ? _ -> {} : output,
              services.cancellation());
      listener.on(new Event.ProvisionerEnded(address, block.type(), true));
    } catch (DiagnosticException e) {
      listener.on(new Event.ProvisionerEnded(address, block.type(), false));
      if (block.continueOnFailure() && !evaluation.supervisor().isStopping()) {
        return;
      }
      // The details quote the command and its output, in which a secret may have been transformed.
      throw new DiagnosticException(
          prepared.locate(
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
}
