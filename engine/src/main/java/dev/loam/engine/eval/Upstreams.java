package dev.loam.engine.eval;

import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers for the other roots of an estate, whose states are about to change. */
public interface Upstreams {
  Upstreams NONE = new Upstreams() {};

  /**
   * What a root will be once it is applied.
   *
   * @param values a root's outputs as they will be, with unknowns, and without null ones
   * @param changing whether any of its objects is yet to change
   */
  record Foreseen(NameMap<Value> values, boolean changing) {}

  static boolean isLink(ResourceName name) {
    return name.mode() == ResourceMode.DATA && name.type().equals("terraform_remote_state");
  }

  /** Null for a state that is to be read as it is stored. The arguments may hold unknowns. */
  default @Nullable Foreseen find(InstanceAddress reader, Value arguments) {
    return null;
  }

  /** Whether a root that this one comes after has changes, so that its data sources wait. */
  default boolean holdsReads() {
    return false;
  }

  /** This root's outputs to which {@code create_before_destroy} spreads from its readers. */
  default Set<String> createdFirst() {
    return Set.of();
  }
}
