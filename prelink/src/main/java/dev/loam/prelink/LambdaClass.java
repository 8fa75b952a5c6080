package dev.loam.prelink;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One class for many lambdas. An object holds the number of its lambda, and what that captured. */
final class LambdaClass {
  static final int FLAGS = ClassFile.ACC_FINAL | ClassFile.ACC_SUPER | ClassFile.ACC_SYNTHETIC;

  /** One busy lambda has all the others' branches compiled with its own. */
  private static final int MOST = 32;

  private static final String FACTORY = "create";

  private record Field(String name, ClassDesc type) {}

  private static final Field NUMBER = new Field("number", CD_int);

  private final ClassDesc name;
  private final Lambda.Role role;
  private final List<Lambda> lambdas = new ArrayList<>();

  LambdaClass(ClassDesc name, Lambda.Role role) {
    this.name = name;
    this.role = role;
  }

  ClassDesc name() {
    return name;
  }

  boolean isFull() {
    return lambdas.size() >= MOST;
  }

  /** Takes the lambda in, and writes what makes it from the captured values on the stack. */
  void create(CodeBuilder code, Lambda lambda) {
    if (!lambdas.contains(lambda)) {
      lambdas.add(lambda);
    }
    if (lambda.captures().isEmpty()) {
      code.getstatic(name, constant(lambda), role.type());
    } else {
      callFactory(code, lambda);
    }
  }

  private CodeBuilder callFactory(CodeBuilder code, Lambda lambda) {
    return code.loadConstant(lambdas.indexOf(lambda))
        .invokestatic(name, FACTORY, taking(fields(lambda), role.type()));
  }

  private String constant(Lambda lambda) {
    return "constant" + lambdas.indexOf(lambda);
  }

  byte[] write(ClassFile format, ClassDesc host) {
    List<List<Field>> shapes = lambdas.stream().map(LambdaClass::fields).distinct().toList();
    return format.build(
        name,
        type -> {
          type.withFlags(FLAGS).withInterfaceSymbols(role.type()).with(NestHostAttribute.of(host));
          shapes.stream()
              .flatMap(List::stream)
              .distinct()
              .forEach(field ->
                  type.withField(
                      field.name(), field.type(), ClassFile.ACC_PRIVATE | ClassFile.ACC_FINAL));
          shapes.forEach(shape -> writeMakers(type, shape));
          writeConstants(type);
          type.withMethodBody(
              role.method(), role.signature(), ClassFile.ACC_PUBLIC, this::dispatch);
        });
  }

  /** Where its captured values are kept, and then its number. Lambdas share these fields. */
  private static List<Field> fields(Lambda lambda) {
    List<ClassDesc> types =
        lambda.captures().stream().map(type -> TypeKind.from(type).upperBound()).toList();
    return Stream.concat(
            IntStream.range(0, types.size())
                .mapToObj(i -> {
                  ClassDesc type = types.get(i);
                  return new Field(
                      type.displayName() + Collections.frequency(types.subList(0, i), type), type);
                }),
            Stream.of(NUMBER))
        .toList();
  }

  private static MethodTypeDesc taking(List<Field> fields, ClassDesc result) {
    return MethodTypeDesc.of(result, fields.stream().map(Field::type).toList());
  }

  private void writeMakers(ClassBuilder type, List<Field> fields) {
    MethodTypeDesc constructor = taking(fields, CD_void);
    type.withMethodBody(
        INIT_NAME,
        constructor,
        ClassFile.ACC_PRIVATE,
        code -> {
          code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
          for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            load(code.aload(0), i, field.type()).putfield(name, field.name(), field.type());
          }
          code.return_();
        });
    type.withMethodBody(
        FACTORY,
        taking(fields, role.type()),
        ClassFile.ACC_STATIC,
        code -> {
          code.new_(name).dup();
          for (int i = 0; i < fields.size(); i++) {
            load(code, i, fields.get(i).type());
          }
          code.invokespecial(name, INIT_NAME, constructor).areturn();
        });
  }

  /** A lambda that captures nothing is the same object each time, as it is without this step. */
  private void writeConstants(ClassBuilder type) {
    List<Lambda> constants = lambdas.stream().filter(each -> each.captures().isEmpty()).toList();
    constants.forEach(each ->
        type.withField(constant(each), role.type(), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL));
    if (!constants.isEmpty()) {
      type.withMethodBody(
          CLASS_INIT_NAME,
          MTD_void,
          ClassFile.ACC_STATIC,
          code -> {
            constants.forEach(
                each -> callFactory(code, each).putstatic(name, constant(each), role.type()));
            code.return_();
          });
    }
  }

  private void dispatch(CodeBuilder code) {
    List<SwitchCase> cases =
        IntStream.range(0, lambdas.size())
            .mapToObj(i -> SwitchCase.of(i, code.newLabel()))
            .toList();
    Label last = cases.getLast().target();
    get(code, NUMBER).tableswitch(last, cases);
    cases.forEach(each -> call(code.labelBinding(each.target()), lambdas.get(each.caseValue())));
  }

  private void call(CodeBuilder code, Lambda lambda) {
    DirectMethodHandleDesc target = lambda.target();
    MethodTypeDesc wanted = target.invocationType();
    if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      code.new_(target.owner()).dup();
    }
    List<Field> fields = fields(lambda);
    int captured = lambda.captures().size();
    for (int i = 0; i < captured; i++) {
      Conversions.write(
          get(code, fields.get(i)),
          fields.get(i).type(),
          lambda.captures().get(i),
          wanted.parameterType(i));
    }
    for (int i = 0; i < role.signature().parameterCount(); i++) {
      ClassDesc given = role.signature().parameterType(i);
      Conversions.write(
          load(code, i, given),
          given,
          lambda.specific().parameterType(i),
          wanted.parameterType(captured + i));
    }
    code.invoke(
        opcode(target),
        target.owner(),
        target.methodName(),
        MethodTypeDesc.ofDescriptor(target.lookupDescriptor()),
        target.isOwnerInterface());
    ClassDesc result = role.signature().returnType();
    // A return discards whatever is left on the stack.
    if (!result.equals(CD_void)) {
      Conversions.write(code, wanted.returnType(), wanted.returnType(), result);
    }
    code.return_(TypeKind.from(result));
  }

  private static Opcode opcode(DirectMethodHandleDesc target) {
    return switch (target.kind()) {
      case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
      case VIRTUAL -> Opcode.INVOKEVIRTUAL;
      case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
      case CONSTRUCTOR -> Opcode.INVOKESPECIAL;
      case SPECIAL, INTERFACE_SPECIAL, GETTER, SETTER, STATIC_GETTER, STATIC_SETTER ->
          throw new IllegalArgumentException("javac makes no lambda of " + target);
    };
  }

  private CodeBuilder get(CodeBuilder code, Field field) {
    return code.aload(0).getfield(name, field.name(), field.type());
  }

  private static CodeBuilder load(CodeBuilder code, int parameter, ClassDesc type) {
    return code.loadLocal(TypeKind.from(type), code.parameterSlot(parameter));
  }
}
