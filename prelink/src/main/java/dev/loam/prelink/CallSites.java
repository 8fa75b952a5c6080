package dev.loam.prelink;

import static java.lang.constant.ConstantDescs.CD_Enum;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the dynamic call sites behind pattern switches, and behind records' {@code equals} and
 * {@code hashCode}, into plain static methods. The JVM generates a class for each such site on
 * first use, the AOT cache of JDK 25 does not keep those, and loam has hundreds. It also has {@link
 * ComparatorCalls} redirected, and {@link VersionChecks} dropped.
 */
final class CallSites {
  private record Helper(String name, MethodTypeDesc type, Consumer<CodeBuilder> code) {}

  private CallSites() {}

  /** The rewritten class, unless it has no such site. */
  static Optional<byte[]> inline(ClassFile format, byte[] original) {
    ClassModel model = format.parse(original);
    ClassDesc owner = model.thisClass().asSymbol();
    List<Helper> helpers = new ArrayList<>();
    AtomicBoolean redirected = new AtomicBoolean();
    ClassTransform calls =
        ClassTransform.transformingMethodBodies((code, element) -> {
          if (element instanceof InvokeDynamicInstruction site
              && body(site, owner) instanceof Consumer<CodeBuilder> body) {
            Helper helper = new Helper("prelinked$" + helpers.size(), site.typeSymbol(), body);
            helpers.add(helper);
            code.invokestatic(
                owner, helper.name(), helper.type(), model.flags().has(AccessFlag.INTERFACE));
          } else if (ComparatorCalls.redirect(code, element) || VersionChecks.drop(code, element)) {
            redirected.set(true);
          } else {
            code.with(element);
          }
        });
    byte[] calling = format.transformClass(model, calls);
    int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;
    return helpers.isEmpty() && !redirected.get()
        ? Optional.empty()
        : Optional.of(
            format.transformClass(
                format.parse(calling),
                ClassTransform.endHandler(type ->
                    helpers.forEach(helper ->
                        type.withMethodBody(helper.name(), helper.type(), flags, helper.code())))));
  }

  private static @Nullable Consumer<CodeBuilder> body(
      InvokeDynamicInstruction site, ClassDesc owner) {
    String bootstrap =
        site.bootstrapMethod().owner().displayName() + "." + site.name().stringValue();
    if (bootstrap.startsWith("SwitchBootstraps.")) {
      boolean plain =
          !site.typeSymbol().parameterType(0).isPrimitive()
              && site.bootstrapArgs().stream()
                  .allMatch(label ->
                      label instanceof String
                          || (label instanceof ClassDesc type && !type.isPrimitive()));
      return plain
          ? code -> choose(code, site.bootstrapArgs(), bootstrap.endsWith("enumSwitch"))
          : null;
    }
    List<DirectMethodHandleDesc> fields =
        site.bootstrapArgs().stream()
            .filter(DirectMethodHandleDesc.class::isInstance)
            .map(DirectMethodHandleDesc.class::cast)
            .toList();
    return switch (bootstrap) {
      case "ObjectMethods.hashCode" -> code -> hash(code, owner, fields);
      case "ObjectMethods.equals" -> code -> equality(code, owner, fields);
      default -> null;
    };
  }

  /**
   * Takes a value and the label to start from, and gives the first label that matches: -1 for null,
   * or the count for none.
   */
  private static void choose(CodeBuilder code, List<ConstantDesc> labels, boolean onEnum) {
    Label present = code.newLabel();
    code.aload(0).ifnonnull(present).iconst_m1().ireturn().labelBinding(present);
    for (int i = 0; i < labels.size(); i++) {
      Label next = code.newLabel();
      match(code, labels.get(i), onEnum)
          .ifeq(next)
          .iload(1)
          .loadConstant(i)
          .if_icmpgt(next)
          .loadConstant(i)
          .ireturn()
          .labelBinding(next);
    }
    code.loadConstant(labels.size()).ireturn();
  }

  /** A label is a class, a string, or the name of an enum's constant. */
  private static CodeBuilder match(CodeBuilder code, ConstantDesc label, boolean onEnum) {
    if (label instanceof ClassDesc type) {
      return code.aload(0).instanceOf(type);
    }
    code.ldc(label).aload(0);
    if (onEnum) {
      code.invokevirtual(CD_Enum, "name", MethodTypeDesc.of(CD_String));
    }
    return code.invokevirtual(CD_String, "equals", MethodTypeDesc.of(CD_boolean, CD_Object));
  }

  private static void hash(CodeBuilder code, ClassDesc owner, List<DirectMethodHandleDesc> fields) {
    code.iconst_0();
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = field.invocationType().returnType();
      code.loadConstant(31)
          .imul()
          .aload(0)
          .getfield(owner, field.methodName(), type)
          .invokestatic(
              utility(type),
              "hashCode",
              MethodTypeDesc.of(CD_int, type.isPrimitive() ? type : CD_Object))
          .iadd();
    }
    code.ireturn();
  }

  private static void equality(
      CodeBuilder code, ClassDesc owner, List<DirectMethodHandleDesc> fields) {
    Label same = code.newLabel();
    Label different = code.newLabel();
    code.aload(0).aload(1).if_acmpeq(same).aload(1).instanceOf(owner).ifeq(different);
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = field.invocationType().returnType();
      code.aload(0)
          .getfield(owner, field.methodName(), type)
          .aload(1)
          .checkcast(owner)
          .getfield(owner, field.methodName(), type);
      if (type.isPrimitive()) {
        code.invokestatic(utility(type), "compare", MethodTypeDesc.of(CD_int, type, type))
            .ifne(different);
      } else {
        code.invokestatic(
                utility(type), "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
            .ifeq(different);
      }
    }
    code.labelBinding(same).iconst_1().ireturn().labelBinding(different).iconst_0().ireturn();
  }

  /** The class whose static methods hash and compare values of the type. */
  private static ClassDesc utility(ClassDesc type) {
    return type.isPrimitive() ? Conversions.wrapper(type) : ClassDesc.of(Objects.class.getName());
  }
}
