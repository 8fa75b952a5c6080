package dev.loam.prelink;

import static java.lang.constant.ConstantDescs.CD_Boolean;
import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_char;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;

/** The casts, boxing and widening between a lambda's interface and its target. */
final class Conversions {
  private Conversions() {}

  /**
   * Converts the top of the stack, which the verifier knows as {@code from} and is an {@code
   * actual}.
   */
  static void write(CodeBuilder code, ClassDesc from, ClassDesc actual, ClassDesc to) {
    if (from.equals(to)) {
      return;
    }
    if (from.isPrimitive() && to.isPrimitive()) {
      code.conversion(TypeKind.from(from).asLoadable(), TypeKind.from(to));
    } else if (from.isPrimitive()) {
      code.invokestatic(wrapper(from), "valueOf", MethodTypeDesc.of(wrapper(from), from));
    } else if (to.isPrimitive()) {
      unbox(code, actual, to);
    } else if (!to.equals(CD_Object)) {
      code.checkcast(to);
    }
  }

  private static void unbox(CodeBuilder code, ClassDesc actual, ClassDesc to) {
    // A generic method's result does not say which kind of number it is. Only Character is no
    // Number and may widen.
    if (actual.equals(CD_Character) || to.equals(CD_char)) {
      code.checkcast(CD_Character)
          .invokevirtual(CD_Character, "charValue", MethodTypeDesc.of(CD_char));
      write(code, CD_char, CD_char, to);
    } else {
      ClassDesc holder = to.equals(CD_boolean) ? CD_Boolean : CD_Number;
      code.checkcast(holder)
          .invokevirtual(holder, to.displayName() + "Value", MethodTypeDesc.of(to));
    }
  }

  static ClassDesc wrapper(ClassDesc primitive) {
    return ClassDesc.of(
        MethodType.methodType(Class.forPrimitiveName(primitive.displayName()))
            .wrap()
            .returnType()
            .getName());
  }
}
