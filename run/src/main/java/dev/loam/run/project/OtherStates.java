package dev.loam.run.project;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.RemoteStates;
import dev.loam.model.state.Snapshot;
import dev.loam.model.state.State;
import dev.loam.storage.Backends;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.values.Value;
import org.jspecify.annotations.Nullable;

/** Serves {@code terraform_remote_state}. */
public record OtherStates(RootContext context, StateAccess own) implements RemoteStates {
  @Override
  public @Nullable State read(
      String type, Value settings, String workspace, InstanceAddress reader) {
    Snapshot found = snapshot(type, settings, workspace, reader);
    context.noteRead(reader, found);
    return found == null ? null : found.state();
  }

  public @Nullable Snapshot snapshot(
      String type, Value settings, String workspace, InstanceAddress reader) {
    try (StateSession session =
        States.openBriefly(
            context,
            BackendChoice.of(type, settings.entries())
                .configure(context, own.encryption().remoteState(reader)),
            Workspaces.requireValid(workspace),
            StateUse.READ)) {
      return session.snapshot();
    } catch (DiagnosticException e) {
      // These are the built-in provider's words, and quote the settings and the server.
      throw new DiagnosticException(
          e.diagnostics().stream().map(error -> error.reworded(context.secrets()::mask)).toList());
    }
  }

  @Override
  public void validateType(String type) {
    Backends.named(type);
  }

  @Override
  public void validate(String type, Value settings) {
    BackendChoice.of(type, settings.entries());
  }
}
