package dev.loam.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Output;
import dev.loam.config.variables.InputValue;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ProviderAddress;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Works out the nodes that are the same in every phase: all but managed resources and data sources.
 */
public final class Nodes {
  private final Phase phase;
  private final Variables variables;

  public Nodes(Phase phase, NameMap<InputValue> rootInputs) {
    this.phase = phase;
    this.variables = new Variables(phase, rootInputs);
    phase.providerSources().use(rootInputs);
  }

  /** Says whether the node succeeded. Resource blocks go to {@code blocks}. */
  public boolean run(Node node, Predicate<ConfigResource> blocks) {
    AtomicBoolean succeeded = new AtomicBoolean();
    return phase.attempt(node, () -> succeeded.set(dispatch(node, blocks))) && succeeded.get();
  }

  private boolean dispatch(Node node, Predicate<ConfigResource> blocks) {
    phase
        .services()
        .log()
        .trace(() ->
            "working out "
                + node
                + ", which waited for "
                + phase.graph().edges(node).stream().map(Edge::target).distinct().toList());
    return switch (node) {
      case Node.Block(ConfigResource address) -> blocks.test(address);
      case Node.Input input ->
          inEachFrame(node, CheckLedger.Owner.of(input), frame -> variables.evaluate(input, frame));
      case Node.LocalValue local -> inEachFrame(node, frame -> local(local, frame));
      case Node.Result output ->
          inEachFrame(node, CheckLedger.Owner.of(output), frame -> output(output, frame));
      case Node.Check check ->
          inEachFrame(
              node,
              CheckLedger.Owner.of(check),
              frame ->
                  Conditions.check(
                      requireNonNull(frame.module().checks().get(check.name())).assertions(),
                      new ModuleScope(phase, frame),
                      CheckLedger.Owner.of(check),
                      "Check assertion"));
      case Node.Call call -> expand(call);
      case Node.ProviderSetup(ProviderAddress address) -> ProviderSetup.runAll(phase, address);
      case Node.Completion _ -> true;
    };
  }

  private boolean inEachFrame(Node node, CheckLedger.Owner owner, Consumer<Frame> work) {
    if (phase.stage() != Stage.RECALL) {
      phase.checks().reach(owner);
    }
    return inEachFrame(node, work);
  }

  private boolean inEachFrame(Node node, Consumer<Frame> work) {
    boolean succeeded = true;
    for (Frame frame : phase.frames(node.module())) {
      succeeded &= phase.attempt(node, () -> work.accept(frame));
    }
    return succeeded;
  }

  private void local(Node.LocalValue node, Frame frame) {
    frame.locals.put(
        node.name(),
        phase
            .constants()
            .evaluate(
                node,
                requireNonNull(frame.module().locals().get(node.name())).expression(),
                new ModuleScope(phase, frame)));
  }

  private void output(Node.Result node, Frame frame) {
    Output output = requireNonNull(frame.module().outputs().get(node.name()));
    ModuleScope scope = new ModuleScope(phase, frame);
    Conditions.check(
        output.preconditions(), scope, CheckLedger.Owner.of(node), "Output precondition");
    Value value = phase.constants().evaluate(node, output.expression(), scope);
    try {
      value = output.type() == null ? value : output.type().apply(value);
    } catch (ValueException e) {
      throw refuse(
          "Invalid value for " + node,
          "It does not suit the output's type: " + e.describe() + ".",
          output.expression().range());
    }
    if (node.module().isRoot() && output.ephemeral()) {
      throw refuse(
          "Ephemeral root output",
          "The root module's outputs are stored in the state, so only those of other modules can be"
              + " ephemeral.",
          output.range());
    }
    if (!output.ephemeral() && value.deepMarks().ephemeral()) {
      throw refuse(
          "Output holds an ephemeral value",
          "Only a child module's output with ephemeral = true can pass one on.",
          output.expression().range());
    }
    if (node.module().isRoot() && !output.sensitive() && value.deepMarks().sensitive()) {
      throw refuse(
          "Output holds a sensitive value",
          "Add sensitive = true to confirm that it should be exported, or wrap the part that is no"
              + " secret in nonsensitive(...).",
          output.range());
    }
    Value marked = value.withMarks(Marks.of(output.sensitive(), output.ephemeral()));
    frame.outputs.put(
        node.name(),
        phase.stage() == Stage.VALIDATE
            ? Value.DYNAMIC.withMarks(Marks.of(output.sensitive(), output.ephemeral()))
            : marked);
  }

  private boolean expand(Node.Call node) {
    ModuleCall call = phase.configuration().call(node.child());
    ModuleConfig child = phase.configuration().module(node.child());
    List<Frame> all = new ArrayList<>();
    BiConsumer<Frame, Expansion> open =
        (caller, expansion) -> {
          Frame.Children children = new Frame.Children(expansion);
          expansion
              .keys()
              .forEach(key ->
                  children.frames.put(
                      key, new Frame(child, caller.address().child(call.name(), key), caller)));
          caller.calls.put(call.name(), children);
          children.frames.values().stream().filter(frame -> !standIn(frame)).forEach(all::add);
        };
    boolean succeeded =
        inEachFrame(
            node, caller -> open.accept(caller, Expander.expand(phase, call.repetition(), caller)));
    // The module's own mistakes are worth reporting in the same run.
    if (!succeeded && phase.stage() == Stage.VALIDATE) {
      phase.frames(node.module()).forEach(caller -> open.accept(caller, new Expansion.Undecided()));
    }
    phase.setFrames(node.child(), all);
    return succeeded;
  }

  /** Gives the instance the outputs that a test supplies for it, if there are any. */
  private boolean standIn(Frame frame) {
    Map<String, Value> given =
        phase.stage() == Stage.VALIDATE
            ? null
            : phase.services().standIns().outputs(frame.address());
    if (given != null) {
      frame
          .module()
          .outputs()
          .forEach((name, output) ->
              frame.outputs.put(
                  name,
                  given
                      .getOrDefault(name, Value.NULL)
                      .withMarks(Marks.of(output.sensitive(), output.ephemeral()))));
    }
    return given != null;
  }

  private static DiagnosticException refuse(String summary, String detail, Range range) {
    return new DiagnosticException(Diagnostic.error(summary, detail, range));
  }
}
