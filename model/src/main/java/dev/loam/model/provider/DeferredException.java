package dev.loam.model.provider;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.plan.Deferral;

/** A provider put a call off until a later round. Where nothing can wait, it is an error. */
public final class DeferredException extends DiagnosticException {
  private final Deferral.Cause why;

  public DeferredException(Deferral.Cause why) {
    super(
        "Deferred by the provider", "This cannot wait for a later round, but " + reason(why) + ".");
    this.why = why;
  }

  public Deferral.Cause why() {
    return why;
  }

  public static String reason(Deferral.Cause why) {
    return "its provider put it off"
        + switch (why) {
          case RESOURCE_CONFIG_UNKNOWN -> ", since some of its arguments are not known yet";
          case PROVIDER_CONFIG_UNKNOWN -> ", since the provider's settings are not known yet";
          case ABSENT_PREREQ -> ", since something that it needs does not exist yet";
          case UNKNOWN, INSTANCE_COUNT_UNKNOWN, DEFERRED_PREREQ -> "";
        };
  }
}
