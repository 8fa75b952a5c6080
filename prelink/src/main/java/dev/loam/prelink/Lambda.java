package dev.loam.prelink;

import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lambda or a method reference, as its call site describes it.
 *
 * @param captures the types of the values that it closes over, which are the target's first
 *     arguments
 * @param specific the role's signature, with the type arguments filled in
 */
record Lambda(
    Role role, List<ClassDesc> captures, DirectMethodHandleDesc target, MethodTypeDesc specific) {
  /** A functional interface, and its abstract method. */
  record Role(ClassDesc type, String method, MethodTypeDesc signature) {}

  /** Null for other sites. Serialisable lambdas are among those: Temporal takes them apart. */
  static @Nullable Lambda at(InvokeDynamicInstruction site) {
    DirectMethodHandleDesc bootstrap = site.bootstrapMethod();
    if (!bootstrap.owner().displayName().equals("LambdaMetafactory")
        || !bootstrap.methodName().equals("metafactory")) {
      return null;
    }
    List<ConstantDesc> arguments = site.bootstrapArgs();
    return new Lambda(
        new Role(
            site.typeSymbol().returnType(),
            site.name().stringValue(),
            (MethodTypeDesc) arguments.get(0)),
        site.typeSymbol().parameterList(),
        (DirectMethodHandleDesc) arguments.get(1),
        (MethodTypeDesc) arguments.get(2));
  }
}
