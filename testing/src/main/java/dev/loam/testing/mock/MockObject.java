package dev.loam.testing.mock;

import dev.loam.engine.apply.Applied;
import dev.loam.engine.object.Parts;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.provider.InProcessProvider;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.RemoteObject;
import dev.loam.model.provider.Reply;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.state.StoredAttributes;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers for one object without touching anything real. Only validation and functions reach the
 * provider.
 *
 * @param given an object of values for computed attributes, or a null value
 * @param importable whether an override, rather than a mock alone, is behind it
 */
record MockObject(
    Provider real,
    ObjectSchema schema,
    MadeUp madeUp,
    Value given,
    boolean duringPlan,
    boolean importable)
    implements InProcessProvider {
  @Override
  public Reply<Planned> plan(
      String type, RemoteObject prior, Value proposed, Value config, Value meta) {
    Value planned =
        proposed.isNull() || !prior.value().isNull()
            ? proposed
            : duringPlan ? complete(proposed) : MadeUp.pending(schema, proposed);
    return Reply.of(
        new Planned(prior.withValue(Parts.withoutWriteOnly(schema, planned)), List.of(), false));
  }

  @Override
  public Reply<Applied> apply(
      String type, Value prior, RemoteObject planned, Value config, Value meta) {
    Value value = planned.value();
    return Reply.of(
        new Applied(
            planned.withValue(
                value.isWhollyKnown() ? value : complete(Values.unknownAsNull(value))),
            false));
  }

  @Override
  public Reply<Value> readData(String type, Value config, Value meta) {
    return Reply.of(complete(config));
  }

  @Override
  public Reply<List<Imported>> importObject(String type, @Nullable String id, Value identity) {
    if (!importable) {
      throw new DiagnosticException(
          "A mock has nothing to import",
          "Add an override_resource block that gives the object's values.");
    }
    return Reply.of(
        List.of(
            new Imported(
                type, new RemoteObject(complete(schema.emptyValue()), Bytes.EMPTY, Value.NULL))));
  }

  @Override
  public Reply<Opened> open(String type, Value config) {
    return Reply.of(new Opened(complete(config), new Lease(Bytes.EMPTY, null)));
  }

  @Override
  public Reply<Lease> renew(String type, Bytes privateData) {
    return Reply.of(new Lease(privateData, null));
  }

  @Override
  public List<Diagnostic> close(String type, Bytes privateData) {
    return List.of();
  }

  /** A test's state was written moments ago, under the same schema. */
  @Override
  public Reply<Value> upgrade(
      String type, long version, Bytes attributes, @Nullable NameMap<String> flatAttributes) {
    return Reply.of(StoredAttributes.decode(attributes, schema.type()));
  }

  @Override
  public Reply<Value> upgradeIdentity(String type, long version, Bytes identity) {
    return real.upgradeIdentity(type, version, identity);
  }

  @Override
  public Reply<RemoteObject> move(String type, String sourceType, StoredObject source) {
    return real.move(type, sourceType, source);
  }

  @Override
  public List<Diagnostic> validate(ResourceMode mode, String type, Value config) {
    return real.validate(mode, type, config);
  }

  @Override
  public Value call(String function, List<Value> arguments) {
    return real.call(function, arguments);
  }

  private Value complete(Value object) {
    return madeUp.complete(schema, object, given);
  }
}
