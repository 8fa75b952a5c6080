package dev.loam.engine.order;

import dev.loam.config.graph.Node;
import dev.loam.engine.eval.Lane;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.ResourceChange;
import org.jspecify.annotations.Nullable;

/** A node of the operation graph. */
public sealed interface Step {
  /** What it works out, if it is neither an operation nor a join. */
  default @Nullable Node node() {
    return null;
  }

  /** Works out a node of the reference graph. For a resource, that means finding its instances. */
  record Evaluate(Node node) implements Step {
    @Override
    public String toString() {
      return node.toString();
    }
  }

  /** The same for the module instances of one lane. */
  record Part(Node node, Lane lane) implements Step {
    @Override
    public String toString() {
      return node.toString();
    }
  }

  /** Finds out which instances a module's argument reads, before that is worked out. */
  record Aim(Node node, Lane lane) implements Step {
    @Override
    public String toString() {
      return node.toString();
    }
  }

  /** Passes order on, so that N operations wait for M others through N + M edges. */
  final class Join implements Step {}

  /** One run of an action. Each is made once, so it is equal only to itself. */
  final class Invoke implements Step {
    private final Invocation invocation;

    Invoke(Invocation invocation) {
      this.invocation = invocation;
    }

    public Invocation invocation() {
      return invocation;
    }

    @Override
    public String toString() {
      return invocation.action().toString();
    }
  }

  /** One side effect. Each is made once, so it is equal only to itself. */
  final class Operation implements Step {
    /**
     * {@code VERIFY} checks the conditions of an object that does not change, and {@code DISCARD}
     * takes a data source out of the state.
     */
    public enum Kind {
      CREATE,
      UPDATE,
      READ,
      VERIFY,
      DELETE,
      FORGET,
      DISCARD;

      public boolean isRemoval() {
        return this == DELETE || this == FORGET || this == DISCARD;
      }

      /** Whether users are told of it. */
      public boolean isShown() {
        return this != VERIFY && this != DISCARD;
      }
    }

    private final Kind kind;
    private final ResourceChange change;
    private final @Nullable ObjectAddress deposed;

    Operation(Kind kind, ResourceChange change, @Nullable ObjectAddress deposed) {
      this.kind = kind;
      this.change = change;
      this.deposed = deposed;
    }

    public Kind kind() {
      return kind;
    }

    public ResourceChange change() {
      return change;
    }

    /** Where the old object stays while a replacement creates before it destroys. */
    public @Nullable ObjectAddress deposed() {
      return deposed;
    }

    /** The object that it acts on. */
    public ObjectAddress address() {
      return kind == Kind.DELETE && deposed != null ? deposed : change.address();
    }

    @Override
    public String toString() {
      return address().toString();
    }
  }
}
