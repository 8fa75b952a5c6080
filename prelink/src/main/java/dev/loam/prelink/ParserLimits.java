package dev.loam.prelink;

import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Has Jackson's parser make its four decimal limits, such as {@code BD_MAX_INT}, where it reads
 * them. As constants they set up {@code BigDecimal} in every run, which works out huge powers.
 */
final class ParserLimits {
  private static final ClassDesc DECIMAL = ClassDesc.of("java.math.BigDecimal");
  private static final ClassDesc INTEGER = ClassDesc.of("java.math.BigInteger");

  private ParserLimits() {}

  /** Takes classes of jackson-core, and gives those that had to change. */
  static Map<ClassDesc, byte[]> defer(ClassFile format, List<byte[]> classes) {
    return classes.stream()
        .map(format::parse)
        .filter(ParserLimits::namesLimit)
        .collect(
            Collectors.toMap(model -> model.thisClass().asSymbol(), model -> defer(format, model)));
  }

  private static boolean namesLimit(ClassModel model) {
    return StreamSupport.stream(model.constantPool().spliterator(), false)
        .anyMatch(entry -> entry instanceof Utf8Entry name && isLimit(name.stringValue()));
  }

  private static byte[] defer(ClassFile format, ClassModel model) {
    ClassTransform reads = ClassTransform.transformingMethodBodies(ParserLimits::makeWhenRead);
    boolean declares =
        model.fields().stream().anyMatch(field -> isLimit(field.fieldName().stringValue()));
    return format.transformClass(
        model,
        declares
            ? reads.andThen(
                ClassTransform.transformingMethodBodies(
                    method -> method.methodName().equalsString(CLASS_INIT_NAME),
                    ParserLimits::leaveNull))
            : reads);
  }

  private static boolean isLimit(String field) {
    return field.startsWith("BD_M");
  }

  private static void makeWhenRead(CodeBuilder code, CodeElement element) {
    if (element instanceof FieldInstruction read
        && read.opcode() == Opcode.GETSTATIC
        && isLimit(read.name().stringValue())) {
      code.new_(DECIMAL)
          .dup()
          .getstatic(
              read.owner().asSymbol(), read.name().stringValue().replace("BD_", "BI_"), INTEGER)
          .invokespecial(DECIMAL, INIT_NAME, MethodTypeDesc.of(CD_void, INTEGER));
    } else {
      code.with(element);
    }
  }

  private static void leaveNull(CodeBuilder code, CodeElement element) {
    switch (element) {
      case NewObjectInstruction made when made.className().matches(DECIMAL) -> code.aconst_null();
      case InvokeInstruction call when call.owner().matches(DECIMAL) -> code.pop2();
      default -> code.with(element);
    }
  }
}
