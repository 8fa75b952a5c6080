package dev.loam.model.state;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.InstanceAddress;
import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/** Reads the state of another configuration, for {@code terraform_remote_state}. */
public interface RemoteStates {
  /**
   * The state, or null if that workspace has none. Throws a {@link DiagnosticException} for bad
   * settings. The data source that is the {@code reader} decides which keys decrypt it.
   */
  @Nullable State read(
      String backendType, Value settings, String workspace, InstanceAddress reader);

  /** Throws if there is no such backend. */
  default void validateType(String backendType) {}

  /** Throws if the backend would not take the settings. It reaches nothing outside. */
  default void validate(String backendType, Value settings) {}
}
