package dev.loam.model.provider;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.Bytes;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.state.StoredObject;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One provider process. Many threads call it at once, and no value passed to it has marks. What the
 * provider objects to comes back in the reply. A call that got no usable answer throws {@link
 * NoAnswerException}; one that was never sent throws a plain {@link DiagnosticException}. {@code
 * meta} is the module's {@code provider_meta}, or a null value.
 */
public interface Provider extends AutoCloseable {
  /**
   * {@code legacy} says that the provider uses the old SDK, whose answers are not held to the
   * rules.
   */
  record Planned(RemoteObject object, List<ValuePath> replacePaths, boolean legacy) {}

  record Applied(RemoteObject object, boolean legacy) {}

  record Imported(String type, RemoteObject object) {}

  record Opened(Value value, Lease lease) {}

  record Lease(Bytes privateData, @Nullable Instant renewAt) {}

  /** One result of a list. The object is a null value unless it was asked for. */
  record Listed(String displayName, Value identity, Value object) {}

  /** From now on, the calls that plan, read, import or open may throw {@link DeferredException}. */
  default void allowDeferral() {}

  List<Diagnostic> validateConfiguration(Value config);

  List<Diagnostic> configure(Value config);

  List<Diagnostic> validate(ResourceMode mode, String type, Value config);

  /** Takes the object's JSON or flat attributes to the current schema. */
  Reply<Value> upgrade(
      String type, long version, Bytes attributes, @Nullable NameMap<String> flatAttributes);

  Reply<Value> upgradeIdentity(String type, long version, Bytes identity);

  /** The value is null if the object is gone. */
  Reply<RemoteObject> read(String type, RemoteObject current, Value meta);

  /**
   * With a null {@code proposed} this plans a deletion, and asks the provider only if it wants
   * that.
   */
  Reply<Planned> plan(String type, RemoteObject prior, Value proposed, Value config, Value meta);

  Reply<Applied> apply(String type, Value prior, RemoteObject planned, Value config, Value meta);

  /** Looks an object up by its id or, if that is null, by its identity. */
  Reply<List<Imported>> importObject(String type, @Nullable String id, Value identity);

  /** The arguments that would configure the object. Null from a provider that cannot tell. */
  default @Nullable Reply<Value> generateConfig(String type, Value object) {
    return null;
  }

  /** Turns an object of another type, perhaps of another provider, into one of {@code type}. */
  Reply<RemoteObject> move(String type, String sourceType, StoredObject source);

  Reply<Value> readData(String type, Value config, Value meta);

  /** As the engine calls it. Only the built-in provider cares which instance is read. */
  default Reply<Value> readData(InstanceAddress address, Value config, Value meta) {
    return readData(address.name().type(), config, meta);
  }

  Reply<Opened> open(String type, Value config);

  Reply<Lease> renew(String type, Bytes privateData);

  List<Diagnostic> close(String type, Bytes privateData);

  List<Diagnostic> planAction(String type, Value config);

  /** Returns when the action has ended. {@code progress} must not call the provider. */
  List<Diagnostic> invoke(String type, Value config, Consumer<String> progress);

  List<Diagnostic> validateList(String type, Value config, Value includeObject, Value limit);

  /**
   * Gives each result to the reader as it comes, until that returns false. It must not call the
   * provider.
   */
  void list(
      String type,
      Value config,
      boolean includeObject,
      long limit,
      Predicate<Reply<Listed>> reader);

  /** Ends the process. */
  @Override
  void close();

  /** Throws a {@link FunctionException} if the function refuses. */
  Value call(String function, List<Value> arguments);

  /** Asks for the calls in flight to end soon. It never throws. */
  void stop();
}
