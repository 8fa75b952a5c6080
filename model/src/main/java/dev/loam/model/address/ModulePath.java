package dev.loam.model.address;

import java.util.ArrayList;
import java.util.List;

/** A module's place in the configuration: the names of the calls that lead to it. */
public record ModulePath(List<String> calls) {
  public static final ModulePath ROOT = new ModulePath(List.of());

  public ModulePath {
    calls = List.copyOf(calls);
  }

  public boolean isRoot() {
    return calls.isEmpty();
  }

  public ModulePath child(String call) {
    List<String> longer = new ArrayList<>(calls);
    longer.add(call);
    return new ModulePath(longer);
  }

  public ModulePath parent() {
    return new ModulePath(calls.subList(0, calls.size() - 1));
  }

  public boolean startsWith(ModulePath ancestor) {
    return calls.size() >= ancestor.calls.size()
        && calls.subList(0, ancestor.calls.size()).equals(ancestor.calls);
  }

  /** {@code name} as it is addressed from the root module. */
  public String qualify(Object name) {
    return isRoot() ? name.toString() : this + "." + name;
  }

  @Override
  public String toString() {
    return isRoot() ? "" : "module." + String.join(".module.", calls);
  }
}
