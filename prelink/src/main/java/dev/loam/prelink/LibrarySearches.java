package dev.loam.prelink;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Answers what some libraries look for as they start: a logger, and Android's classes. Either
 * search opens every jar, which a usual run has no other need to do.
 */
final class LibrarySearches {
  private static final ClassDesc LOGGER = ClassDesc.of("java.util.logging.Logger");
  private static final Set<ConstantDesc> ANDROID =
      Set.of("android.os.Build$VERSION", "libcore.io.Memory", "org.robolectric.Robolectric");

  private LibrarySearches() {}

  /** Takes classes of a library, and gives those that had to change. */
  static Map<ClassDesc, byte[]> answer(ClassFile format, List<byte[]> classes) {
    ClassTransform answering = ClassTransform.transformingMethodBodies(LibrarySearches::answer);
    return classes.stream()
        .map(format::parse)
        .filter(LibrarySearches::searches)
        .collect(
            Collectors.toMap(
                model -> model.thisClass().asSymbol(),
                model -> format.transformClass(model, answering)));
  }

  private static boolean searches(ClassModel model) {
    return StreamSupport.stream(model.constantPool().spliterator(), false)
        .anyMatch(entry ->
            entry instanceof MemberRefEntry method
                ? isForLogger(method)
                : entry instanceof StringEntry text && ANDROID.contains(text.stringValue()));
  }

  private static boolean isForLogger(MemberRefEntry method) {
    return method.owner().matches(LOGGER)
        && method.name().equalsString("getLogger")
        && method.type().equalsString("(Ljava/lang/String;)Ljava/util/logging/Logger;");
  }

  private static void answer(CodeBuilder code, CodeElement element) {
    switch (element) {
      // The one logger that exists before the JDK has set its logging up.
      case InvokeInstruction call when isForLogger(call.method()) ->
          code.pop().getstatic(LOGGER, "global", LOGGER);
      // The JVM refuses a name with a slash without looking for it.
      case ConstantInstruction load when ANDROID.contains(load.constantValue()) ->
          code.ldc("not/android");
      default -> code.with(element);
    }
  }
}
