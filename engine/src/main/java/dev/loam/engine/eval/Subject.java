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
import dev.loam.model.provider.Provider;
import dev.loam.model.provider.Reply;
import dev.loam.model.run.Log;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.model.schema.ResourceSchema;
import dev.loam.model.schema.Schemas;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The object that a provider is being asked about, with what is needed to explain its answers.
 *
 * @param block absent for an object whose block is gone
 */
public record Subject(
    Phase phase,
    ObjectAddress address,
    @Nullable Resource block,
    ProviderAddress providerAddress,
    ResourceSchema schema) {
  public static ResourceSchema schemaOf(Phase phase, Resource block) {
    try {
      return phase.services().providers().resource(block.provider().source(), block.name());
    } catch (DiagnosticException e) {
      boolean aboutType = e.diagnostics().getFirst().summary().equals(Schemas.UNKNOWN_TYPE);
      throw aboutType
          ? new DiagnosticException(e.diagnostics().getFirst().withRange(block.range()))
          : e;
    }
  }

  /** For an object whose provider need not be its block's, as when the state alone names it. */
  public static Subject of(Phase phase, ObjectAddress address, ProviderAddress provider) {
    return new Subject(
        phase,
        address,
        phase.configuration().resource(address.resource().config()),
        provider,
        phase.services().providers().resource(provider.source(), address.name()));
  }

  /** The value of an object that does not exist. */
  public Value nothing() {
    return Value.nullOf(schema.object().type());
  }

  public String type() {
    return address.name().type();
  }

  public Provider provider() {
    return phase
        .services()
        .standIns()
        .provider(address.instance(), providerAddress.configuration(), schema, process());
  }

  private Provider process() {
    if (phase.providers().configured(providerAddress) instanceof Provider provider) {
      return provider;
    }
    throw new DiagnosticException(
        Diagnostic.error(
                "No such provider instance",
                "%s needs %s, which the configuration does not have. If the object exists, keep that instance in the provider's for_each until the object has been destroyed."
                    .formatted(address, providerAddress),
                block == null ? null : block.providerRange())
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
            : phase.configuration().modules().get(address.resource().module().path());
    Body body =
        block == null || module == null
            ? null
            : module.providerMeta().get(block.providerName().localName());
    if (body == null) {
      return Value.NULL;
    }
    ObjectSchema metaSchema = phase.services().providers().schema(providerAddress.source()).meta();
    if (metaSchema == null) {
      throw failure(
          "Unexpected provider_meta",
          "The provider " + providerAddress.source().display() + " takes no provider_meta block.");
    }
    return phase.decode(body, metaSchema, Scope.CONSTANT);
  }

  /** Evaluates the block's arguments. The result has marks. */
  public Value configuration(Scope scope) {
    Value config = phase.decode(requireNonNull(block).body(), schema.object(), scope);
    phase
        .services()
        .secrets()
        .add(schema.object().markSensitive(config, schema.object().writeOnlyPaths(config)));
    if (address.name().mode() != ResourceMode.EPHEMERAL && config.deepMarks().ephemeral()) {
      List<ValuePath> writeOnly = schema.object().writeOnlyPaths(config);
      accept(
          Parts.ephemeralPaths(config).stream()
              .filter(path -> !Parts.within(path, writeOnly))
              .map(path ->
                  Diagnostic.error(
                          "Ephemeral value would be stored",
                          Parts.spell(path)
                              + " is kept in the state. Only write-only arguments can take an"
                              + " ephemeral value.")
                      .withPath(path))
              .toList());
    }
    if (phase.stage() != Stage.VALIDATE) {
      phase.sent().put(address, config);
    }
    return config;
  }

  public void validate(Value config) {
    accept(
        phase
            .providers()
            .any(providerAddress.source())
            .validate(address.name().mode(), type(), config.unmarkedDeep()));
  }

  public void checkPreconditions(ModuleScope scope) {
    Conditions.check(lifecycle().preconditions(), scope, owner(), "Precondition");
  }

  public void checkPostconditions(ModuleScope scope, Value self) {
    Conditions.check(lifecycle().postconditions(), scope.withSelf(self), owner(), "Postcondition");
  }

  private CheckLedger.Owner owner() {
    return CheckLedger.Owner.of(address.resource().config());
  }

  public <T> T accept(Reply<T> reply) {
    accept(reply.diagnostics());
    return reply.value();
  }

  public void accept(List<Diagnostic> found) {
    if (!found.isEmpty()) {
      phase.accept(place(found));
    }
  }

  /** An error that has neither a place nor an object yet is the provider's. */
  private Diagnostic withEvidence(Diagnostic error) {
    if (!error.isError()
        || error.range() != null
        || error.address() != null
        || phase.stage() == Stage.VALIDATE) {
      return error;
    }
    List<Evidence.Argument> arguments =
        block != null && phase.sent().get(address) instanceof Value config
            ? SentArguments.of(block, schema.object(), config, error, phase.services().secrets())
            : List.of();
    return error.withEvidence(phase.providerSources().evidence(providerAddress, arguments));
  }

  /** Names this object in each diagnostic that names none, and points at its configuration. */
  public List<Diagnostic> place(List<Diagnostic> found) {
    return found.stream()
        .map(this::withEvidence)
        .map(diagnostic -> {
          Diagnostic named =
              diagnostic.address() == null && phase.stage() != Stage.VALIDATE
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
                    .withAddress(phase.stage() == Stage.VALIDATE ? null : address.toString()))));
  }

  /**
   * Errors for a provider's answer that breaks the rules. The old SDK cannot keep them, so its
   * faults are only logged.
   */
  public List<Diagnostic> blame(String summary, List<Violation> violations, boolean legacy) {
    if (legacy) {
      violations.forEach(violation ->
          phase
              .services()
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
                    .formatted(address, violation, providerAddress.source().display())))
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
      phase.sent().remove(address);
    }
  }

  public boolean attempt(Runnable work) {
    return phase.attempt(address, () -> explaining(work));
  }

  public void warnOnly(DiagnosticException failure) {
    place(failure.diagnostics())
        .forEach(diagnostic -> phase.diagnostics().add(diagnostic.asWarning()));
  }

  /** Runs an operation between the events for its start and its end. */
  public LiveObject announce(Event.Operation operation, Value before, Supplier<LiveObject> work) {
    Listener listener = phase.services().listener();
    listener.on(new Event.Started(address, operation, before));
    long started = System.nanoTime();
    try {
      LiveObject result = work.get();
      phase.services().secrets().add(result.marked());
      listener.on(
          new Event.Finished(
              address, operation, result.marked(), Duration.ofNanos(System.nanoTime() - started)));
      return result;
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
