package dev.loam.prelink;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Rewrites loam's own jars, and a few classes of its libraries, in place. The arguments are all the
 * jars of the class path.
 */
public final class Prelink {
  private Prelink() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> jars = Arrays.stream(arguments).map(Path::of).toList();
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    Map<Path, Map<ClassDesc, byte[]>> rewritten = new TreeMap<>();
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new))) {
      ClassFile format =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(loader).cached()));
      for (Path jar : jars) {
        String name = jar.getFileName().toString();
        if (name.startsWith("loam-")) {
          rewritten.put(jar, rewrite(jar, "/dev", classes -> link(format, classes)));
        } else if (name.startsWith("jackson-core-3")) {
          rewritten.put(
              jar, rewrite(jar, "/tools", classes -> ParserLimits.defer(format, classes)));
        } else if (name.matches("(protobuf-java|msgpack-core|okhttp-jvm|okio-jvm)-\\d.*")) {
          rewritten.put(jar, rewrite(jar, "/", classes -> LibrarySearches.answer(format, classes)));
        }
      }
    }
    write(rewritten);
  }

  private static Map<ClassDesc, byte[]> link(ClassFile format, List<byte[]> classes) {
    return Lambdas.gather(
        format, classes.stream().map(each -> CallSites.inline(format, each).orElse(each)).toList());
  }

  private static void write(Map<Path, Map<ClassDesc, byte[]>> jars) throws IOException {
    Set<String> names = new HashSet<>();
    for (Map.Entry<Path, Map<ClassDesc, byte[]>> jar : jars.entrySet()) {
      try (FileSystem archive = FileSystems.newFileSystem(jar.getKey())) {
        for (Map.Entry<ClassDesc, byte[]> type : jar.getValue().entrySet()) {
          String name =
              type.getKey().packageName().replace('.', '/') + "/" + type.getKey().displayName();
          // One jar's lambdas would run in the place of the other's.
          if (!names.add(name)) {
            throw new IOException("Two jars share the package of " + name);
          }
          Files.write(archive.getPath(name + ".class"), type.getValue());
        }
      }
    }
  }

  /** Gives the rule the classes of each package under the folder. */
  private static Map<ClassDesc, byte[]> rewrite(
      Path jar, String folder, Function<List<byte[]>, Map<ClassDesc, byte[]>> rule)
      throws IOException {
    Map<Path, List<byte[]>> packages = new TreeMap<>();
    try (FileSystem archive = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(archive.getPath(folder))) {
      for (Path entry :
          entries.filter(each -> each.toString().endsWith(".class")).sorted().toList()) {
        packages
            .computeIfAbsent(requireNonNull(entry.getParent()), _ -> new ArrayList<>())
            .add(Files.readAllBytes(entry));
      }
    }
    Map<ClassDesc, byte[]> changed = new LinkedHashMap<>();
    packages.values().stream().map(rule).forEach(changed::putAll);
    return changed;
  }
}
