package dev.loam.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.Import;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.ProviderKeys;
import dev.loam.engine.eval.StrictEvaluator;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.plan.Importing;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.Schemas;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what {@code import} blocks ask for. */
final class ImportRequests {
  record Request(Importing importing, ProviderAddress provider, Import block) {}

  private final Configuration configuration;
  private final Schemas schemas;
  private final StrictEvaluator evaluation;
  private final Map<ConfigResource, List<Import>> blocks;

  ImportRequests(Configuration configuration, Schemas schemas, StrictEvaluator evaluation) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.evaluation = evaluation;
    blocks =
        configuration.root().imports().stream().collect(Collectors.groupingBy(Import::resource));
  }

  /** What the blocks for one resource ask for. */
  Map<InstanceAddress, Request> of(ConfigResource resource, Frame root) {
    Map<InstanceAddress, Request> requests = new LinkedHashMap<>();
    blocks
        .getOrDefault(resource, List.of())
        .forEach(block -> expand(block, root.scope(), requests));
    return requests;
  }

  private void expand(Import block, Scope scope, Map<InstanceAddress, Request> requests) {
    if (block.forEach() == null) {
      add(block, scope, requests);
      return;
    }
    // OpenTofu lets such a block pass for as long as it has no elements.
    if (configuration.resource(block.resource()) == null
        && configuration.dialect() == Dialect.TERRAFORM) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Nothing to import into",
              "The configuration has no "
                  + block.resource()
                  + ". Write its resource block, since none can be generated for an import with"
                  + " for_each.",
              block.range()));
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
          scope.with(Map.of("each", Value.object(Map.of("key", key, "value", values.get(i))))),
          requests);
    }
  }

  private void add(Import block, Scope scope, Map<InstanceAddress, Request> requests) {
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
    ProviderAddress provider =
        block.providerKey() instanceof Expression key
            ? block
                .provider()
                .instance(ProviderKeys.checked(evaluation.evaluate(key, scope), key, scope))
            : block.provider();
    if (requests.put(address, new Request(importing, provider, block)) instanceof Request other) {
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
        schemas.resource(block.provider().source(), block.resource().name()).identity();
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
    Value value = evaluation.evaluate(expression, scope);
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
}
