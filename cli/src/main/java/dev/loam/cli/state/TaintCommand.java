package dev.loam.cli.state;

import dev.loam.cli.context.Command;
import dev.loam.cli.context.Context;
import dev.loam.cli.flags.Arguments;
import dev.loam.cli.flags.Flag;
import dev.loam.cli.flags.Flags;
import dev.loam.cli.flags.Usage;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.state.StoredObject;
import dev.loam.storage.edit.StateEdits;
import dev.loam.storage.session.StateSession;

/** {@code loam taint} and {@code loam untaint} */
public final class TaintCommand implements Command {
  private static final Flag ALLOW_MISSING =
      Flag.toggle("allow-missing", "Succeed even if the state has no such instance.");

  private final boolean taint;

  public TaintCommand(boolean taint) {
    this.taint = taint;
  }

  @Override
  public Usage usage() {
    return Usage.of(
            taint
                ? "Mark an instance as damaged, so that the next apply replaces it."
                : "Take away an instance's mark of being damaged.",
            ALLOW_MISSING,
            Flags.STATE,
            Flags.STATE_OUT,
            Flags.BACKUP,
            Flags.IGNORE_REMOTE_VERSION)
        .with(Flags.LOCKING)
        .with(Flags.VARIABLES)
        .taking("ADDRESS", 1, 1);
  }

  @Override
  public int run(Context context, Arguments arguments) {
    InstanceAddress address = Addresses.instance(arguments.operands().getFirst());
    if (!address.name().isManaged()) {
      throw new DiagnosticException(
          address + " cannot be tainted", "Only a managed resource's objects are ever replaced.");
    }
    StateSession session =
        context.project(arguments).state().lock(taint ? "taint" : "untaint", true);
    StoredObject object = session.state().objects().get(address.current());
    if (object == null) {
      DiagnosticException missing = StateLookup.noInstance(session.state(), address);
      if (!arguments.isOn(ALLOW_MISSING)) {
        throw missing;
      }
      context.report(missing.diagnostics().stream().map(Diagnostic::asWarning).toList());
      return 0;
    }
    if (!taint && !object.tainted()) {
      throw new DiagnosticException(address + " is not tainted", "There is no mark to take away.");
    }
    session.save(StateEdits.with(session.state(), address.current(), object.withTainted(taint)));
    context
        .terminal()
        .println(
            "Resource instance "
                + address
                + " has been "
                + (taint ? "marked as tainted." : "successfully untainted."));
    return 0;
  }
}
