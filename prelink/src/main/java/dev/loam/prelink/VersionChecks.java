package dev.loam.prelink;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.InvokeInstruction;

/**
 * Drops the check by which a generated message compares its version with protobuf's, since it loads
 * the JDK's locales. One property of the build gives both that version.
 */
final class VersionChecks {
  private VersionChecks() {}

  /** Discards the arguments, and says so, if the element is such a call. */
  static boolean drop(CodeBuilder code, CodeElement element) {
    if (!(element instanceof InvokeInstruction call
        && call.owner().asInternalName().equals("com/google/protobuf/RuntimeVersion")
        && call.name().equalsString("validateProtobufGencodeVersion"))) {
      return false;
    }
    call.typeSymbol().parameterList().forEach(_ -> code.pop());
    return true;
  }
}
