package dev.loam.prelink;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * Two libraries find out whether they run on Android by looking for its classes, and looking in
 * vain opens every jar. This has them ask only the JDK's own loader.
 */
final class AndroidProbes {
  static final List<String> CLASSES =
      List.of("/com/google/protobuf/Android.class", "/org/msgpack/core/MessagePacker.class");

  private AndroidProbes() {}

  static byte[] confined(ClassFile format, byte[] original) {
    return format.transformClass(
        format.parse(original),
        ClassTransform.transformingMethodBodies((code, element) -> {
          if (element instanceof InvokeInstruction call
              && call.owner().asSymbol().equals(CD_Class)
              && call.name().equalsString("forName")
              && call.typeSymbol().parameterCount() == 1) {
            code.iconst_1()
                .aconst_null()
                .invokestatic(
                    CD_Class,
                    "forName",
                    MethodTypeDesc.of(
                        CD_Class, CD_String, CD_boolean, ClassDesc.of("java.lang.ClassLoader")));
          } else {
            code.with(element);
          }
        }));
  }
}
