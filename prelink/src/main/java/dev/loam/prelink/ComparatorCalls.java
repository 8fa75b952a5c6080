package dev.loam.prelink;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Set;

/** Sends calls that make comparators to {@code PlainComparators}, which says why. */
final class ComparatorCalls {
  private static final ClassDesc COMPARATOR = ClassDesc.of("java.util.Comparator");
  private static final ClassDesc PLAIN = ClassDesc.of("dev.loam.values.PlainComparators");
  private static final Set<ClassDesc> OWNERS =
      Set.of(COMPARATOR, ClassDesc.of("java.util.Map$Entry"));

  private ComparatorCalls() {}

  /** Writes the other call, and says so, if the element is such a call. */
  static boolean redirect(CodeBuilder code, CodeElement element) {
    if (!(element instanceof InvokeInstruction call
        && OWNERS.contains(call.owner().asSymbol())
        && call.name().stringValue().matches("(c|thenC)omparing.*"))) {
      return false;
    }
    MethodTypeDesc type = call.typeSymbol();
    code.invokestatic(
        PLAIN,
        call.name().stringValue(),
        call.opcode() == Opcode.INVOKESTATIC ? type : type.insertParameterTypes(0, COMPARATOR));
    return true;
  }
}
