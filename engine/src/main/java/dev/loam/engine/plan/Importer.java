package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Import;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.eval.Phase;
import dev.loam.engine.eval.Subject;
import dev.loam.engine.object.LiveObject;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.event.Event;
import dev.loam.model.plan.Importing;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.MappingValue;
import dev.loam.values.SequenceValue;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.Values;
import dev.loam.values.convert.Conversions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out what {@code import} blocks ask for, and fetches those objects. */
final class Importer {
  record Request(Importing importing, Import block) {}

  private final Phase phase;
  private final Map<InstanceAddress, Request> requests = new LinkedHashMap<>();

  private Importer(Phase phase) {
    this.phase = phase;
  }

  /** What the blocks for one resource ask for. */
  static Map<InstanceAddress, Request> requests(Phase phase, List<Import> blocks) {
    Importer importer = new Importer(phase);
    blocks.forEach(importer::expand);
    return importer.requests;
  }

  private void expand(Import block) {
    Scope scope = new ModuleScope(phase, phase.root());
    if (block.forEach() == null) {
      add(block, scope);
      return;
    }
    Value each = known(block.forEach(), scope, "for_each");
    if (!(each instanceof SequenceValue || each instanceof MappingValue)) {
      throw invalid("for_each", "It must be a collection.", block.forEach());
    }
    List<Value> values = Values.children(each);
    for (int i = 0; i < values.size(); i++) {
      Value key =
          each instanceof MappingValue mapping
              ? Value.of(mapping.entries().keyAt(i))
              : each instanceof SetValue ? values.get(i) : Value.of(i);
      add(
          block,
          scope.with(Map.of("each", Value.object(Map.of("key", key, "value", values.get(i))))));
    }
  }

  private void add(Import block, Scope scope) {
    ModuleInstance module = ModuleInstance.ROOT;
    for (int i = 0; i < block.moduleKeys().size(); i++) {
      module =
          module.child(
              block.resource().module().calls().get(i),
              key(block.moduleKeys().get(i).orElse(null), scope));
    }
    InstanceAddress address =
        new ResourceAddress(module, block.resource().name()).instance(key(block.key(), scope));
    Importing importing =
        block.id() != null
            ? new Importing(id(block.id(), scope), Value.NULL, null)
            : new Importing(null, identity(block, scope), null);
    if (requests.put(address, new Request(importing, block)) instanceof Request other) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Imported twice",
              "The block at %s also imports %s.".formatted(other.block().range(), address),
              block.range()));
    }
  }

  private InstanceKey key(@Nullable Expression expression, Scope scope) {
    if (expression == null) {
      return InstanceKey.NONE;
    }
    InstanceKey key = InstanceKey.of(known(expression, scope, "key"));
    if (key == null) {
      throw invalid("key", "It must be a string or a whole number.", expression);
    }
    return key;
  }

  private String id(Expression expression, Scope scope) {
    Value value = known(expression, scope, "id").unmarked();
    String id =
        value.type() instanceof Type.Primitive
            ? Conversions.convert(value, Type.STRING).asString()
            : "";
    if (id.isEmpty()) {
      throw invalid("id", "It must be a string that is not empty.", expression);
    }
    return id;
  }

  private Value identity(Import block, Scope scope) {
    Expression expression = requireNonNull(block.identity());
    ObjectSchema schema =
        phase
            .services()
            .providers()
            .resource(block.provider().source(), block.resource().name())
            .identity();
    if (schema == null) {
      throw invalid(
          "identity",
          block.resource().name().type() + " has no identity, so import it by id.",
          expression);
    }

    try {
      return Conversions.convert(
          known(expression, scope, "identity").unmarkedDeep(), schema.writtenType());
    } catch (ValueException e) {
      throw invalid(
          "identity", "It does not fit the provider's schema: " + e.describe() + ".", expression);
    }
  }

  private Value known(Expression expression, Scope scope, String argument) {
    Value value = phase.evaluate(expression, scope);
    String problem =
        value.isNull()
            ? "is null"
            : !value.isWhollyKnown()
                ? "is not known until apply"
                : value.deepMarks().ephemeral()
                    ? "is ephemeral"
                    : value.marks().sensitive() && !argument.equals("id") ? "is sensitive" : null;
    if (problem != null) {
      throw invalid(
          argument, "It " + problem + ", but the plan has to use it and show it.", expression);
    }
    return value;
  }

  private static DiagnosticException invalid(
      String argument, String detail, Expression expression) {
    return new DiagnosticException(
        Diagnostic.error("Invalid import " + argument, detail, expression.range()));
  }

  /** Looks the object up, reads it, and puts it into the prior state. */
  static LiveObject adopt(Draft draft, Subject subject, Importing importing) {
    LiveObject found =
        subject.announce(
            Event.Operation.IMPORT,
            importing.id() == null ? importing.identity() : Value.of(importing.id()),
            () -> {
              List<Provider.Imported> objects =
                  subject
                      .accept(
                          subject
                              .provider()
                              .importObject(subject.type(), importing.id(), importing.identity()))
                      .stream()
                      .filter(imported ->
                          imported.type().equals(subject.type())
                              && !imported.object().value().isNull())
                      .toList();
              if (objects.size() != 1) {
                throw subject.failure(
                    "Cannot import " + subject.address(),
                    "The provider found %d objects, where it takes exactly one."
                        .formatted(objects.size()));
              }
              RemoteObject remote = objects.getFirst().object();
              return LiveObject.of(
                  subject.schema(),
                  remote.withValue(Refresher.storable(subject, remote.value())),
                  List.of(),
                  false);
            });
    Refresher refresher = new Refresher(draft);
    LiveObject object = refresher.read(subject, found, List.of());
    if (!object.exists()) {
      throw subject.failure(
          "Cannot import " + subject.address(),
          "The provider says that no such object exists. Check the id, and the account and region"
              + " that the provider is configured for.");
    }
    refresher.keep(subject, object, null);
    return object;
  }
}
