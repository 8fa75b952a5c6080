package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.decode.BodyDecoder;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Dialect;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.engine.evidence.ProviderSources;
import dev.loam.engine.task.Slots;
import dev.loam.functions.BuiltinFunctions;
import dev.loam.functions.FunctionContext;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.syntax.Body;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ModuleInstance;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.run.InternalErrors;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over the configuration, in which each value is worked out once and then shared. */
public final class Phase implements AutoCloseable {
  /** The most module and resource instances in one run. */
  public static final int MAX_INSTANCES = 1_000_000;

  private final Configuration configuration;
  private final ReferenceGraph graph;
  private final Services services;
  private final Diagnostics diagnostics;
  private final Constants constants;
  private final ProviderPool providers;
  private final Stage stage;
  private final boolean applying;
  private final @Nullable Instant planTime;
  private final CheckLedger checks;
  private final Slots slots;
  private final Leases leases = new Leases();
  private final Map<ModulePath, List<Frame>> frames = new ConcurrentHashMap<>();
  private final Map<ModulePath, FunctionTable> functions = new ConcurrentHashMap<>();
  private final AtomicLong instances = new AtomicLong();
  private final Map<ObjectAddress, Value> sent = new ConcurrentHashMap<>();
  private final Map<Node, String> postponed = new ConcurrentHashMap<>();
  private final ProviderSources providerSources;
  private volatile boolean postponing;
  private volatile boolean halted;

  public Phase(
      Run run, ProviderPool providers, Stage stage, boolean applying, @Nullable Instant planTime) {
    this.configuration = run.configuration();
    this.graph = run.graph();
    this.services = run.services();
    this.diagnostics = run.diagnostics();
    this.constants = run.constants();
    this.providers = providers;
    this.stage = stage;
    this.applying = applying;
    this.planTime = planTime;
    checks = new CheckLedger(configuration);
    providerSources = new ProviderSources(configuration, graph);
    slots = new Slots(services.parallelism());
    frames.put(ModulePath.ROOT, List.of(Frame.detached(configuration.root(), ModuleInstance.ROOT)));
  }

  public Configuration configuration() {
    return configuration;
  }

  public ReferenceGraph graph() {
    return graph;
  }

  public Services services() {
    return services;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public ProviderPool providers() {
    return providers;
  }

  public Stage stage() {
    return stage;
  }

  public CheckLedger checks() {
    return checks;
  }

  public Slots slots() {
    return slots;
  }

  Constants constants() {
    return constants;
  }

  Leases leases() {
    return leases;
  }

  ProviderSources providerSources() {
    return providerSources;
  }

  /** The configuration of each object that is being worked on, in case that fails. */
  Map<ObjectAddress, Value> sent() {
    return sent;
  }

  /** From now on, a node that needs what is not known yet is left for a later round. */
  public void allowPostponing() {
    postponing = true;
  }

  boolean mayPostpone() {
    return postponing;
  }

  /** The nodes that were left for a later round on their own account, each with the reason. */
  public Map<Node, String> postponed() {
    return postponed;
  }

  boolean applying() {
    return applying;
  }

  public Frame root() {
    return frames(ModulePath.ROOT).getFirst();
  }

  /** The instances of a module; none until its call has been expanded. */
  public List<Frame> frames(ModulePath module) {
    return frames.getOrDefault(module, List.of());
  }

  void setFrames(ModulePath module, List<Frame> expanded) {
    frames.put(module, expanded);
  }

  FunctionTable functions(ModuleConfig module) {
    return functions.computeIfAbsent(
        module.path(),
        _ ->
            BuiltinFunctions.table(
                new FunctionContext(
                    services.workingDirectory(),
                    services.homeDirectory(),
                    !applying,
                    planTime,
                    new ProviderFunctions(module, this)),
                configuration().dialect() == Dialect.OPENTOFU));
  }

  void countInstances(long more, Range range) {
    if (more > MAX_INSTANCES || instances.addAndGet(more) > MAX_INSTANCES) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Too many instances",
              "This asks for %d instances, and a configuration may have %d in all."
                  .formatted(more, MAX_INSTANCES),
              range));
    }
  }

  /** Starts nothing new from now on. */
  public void halt() {
    halted = true;
  }

  public boolean isStopping() {
    return halted || services.cancellation().isRequested();
  }

  /** Runs work unless the phase is stopping, reports its failure, and says whether it succeeded. */
  public boolean attempt(Object subject, Runnable work) {
    if (isStopping()) {
      return false;
    }
    try {
      work.run();
      return true;
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    } catch (Postponed e) {
      postponed.putIfAbsent((Node) subject, requireNonNull(e.getMessage()));
    } catch (RuntimeException | Error e) {
      // Other operations are in flight, and their results must still reach the state.
      halt();
      diagnostics.add(InternalErrors.describe(e, "working on " + subject, services.log()));
    }
    return false;
  }

  /** Throws on an error, so that a failure never passes for an unknown. */
  public Value evaluate(Expression expression, Scope scope) {
    return checked(found -> Evaluator.evaluate(expression, scope, found));
  }

  public Value decode(Body body, ObjectSchema schema, Scope scope) {
    Value value = checked(found -> BodyDecoder.decode(body, schema, scope, found));
    services.secrets().add(value);
    return value;
  }

  private Value checked(Function<Diagnostics, Value> work) {
    Diagnostics found = new Diagnostics();
    Value value = work.apply(found);
    accept(found.list());
    return value;
  }

  /** Keeps warnings, or throws them all if there is an error among them. */
  public void accept(List<Diagnostic> found) {
    for (Diagnostic diagnostic : found) {
      if (diagnostic.isError()) {
        throw new DiagnosticException(found);
      }
    }
    diagnostics.addAll(found);
  }

  /** Closes the ephemeral objects. The providers belong to the caller. */
  @Override
  public void close() {
    leases.closeAll();
  }

  public void reportInterruption() {
    if (services.cancellation().isRequested()) {
      diagnostics.error(
          "Interrupted", "loam was asked to stop, and started nothing new after that.", null);
    }
  }
}
