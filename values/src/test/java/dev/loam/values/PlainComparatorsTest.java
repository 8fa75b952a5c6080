package dev.loam.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlainComparatorsTest {
  private static final List<String> WORDS = List.of("bc", "a", "cab", "ab", "c", "ba", "aac");
  private static final Comparator<String> BY_FIRST =
      Comparator.comparingInt(word -> word.charAt(0));
  private static final Map<Class<?>, Object> ARGUMENTS =
      Map.of(
          Function.class, (Function<String, String>) word -> word.substring(1),
          ToIntFunction.class, (ToIntFunction<String>) String::length,
          ToLongFunction.class, (ToLongFunction<String>) word -> -word.length(),
          ToDoubleFunction.class, (ToDoubleFunction<String>) word -> 1.0 / word.hashCode(),
          Comparator.class, Comparator.reverseOrder());

  /** The build redirects calls by name, so no overload may be missing. */
  @Test
  void everyOverloadSortsAsTheOriginalDoes() throws ReflectiveOperationException {
    List<Method> originals =
        Stream.of(Comparator.class, Map.Entry.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            .filter(method -> method.getName().matches("(comparing|thenComparing).*"))
            .toList();
    assertThat(originals).hasSize(15);
    for (Method original : originals) {
      List<Class<?>> types = new ArrayList<>(List.of(original.getParameterTypes()));
      List<Object> arguments = new ArrayList<>(types.stream().map(ARGUMENTS::get).toList());
      Object expected = original.invoke(BY_FIRST, arguments.toArray());
      if (!Modifier.isStatic(original.getModifiers())) {
        types.addFirst(Comparator.class);
        arguments.addFirst(BY_FIRST);
      }
      Method plain =
          PlainComparators.class.getMethod(original.getName(), types.toArray(Class<?>[]::new));
      assertThat(sorted(original, plain.invoke(null, arguments.toArray())))
          .as(original.toString())
          .isEqualTo(sorted(original, expected));
    }
  }

  @SuppressWarnings("unchecked")
  private static List<?> sorted(Method maker, Object comparator) {
    return WORDS.stream()
        .map(word ->
            maker.getDeclaringClass() == Map.Entry.class
                ? Map.entry(word, word.substring(1))
                : word)
        .sorted((Comparator<Object>) comparator)
        .toList();
  }
}
