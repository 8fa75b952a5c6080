package dev.loam.hcl.eval;

import dev.loam.values.Type;

/**
 * A function's parameter. An argument is converted to its type before the call.
 *
 * @param allowNull otherwise a null argument is an error
 * @param allowUnknown otherwise an unknown argument makes the result unknown, without a call
 * @param allowDynamicType otherwise an argument of undecided type makes the result's type undecided
 * @param allowMarked otherwise all marks are taken off the argument and put on the result
 */
public record Parameter(
    String name,
    Type type,
    boolean allowNull,
    boolean allowUnknown,
    boolean allowDynamicType,
    boolean allowMarked,
    String description) {

  public static Parameter of(String name, Type type) {
    return new Parameter(name, type, false, false, false, false, "");
  }

  public Parameter orNull() {
    return new Parameter(
        name, type, true, allowUnknown, allowDynamicType, allowMarked, description);
  }

  public Parameter orUnknown() {
    return new Parameter(name, type, allowNull, true, allowDynamicType, allowMarked, description);
  }

  public Parameter orDynamicType() {
    return new Parameter(name, type, allowNull, allowUnknown, true, allowMarked, description);
  }

  public Parameter orMarked() {
    return new Parameter(name, type, allowNull, allowUnknown, allowDynamicType, true, description);
  }

  public Parameter described(String text) {
    return new Parameter(name, type, allowNull, allowUnknown, allowDynamicType, allowMarked, text);
  }
}
