package dev.loam.prelink;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.attribute.RuntimeVisibleTypeAnnotationsAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers a package's lambdas into a class for each interface. Left alone, each is a class that the
 * start-up cache loads in every run, or that is generated if the cache lacks it.
 *
 * <p>The package becomes one nest, so that those classes may call its private methods.
 */
final class Lambdas {
  private final ClassDesc host;
  private final List<LambdaClass> made = new ArrayList<>();
  private final Map<Lambda.Role, LambdaClass> filling = new HashMap<>();

  private Lambdas(ClassDesc host) {
    this.host = host;
  }

  /** Takes all the classes of one package, and gives all that it now has. */
  static Map<ClassDesc, byte[]> gather(ClassFile format, List<byte[]> classes) {
    List<ClassModel> models = classes.stream().map(format::parse).toList();
    ClassDesc host =
        ClassDesc.of(models.getFirst().thisClass().asSymbol().packageName(), "Prelinked$");
    Lambdas lambdas = new Lambdas(host);
    Map<ClassDesc, byte[]> written = new LinkedHashMap<>();
    for (ClassModel model : models) {
      written.put(model.thisClass().asSymbol(), format.transformClass(model, lambdas.rewriting()));
    }
    lambdas.made.forEach(each -> written.put(each.name(), each.write(format, host)));
    NestMembersAttribute members = NestMembersAttribute.ofSymbols(List.copyOf(written.keySet()));
    written.put(host, format.build(host, type -> type.withFlags(LambdaClass.FLAGS).with(members)));
    return written;
  }

  private ClassTransform rewriting() {
    return ClassTransform.transformingMethodBodies(
            (code, element) -> {
              if (element instanceof InvokeDynamicInstruction site
                  && Lambda.at(site) instanceof Lambda lambda) {
                classFor(lambda.role()).create(code, lambda);
              } else if (!(element instanceof RuntimeVisibleTypeAnnotationsAttribute)) {
                // Annotations in code would keep their old offsets.
                code.with(element);
              }
            })
        .andThen(
            ClassTransform.dropping(element ->
                element instanceof NestHostAttribute || element instanceof NestMembersAttribute))
        .andThen(ClassTransform.endHandler(type -> type.with(NestHostAttribute.of(host))));
  }

  private LambdaClass classFor(Lambda.Role role) {
    LambdaClass last = filling.get(role);
    if (last == null || last.isFull()) {
      last =
          new LambdaClass(ClassDesc.of(host.packageName(), host.displayName() + made.size()), role);
      made.add(last);
      filling.put(role, last);
    }
    return last;
  }
}
