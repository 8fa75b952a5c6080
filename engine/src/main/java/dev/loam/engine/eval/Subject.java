package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.decode.BodyLocator;
import dev.loam.config.tree.Lifecycle;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Resource;
import dev.loam.engine.evidence.SentArguments;
import dev.loam.engine.object.LiveObject;
import dev.loam.engine.object.Parts;
import dev.loam.engine.object.Violation;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Evidence;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ProviderAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.event.Event;
import dev.loam.model.event.Listener;
import dev.loam.model.provider.DeferredException;
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Log;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.state.StoredObject;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The object that a provider is being asked about, with what is needed to explain its answers. */
public final class Subject {
  private final Subjects shared;
  private final ObjectAddress address;
  private final @Nullable Resource block;
  private final ProviderAddress providerAddress;
  private final ResourceSchema schema;

  /** Whether it stands for every instance of its block, so that no error can name it. */
  private final boolean placeholder;

  /** The configuration while the object is being worked on, in case that fails. */
  private volatile @Nullable Value sent;

  Subject(
      Subjects shared,
      ObjectAddress address,
      @Nullable Resource block,
      ProviderAddress providerAddress,
      ResourceSchema schema,
      boolean placeholder) {
    this.shared = shared;
    this.address = address;
    this.block = block;
    this.providerAddress = providerAddress;
    this.schema = schema;
    this.placeholder = placeholder;
  }

  public ObjectAddress address() {
    return address;
  }

  /** Absent for an object whose block is gone. */
  public @Nullable Resource block() {
    return block;
  }

  public ProviderAddress providerAddress() {
    return providerAddress;
  }

  public ResourceSchema schema() {
    return schema;
  }

  /** The value of an object that does not exist. */
  public Value nothing() {
    return Value.nullOf(schema.object().type());
  }

  public String type() {
    return address.name().type();
  }

  public Provider provider() {
    return shared
        .services
        .standIns()
        .provider(address.instance(), providerAddress.configuration(), schema, process());
  }

  Upstreams upstreams() {
    return shared.services.upstreams();
  }

  private Provider process() {
    if (placeholder) {
      return shared.pool.any(providerAddress.source());
    }
    if (shared.pool.configured(providerAddress) instanceof Provider provider) {
      return provider;
    }
    throw new DiagnosticException(
        shared
            .withoutProvider(address, providerAddress)
            .withRange(block == null ? null : block.providerRange())
            .withAddress(address.toString()));
  }

  public Lifecycle lifecycle() {
    return block == null ? Lifecycle.DEFAULT : block.lifecycle();
  }

  /** The module's {@code provider_meta} for this provider, or a null value. */
  public Value meta() {
    ModuleConfig module =
        block == null
            ? null
            : shared.configuration.modules().get(address.resource().module().path());
    Body body =
        block == null || module == null
            ? null
            : module.providerMeta().get(block.providerName().localName());
    if (body == null) {
      return Value.NULL;
    }
    ObjectSchema metaSchema = shared.services.providers().schema(providerAddress.source()).meta();
    if (metaSchema == null) {
      throw failure(
          "Unexpected provider_meta",
          "The provider " + providerAddress.source().display() + " takes no provider_meta block.");
    }
    return shared.evaluation.decode(body, metaSchema, Scope.CONSTANT);
  }

  /** Evaluates the block's arguments. The result has marks. */
  Value configuration(Scope scope) {
    Value config = shared.evaluation.decode(requireNonNull(block).body(), schema.object(), scope);
    shared
        .services
        .secrets()
        .add(schema.object().markSensitive(config, schema.object().writeOnlyPaths(config)));
    if (address.name().mode() != ResourceMode.EPHEMERAL
        && address.name().mode() != ResourceMode.LIST
        && config.deepMarks().ephemeral()) {
      List<ValuePath> writeOnly = schema.object().writeOnlyPaths(config);
      accept(
          Parts.ephemeralPaths(config).stream()
              .filter(path -> !Parts.within(path, writeOnly))
              .map(path ->
                  Diagnostic.error(
                          "Ephemeral value would be stored",
                          Parts.spell(path)
                              + " is kept in the "
                              + (address.name().mode() == ResourceMode.ACTION ? "plan" : "state")
                              + ". Only write-only arguments can take an ephemeral value.")
                      .withPath(path))
              .toList());
    }
    sent = config;
    return config;
  }

  /** A provider's checks may depend on its settings, so the object's own provider is asked. */
  public void validate(Value config) {
    accept(process().validate(address.name().mode(), type(), config.unmarkedDeep()));
  }

  void validateList(ListArguments list) {
    accept(
        process()
            .validateList(
                type(), list.config().unmarkedDeep(), list.includeResource(), list.limit()));
  }

  /** A stored object's value, without asking the provider. Unknown if it needs an upgrade first. */
  public Value decode(StoredObject stored) {
    try {
      Value value = stored.decode(address, schema);
      hide(value);
      return value;
    } catch (DiagnosticException e) {
      shared.services.log().debug(e::getMessage);
      return Value.unknown(schema.object().type());
    }
  }

  /** Keeps the sensitive parts of a value out of whatever is shown from now on. */
  public void hide(Value value) {
    shared.services.secrets().add(value);
  }

  /** Whether the old SDK's breaches of the rules, which are only logged, are worth finding. */
  public boolean logsBreaches() {
    return shared.services.log().isEnabled(Log.Level.WARN);
  }

  public <T> T accept(Reply<T> reply) {
    accept(reply.diagnostics());
    return reply.value();
  }

  public void accept(List<Diagnostic> found) {
    if (!found.isEmpty()) {
      shared.evaluation.supervisor().accept(place(found));
    }
  }

  /** An error that has neither a place nor an object yet is the provider's. */
  private Diagnostic withEvidence(Diagnostic error) {
    if (!error.isError() || error.range() != null || error.address() != null || placeholder) {
      return error;
    }
    List<Evidence.Argument> arguments =
        block != null && sent instanceof Value config
            ? SentArguments.of(block, schema.object(), config, error, shared.services.secrets())
            : List.of();
    return error.withEvidence(shared.sources.evidence(providerAddress, arguments));
  }

  /** Names this object in each diagnostic that names none, and points at its configuration. */
  public List<Diagnostic> place(List<Diagnostic> found) {
    return found.stream()
        .map(this::withEvidence)
        .map(diagnostic -> {
          Diagnostic named =
              diagnostic.address() == null && !placeholder
                  ? diagnostic.withAddress(address.toString())
                  : diagnostic;
          return block == null
              ? named
              : locate(named, block.body(), schema.object(), block.range());
        })
        .toList();
  }

  static Diagnostic locate(Diagnostic diagnostic, Body body, ObjectSchema schema, Range header) {
    if (diagnostic.range() != null) {
      return diagnostic;
    }
    return diagnostic.withRange(
        diagnostic.path() == null
            ? header
            : requireNonNullElse(BodyLocator.find(body, schema, diagnostic.path()), header));
  }

  public DiagnosticException failure(String summary, String detail) {
    return new DiagnosticException(
        place(
            List.of(
                Diagnostic.error(summary, detail)
                    .withAddress(placeholder ? null : address.toString()))));
  }

  /**
   * Errors for a provider's answer that breaks the rules. The old SDK cannot keep them, so its
   * faults are only logged.
   */
  public List<Diagnostic> blame(String summary, List<Violation> violations, boolean legacy) {
    if (legacy || violations.isEmpty()) {
      violations.forEach(violation ->
          shared
              .services
              .log()
              .write(
                  Log.Level.WARN,
                  "tolerating for the old SDK: in "
                      + address
                      + ", "
                      + Parts.spell(violation.path())
                      + " breaks the plan's rules"));
      return List.of();
    }
    return violations.stream()
        .map(violation ->
            Diagnostic.error(
                summary,
                "In %s, %s.\n\nThis is a fault in the provider %s; report it to its maintainers."
                    .formatted(
                        address,
                        violation.masked(shared.services.secrets()),
                        providerAddress.source().display())))
        .toList();
  }

  /**
   * For an answer that is no use at all, even from the old SDK. The problem is a clause about the
   * object.
   */
  public DiagnosticException unusable(String summary, String problem) {
    return new DiagnosticException(
        place(blame(summary, List.of(new Violation(ValuePath.ROOT, problem)), false)));
  }

  /** Runs the work so that whatever goes wrong in it names this object. */
  public void explaining(Runnable work) {
    try {
      work.run();
    } catch (DiagnosticException e) {
      throw new DiagnosticException(place(e.diagnostics()));
    } finally {
      sent = null;
    }
  }

  public boolean attempt(Runnable work) {
    return shared.evaluation.supervisor().attempt(address, () -> explaining(work));
  }

  public void warnOnly(DiagnosticException failure) {
    place(failure.diagnostics())
        .forEach(diagnostic -> shared.evaluation.supervisor().report(diagnostic.asWarning()));
  }

  /** Runs an operation between the events for its start and its end. */
  public LiveObject announce(Event.Operation operation, Value before, Supplier<LiveObject> work) {
    Listener listener = shared.services.listener();
    listener.on(new Event.Started(address, operation, before));
    long started = System.nanoTime();
    try {
      LiveObject result = work.get();
      hide(result.marked());
      listener.on(
          new Event.Finished(
              address, operation, result.marked(), Duration.ofNanos(System.nanoTime() - started)));
      return result;
    } catch (DeferredException e) {
      listener.on(new Event.PutOff(address, operation));
      throw e;
    } catch (RuntimeException e) {
      listener.on(
          new Event.Failed(address, operation, Duration.ofNanos(System.nanoTime() - started)));
      throw e;
    }
  }

  /** Refuses an answer that should hold a whole object and does not. */
  public Value requireKnown(Value answer) {
    ValuePath unknown = Parts.firstUnknown(answer);
    if (unknown != null) {
      accept(
          blame(
              "Provider left a value unknown",
              List.of(new Violation(unknown, "is still unknown")),
              false));
    }
    return answer;
  }
}
