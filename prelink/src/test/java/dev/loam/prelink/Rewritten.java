package dev.loam.prelink;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CompoundElement;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads rewritten classes in the place of those on the class path. */
final class Rewritten extends ClassLoader {
  private final Map<String, byte[]> classes = new HashMap<>();

  Rewritten(Collection<byte[]> written) {
    written.forEach(each ->
        classes.put(
            ClassFile.of().parse(each).thisClass().asInternalName().replace('/', '.'), each));
  }

  static byte[] original(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }

  static List<String> dynamicCalls(byte[] type) {
    return ClassFile.of().parse(type).methods().stream()
        .flatMap(method -> method.code().stream())
        .flatMap(CompoundElement::elementStream)
        .filter(InvokeDynamicInstruction.class::isInstance)
        .map(site -> ((InvokeDynamicInstruction) site).name().stringValue())
        // Only the linter's build has these.
        .filter(name -> !name.equals("makeConcatWithConstants"))
        .toList();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    return findLoadedClass(name) instanceof Class<?> loaded
        ? loaded
        : defineClass(name, bytes, 0, bytes.length);
  }
}
