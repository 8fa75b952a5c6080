package dev.loam.prelink;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Rewrites loam's own jars in place. The arguments are all the jars of the class path. */
public final class Prelink {
  private Prelink() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> jars = Arrays.stream(arguments).map(Path::of).toList();
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    Map<Path, Map<String, byte[]>> rewritten = new HashMap<>();
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new))) {
      ClassFile format =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(loader).cached()));
      for (Path jar : jars) {
        if (jar.getFileName().toString().startsWith("loam-")) {
          rewritten.put(jar, rewrite(format, jar));
        }
      }
    }
    for (Map.Entry<Path, Map<String, byte[]>> jar : rewritten.entrySet()) {
      try (FileSystem archive = FileSystems.newFileSystem(jar.getKey())) {
        for (Map.Entry<String, byte[]> entry : jar.getValue().entrySet()) {
          Files.write(archive.getPath(entry.getKey()), entry.getValue());
        }
      }
    }
  }

  private static Map<String, byte[]> rewrite(ClassFile format, Path jar) throws IOException {
    Map<String, byte[]> changed = new HashMap<>();
    try (FileSystem archive = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(archive.getPath("/"))) {
      for (Path entry : entries.filter(each -> each.toString().endsWith(".class")).toList()) {
        CallSites.inline(format, Files.readAllBytes(entry))
            .ifPresent(bytes -> changed.put(entry.toString(), bytes));
      }
    }
    return changed;
  }
}
