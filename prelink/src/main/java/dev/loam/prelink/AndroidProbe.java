package dev.loam.prelink;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.util.function.Predicate;

/**
 * Protobuf finds out whether it runs on Android by looking for two classes, and looking in vain
 * opens every jar. This gives it the answer.
 */
final class AndroidProbe {
  static final String CLASS = "/com/google/protobuf/Android.class";

  private AndroidProbe() {}

  static byte[] answered(ClassFile format, byte[] original) {
    ClassModel model = format.parse(original);
    Predicate<MethodModel> probe = method -> method.methodName().equalsString("getClassForName");
    if (model.methods().stream().noneMatch(probe)) {
      throw new IllegalStateException(
          "Protobuf no longer looks for Android as AndroidProbe expects.");
    }
    return format.transformClass(
        model,
        (type, element) -> {
          if (element instanceof MethodModel method && probe.test(method)) {
            type.withMethodBody(
                method.methodName(),
                method.methodType(),
                method.flags().flagsMask(),
                code -> code.aconst_null().areturn());
          } else {
            type.with(element);
          }
        });
  }
}
