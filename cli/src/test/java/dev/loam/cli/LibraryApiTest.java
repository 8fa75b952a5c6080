package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaPackage;
import dev.loam.values.Internal;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever is public and not marked {@link Internal}, in any module, is promised to users. */
class LibraryApiTest {
  private static final Set<String> IMPLIED = Set.of("equals", "hashCode", "toString");
  private static final List<Class<?>> API =
      ArchitectureTest.SOURCE.stream()
          .filter(type -> !isInternal(type.getPackage()))
          .<Class<?>>map(JavaClass::reflect)
          .filter(LibraryApiTest::isPromised)
          .sorted(Comparator.comparing(Class::getName))
          .toList();

  @Test
  void theApiIsTheRecordedOne() throws IOException {
    List<String> found =
        API.stream()
            .flatMap(type ->
                Stream.concat(
                    Stream.of(heading(type)),
                    signatures(type).map(line -> "  " + shorten(line, type)).sorted()))
            .toList();
    Path recorded = TestTools.ROOT.resolve("docs/library-api.txt");
    Path actual = Files.write(TestTools.ROOT.resolve("cli/target/library-api.txt"), found);
    assertThat(recorded)
        .as("Mark what is new @Internal or, to promise it, copy %s over this file", actual)
        .hasSameTextualContentAs(actual);
  }

  @Test
  void theApiNamesNothingInternal() {
    List<String> promised = API.stream().map(Class::getName).toList();
    Pattern notTheJdks = Pattern.compile("(?<![\\w.])(?!java\\.)(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");
    assertThat(API.stream().flatMap(LibraryApiTest::signatures))
        .filteredOn(line ->
            notTheJdks.matcher(line).results().anyMatch(name -> !promised.contains(name.group())))
        .isEmpty();
  }

  private static boolean isInternal(JavaPackage place) {
    return place.isAnnotatedWith(Internal.class)
        || place.getParent().filter(LibraryApiTest::isInternal).isPresent();
  }

  private static boolean isPromised(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !type.isAnnotationPresent(Internal.class)
        && (type.getEnclosingClass() == null || isPromised(type.getEnclosingClass()));
  }

  private static String heading(Class<?> type) {
    List<String> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
            .filter(parent -> parent != Object.class && isPromised(parent))
            .map(Class::getSimpleName)
            .toList();
    return type.toGenericString().replace("public ", "")
        + (parents.isEmpty() ? "" : " : " + String.join(", ", parents));
  }

  private static Stream<String> signatures(Class<?> type) {
    return Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Arrays::stream)
        .filter(member ->
            (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && !member.isSynthetic()
                && !IMPLIED.contains(member.getName())
                && !((AnnotatedElement) member).isAnnotationPresent(Internal.class))
        .map(member ->
            member instanceof Field field
                ? field.toGenericString()
                : ((Executable) member).toGenericString());
  }

  private static String shorten(String signature, Class<?> owner) {
    return signature
        .replace(owner.getName() + ".", "")
        .replaceAll("\\b(?:[a-z]\\w*\\.)+(?=[A-Z])|public |synchronized ", "")
        .replace('$', '.');
  }
}
