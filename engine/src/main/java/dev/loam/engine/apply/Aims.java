package dev.loam.engine.apply;

import static java.util.Objects.requireNonNull;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.NarrowUses;
import dev.loam.config.graph.Node;
import dev.loam.config.graph.ReferenceGraph;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.Repetition;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Frames;
import dev.loam.engine.eval.Lane;
import dev.loam.engine.eval.Member;
import dev.loam.engine.eval.ModuleScope;
import dev.loam.engine.order.Pipeline;
import dev.loam.engine.order.Step;
import dev.loam.engine.task.Scheduler.Wait;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.InstanceKey;
import dev.loam.model.address.ResourceAddress;
import dev.loam.values.Type;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out, as a pipeline runs, which instances the computed indexes name. */
final class Aims {
  private final Configuration configuration;
  private final ReferenceGraph references;
  private final Pipeline pipeline;
  private final Frames frames;
  private final BlockValues blocks;
  private final Set<Traversal> narrowed = new HashSet<>();
  private final Set<Traversal> followed = new HashSet<>();

  Aims(
      Configuration configuration,
      ReferenceGraph references,
      Pipeline pipeline,
      Frames frames,
      BlockValues blocks) {
    this.configuration = configuration;
    this.references = references;
    this.pipeline = pipeline;
    this.frames = frames;
    this.blocks = blocks;
    for (Node node : references.nodes()) {
      NarrowUses uses = pipeline.uses(node);
      for (Edge edge : references.edges(node)) {
        if (edge.reference() instanceof Traversal text) {
          (uses.keys().containsKey(text) || uses.needsKeysOnly(text) ? narrowed : followed)
              .add(text);
        }
      }
    }
  }

  /**
   * Whether a reference may see a resource that is unfinished: it is narrowed, or it is no edge, as
   * when a provisioner names its own resource.
   */
  boolean mayLookEarly(Traversal reference) {
    return narrowed.contains(reference) || !followed.contains(reference);
  }

  /** The waits that are known once a step has succeeded. */
  List<Wait<Step>> after(Step step) {
    List<Wait<Step>> waits = new ArrayList<>();
    if (step instanceof Step.Aim(Node node, Lane lane)) {
      for (Frame frame : frames.of(lane)) {
        frame.picks.putAll(pick(node, lane, frame.callerScope(), new Step.Part(node, lane), waits));
      }
    } else if (step instanceof Step.Part part
        && part.node() instanceof Node.Block(ConfigResource address)
        && !pipeline.uses(part.node()).equals(NarrowUses.NONE)) {
      for (Frame frame : frames.of(part.lane())) {
        for (InstanceKey key : requireNonNull(frame.resource(address.name())).expansion().keys()) {
          aim(part, new ResourceAddress(frame.address(), address.name()).instance(key), waits);
        }
      }
    }
    return waits;
  }

  private void aim(Step.Part part, InstanceAddress instance, List<Wait<Step>> waits) {
    if (blocks.find(instance.current()) instanceof Member member) {
      Step reader = pipeline.reader(instance, part);
      blocks.replace(
          member.seeing(
              member
                  .scope()
                  .picking(pick(part.node(), part.lane(), member.scope(), reader, waits))));
    }
  }

  /**
   * The member of an operation that is about to start, with an {@code each.value} that is final.
   */
  Member current(Member member) {
    return pipeline.uses(new Node.Block(member.address().resource().config())).mirrored()
                instanceof Traversal text
            && member.scope().picking(Map.of(text, member.scope().key())).element(text)
                instanceof Value value
        ? member.seeing(member.scope().withEachValue(value))
        : member;
  }

  private Map<Traversal, InstanceKey> pick(
      Node node, Lane lane, ModuleScope scope, Step reader, List<Wait<Step>> waits) {
    NarrowUses uses = pipeline.uses(node);
    Map<Traversal, InstanceKey> picks = new HashMap<>();
    for (Edge edge : references.edges(node)) {
      Traversal text = edge.reference();
      if (text != null && uses.keys().get(text) instanceof Expression index) {
        InstanceKey key = key(index, scope, edge.target());
        waits.add(new Wait<>(reader, pipeline.awaited(lane, edge, key)));
        if (key != null) {
          picks.put(text, key);
        }
      } else if (text != null && text.equals(uses.mirrored())) {
        waits.add(new Wait<>(reader, pipeline.awaited(lane, edge, scope.key())));
      }
    }
    return picks;
  }

  /** Null unless it is plainly a key. A mistake is reported when the whole is evaluated. */
  private @Nullable InstanceKey key(Expression index, ModuleScope scope, Node target) {
    Diagnostics mistakes = new Diagnostics();
    try {
      Value key = Evaluator.evaluate(index, scope, mistakes);
      boolean counted = NarrowUses.repetition(configuration, target) instanceof Repetition.Count;
      return mistakes.hasErrors() || key.containsMarks()
          ? null
          : InstanceKey.of(Conversions.convert(key, counted ? Type.NUMBER : Type.STRING));
    } catch (ValueException | DiagnosticException e) {
      return null;
    }
  }
}
